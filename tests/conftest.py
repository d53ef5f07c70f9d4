"""Settings for every test."""

import gc
import os

from hypothesis import HealthCheck, settings

# Tests run side by side, and a library's own threads would only get in each other's way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
# Hundreds of tests start the program, and each would compile it anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Hypothesis tries the same few examples in every run. `--hypothesis-profile thorough` tries many new ones.
settings.register_profile(
    "quick",
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=2000, derandomize=False)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """The slow browser tests go first, so that the workers finish together on the quick ones."""
    items.sort(key=lambda item: item.path.parent.name != "browser")


def pytest_collection_finish():
    gc.freeze()  # or every full collection of garbage would go through all that has been imported
