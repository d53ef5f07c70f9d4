"""HTTP: who may ask what, and the routes."""
