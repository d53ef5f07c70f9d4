"""A table that waits for no button, against a careful one: `python -m tests.benchmarks.taps.unruly`."""
