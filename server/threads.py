"""The threads of the numerical libraries."""

import os


def stop_idle_spinning() -> None:
    """Keeps a thread with no work from using a core. Call it before numpy or OpenCV is imported.

    Our matrices are too small to share out, and OpenCV's threads spin between its many short calls.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_THREAD_POOL_ACTIVE_WAIT_WORKER", "0")
    os.environ.setdefault("OPENCV_THREAD_POOL_ACTIVE_WAIT_MAIN", "0")
