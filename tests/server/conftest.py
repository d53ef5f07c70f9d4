from contextlib import closing

import pytest

from server.live.companion import Companion
from server.web.app import create_app
from tests.page import Page


@pytest.fixture
def companion(tmp_path):
    with closing(Companion(tmp_path / "dane gry żółć")) as companion:
        yield companion


@pytest.fixture
def page(companion):
    app = create_app(companion, "127.0.0.1", 0)
    app.test_client_class, app.testing = Page, True
    return app.test_client()
