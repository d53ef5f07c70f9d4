"""A test client that asks what the page does."""

from contextlib import closing, contextmanager

from flask.testing import FlaskClient

from server.live.companion import Companion
from server.web.app import create_app
from server.web.guard import GUESTS_DOOR
from tests.gestures import Gestures


class Page(FlaskClient, Gestures):
    _has_scanned = False

    def open(self, *arguments, **options):
        """Before it first asks as a guest, it scans the phones' QR code."""
        environ = self.environ_base | options.get("environ_base", {})
        if not self._has_scanned and (environ.get(GUESTS_DOOR) or environ["REMOTE_ADDR"] != "127.0.0.1"):
            self._has_scanned = True
            code = self.application.extensions["companion"].admission.code.long
            self.get("/phone", query_string={"code": code}, environ_base=environ)
        return super().open(*arguments, **options)

    def state(self):
        return self.get("/api/state").json

    def decide(self, path, **body):
        state, stamp = self.state(), "seen" if path == "commands" else "decision"
        return self.post(f"/api/{path}", json={"game": state["game"], stamp: state["decision"], **body})

    def do(self, do, dice=None, **fields):
        return self.decide("commands", command={"do": do, **fields}, dice=dice)

    def begin(self, name="Zażółć"):
        """One hero, with a zombie in charge range."""
        self.do("enlist", player={"name": name})
        self.do("add_zombie", at={"x": 24, "y": 36, "facing": 180})
        assert self.do("advance").status_code == 200


def page_of(companion):
    app = create_app(companion, "127.0.0.1", 0)
    app.test_client_class, app.testing = Page, True
    return app.test_client()


@contextmanager
def page_over(folder):
    with closing(Companion(folder)) as companion:
        yield page_of(companion)
