"""The game as the page shows it: plain data, with its words already in the reader's language."""
