from contextlib import closing

import pytest

from tests.evening import Evening


@pytest.fixture
def evening(tmp_path):
    """A game in its first move, under the simulated camera."""
    with closing(Evening(tmp_path)) as evening:
        yield evening.begin()
