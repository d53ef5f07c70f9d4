"""Reads the markers in one top view. Places here are top-view pixels, and turns are compass radians."""
