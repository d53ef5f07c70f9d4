from contextlib import closing

import pytest

from server.live.companion import Companion
from tests.page import page_of


@pytest.fixture
def companion(tmp_path):
    with closing(Companion(tmp_path / "dane gry żółć")) as companion:
        yield companion


@pytest.fixture
def page(companion):
    return page_of(companion)
