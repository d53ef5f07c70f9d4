"""The running program: the game's one writer, and the threads that work beside it."""
