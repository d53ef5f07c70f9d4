"""What every child process does first."""

import multiprocessing
import os
import signal
import threading


def end_with_parent() -> None:
    """Leaves Ctrl+C to the parent, and ends this process as soon as that has gone, even if it was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
