"""What a projector throws on the table, and where."""
