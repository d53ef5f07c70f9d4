"""The answers to the latest POSTs, by their ids, so that one that is sent again is done only once."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from flask import Flask, Response, g, request

from server.errors import Problem
from server.web.guard import Caller, caller

_HEADER = "Idempotency-Key"
_LONGEST_ID = 100
_KEPT = 2000
"""Far more than a whole table taps in the minute for which a page goes on trying."""
_GUESTS_KEPT = 64


@dataclass
class _Receipt:
    in_hand: threading.Lock = field(default_factory=threading.Lock)
    """Held while the request is worked on, so that a copy waits for its answer."""
    answer: tuple[bytes, int] | None = None
    """The JSON and the status."""


_Book = Callable[[str, str], _Receipt]
"""Finds the receipt for a path and an id, or begins one."""


def _new_book() -> _Book:
    return lru_cache(_KEPT)(lambda _path, _id: _Receipt())


def answer_each_id_once(app: Flask) -> None:
    """Keeps receipts for POSTs. Call it after the checks of who may ask, so that those hold for copies."""
    finding = threading.Lock()

    masters_book = _new_book()

    @lru_cache(_GUESTS_KEPT)
    def guests_book(_address: str | None) -> _Book:
        """A guest's own book, so that no flood pushes out another's receipts."""
        return _new_book()

    @app.before_request
    def answer_a_copy() -> Response | None:
        request_id = request.headers.get(_HEADER)
        if request.method != "POST" or request_id is None or request.endpoint is None:
            return None
        if not 0 < len(request_id) <= _LONGEST_ID:
            raise Problem("Give {header} 1 to {most} characters.", header=_HEADER, most=_LONGEST_ID)
        with finding:
            book = masters_book if caller() is Caller.GAME_MASTER else guests_book(request.remote_addr)
            receipt = book(request.path, request_id)
        receipt.in_hand.acquire()
        g.receipt = receipt
        return Response(*receipt.answer, mimetype="application/json") if receipt.answer else None

    @app.after_request
    def keep_the_answer(response: Response) -> Response:
        if "receipt" in g:
            g.receipt.answer = response.get_data(), response.status_code
        return response

    @app.teardown_request
    def let_copies_in(_error: BaseException | None) -> None:
        if receipt := g.pop("receipt", None):
            receipt.in_hand.release()
