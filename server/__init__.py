"""Joins camera and rules: the command line, the journal, the printable kit and the page."""
