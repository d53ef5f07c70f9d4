"""Follows the table from frame to frame: what moved, what is hidden and what has gone."""
