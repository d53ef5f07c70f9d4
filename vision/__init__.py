"""From frames to where the models stand."""
