"""A camera on HTTP. FFmpeg would not say why one fails, and reads no snapshots or loose multipart."""

import itertools
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from typing import Literal

import requests
import urllib3
from requests.auth import HTTPBasicAuth, HTTPDigestAuth

from calibration.arrays import Picture
from vision.frames import SourceError
from vision.sources import faults
from vision.sources.address import Address
from vision.sources.capture import Wanted
from vision.sources.jpegs import JPEG_START, MOST_BYTES, split_jpegs
from vision.sources.picture import decode_frame

_VIDEO_PATHS = "/video", "/?action=stream", "/stream", "/stream.mjpg"
"""The paths of IP Webcam and DroidCam, mjpg-streamer, uStreamer, and the Raspberry Pi's example."""
_CONNECT_S, _READ_S = 5, 10
_CHUNK_BYTES = 2**18
_SNAPSHOT_INTERVAL_S = 0.2
_NETWORK_ERRORS = OSError, urllib3.exceptions.HTTPError


@dataclass(frozen=True)
class Answer:
    address: Address
    response: requests.Response
    head: bytes
    """The start of the body, since cameras mislabel what they send."""

    @property
    def holds(self) -> Literal["jpegs", "picture", "page", "video"]:
        label = self.response.headers.get("Content-Type", "").lower()
        if "multipart" in label or "jpeg" in label or self.head.lstrip().startswith((JPEG_START, b"--")):
            return "jpegs"
        if label.startswith("image/"):
            return "picture"
        return "page" if "html" in label or self.head.lstrip().startswith(b"<") else "video"

    def encoded_pictures(self) -> Iterator[bytes]:
        if self.holds == "picture":
            return iter([self.head + self.response.raw.read(MOST_BYTES, decode_content=True)])
        return split_jpegs(itertools.chain([self.head], iter(partial(_next_chunk, self.response), b"")))


class WebCamera:
    def __init__(self, *, trust_certificate: bool) -> None:
        self._session = requests.Session()
        self._session.trust_env = False  # A proxy could not reach a camera in this room.
        self._session.verify = not trust_certificate

    def find_video(self, address: Address) -> Answer:
        """Asks for the video at the address or, if that is the camera's page, at the usual paths."""
        try:
            answer = self._get(address)
        except SourceError as fault:
            if address.path.strip("/") or fault != faults.refused(address, HTTPStatus.NOT_FOUND):
                raise
            return self._try_the_usual_paths(address, otherwise=fault)
        if answer.holds != "page":
            return answer
        answer.response.close()
        return self._try_the_usual_paths(address, otherwise=faults.only_a_page(address))

    def _try_the_usual_paths(self, address: Address, otherwise: SourceError) -> Answer:
        for path in _VIDEO_PATHS:
            try:
                answer = self._get(replace(address, path=path))
            except SourceError as fault:
                if fault == faults.refused(address, HTTPStatus.UNAUTHORIZED):
                    raise
                continue
            if answer.holds != "page":
                return answer
            answer.response.close()
        raise otherwise

    def pictures(self, answer: Answer, wanted: Wanted) -> Iterator[Picture]:
        """Reads every picture, so that none grows stale, but decodes only those that are waited for."""
        while True:
            next_snapshot_s, count = time.monotonic() + _SNAPSHOT_INTERVAL_S, 0
            with answer.response, suppress(*_NETWORK_ERRORS):
                for content in answer.encoded_pictures():
                    count += 1
                    if wanted(0) and (picture := decode_frame(content, answer.address.name)) is not None:
                        yield picture
            if count != 1:
                return
            # One picture and no more is a snapshot, which is asked for again.
            wanted(None)
            time.sleep(max(0, next_snapshot_s - time.monotonic()))
            answer = self._get(answer.address)

    def _get(self, address: Address) -> Answer:
        get = partial(self._session.get, address.url(), stream=True, timeout=(_CONNECT_S, _READ_S))
        try:
            response = get()
            if response.status_code == HTTPStatus.UNAUTHORIZED and address.login:
                response.close()
                self._log_in(*address.login, response.headers.get("WWW-Authenticate", ""))
                response = get()
            if not response.ok:
                response.close()
                raise faults.refused(address, response.status_code)
            return Answer(address, response, _next_chunk(response))
        except _NETWORK_ERRORS as error:
            raise faults.unreachable(address, error) from None

    def _log_in(self, user: str, password: str, challenge: str) -> None:
        if "digest" in challenge.lower():
            self._session.auth = HTTPDigestAuth(user, password)
        else:  # As bytes, or a Polish letter would not fit the library's Latin-1.
            self._session.auth = HTTPBasicAuth(user.encode(), password.encode())


def _next_chunk(response: requests.Response) -> bytes:
    """Whatever has arrived. Waiting for a set amount would hold back the end of a frame."""
    return response.raw.read1(_CHUNK_BYTES, decode_content=True)
