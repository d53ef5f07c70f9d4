"""The story of the night, to take home: the results, and a page for each player."""
