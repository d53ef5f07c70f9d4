"""Finds the pieces of terrain on the table, and notices when one is moved."""
