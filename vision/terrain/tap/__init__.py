"""Tells a tapped piece from the mat round it, in a single look."""
