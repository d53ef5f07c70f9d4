"""How the pieces lie on the kit's pages. A rehearsal reads printed pages, so this is a stored format."""

MARKER_PITCH = 45.0
"""In millimetres. Half a one to spare on each side, which also takes a 1 3/4" punch."""
COLUMNS, ROWS = 4, 5
PER_PAGE = COLUMNS * ROWS
"""The heroes come first and the zombies straight after, row by row, each with its front at the top."""
