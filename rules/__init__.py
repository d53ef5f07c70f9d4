"""The game: pure functions on frozen values. No pixels, files, clock or hidden randomness."""
