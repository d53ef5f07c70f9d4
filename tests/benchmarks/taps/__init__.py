"""What a round costs the game master: `python -m tests.benchmarks.taps`."""
