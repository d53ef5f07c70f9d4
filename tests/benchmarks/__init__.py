"""Run each as `python -m tests.benchmarks.NAME`. Compare figures only within one run."""

import statistics
import time

from server.threads import stop_idle_spinning

stop_idle_spinning()  # as the program itself does
ROUNDS = 15


def seconds(work, repeats=1):
    """The median of so many tries."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)
