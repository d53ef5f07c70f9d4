"""The game as a frozen value, the events that change it, and what can be read from it."""
