import mimetypes
from pathlib import Path

import pytest

from server.web.app import create_app

TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


@pytest.mark.parametrize(("suffix", "kind"), TYPES.items())
def test_the_page_has_the_right_types_whatever_the_windows_registry_says(companion, suffix, kind):
    mimetypes.add_type("text/plain", suffix)
    try:
        app = create_app(companion, "127.0.0.1", 0)
        folder = Path(app.static_folder)
        name = next(folder.rglob(f"*{suffix}")).relative_to(folder).as_posix()
        with app.test_client().get(f"/page/{name}") as answer:
            assert answer.mimetype == kind
    finally:
        mimetypes.init()
