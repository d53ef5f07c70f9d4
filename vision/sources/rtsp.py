"""Asks an RTSP camera what is wrong, which OpenCV does not pass on from FFmpeg."""

import re
import socket
from http import HTTPStatus

from vision.frames import SourceError
from vision.sources import faults
from vision.sources.address import Address

_TIMEOUT_S = 4


def why_not_opened(address: Address) -> SourceError:
    url = re.sub(r"\s", "%20", address.url())
    try:
        with socket.create_connection((address.host.strip("[]"), address.port), _TIMEOUT_S) as camera:
            camera.sendall(f"DESCRIBE {url} RTSP/1.0\r\nCSeq: 1\r\nAccept: application/sdp\r\n\r\n".encode())
            answer = re.match(rb"RTSP/\S+ ([0-9]{3})", camera.recv(1024))
    except (OSError, UnicodeError) as error:
        return faults.unreachable(address, error)
    if answer is None:
        return faults.wrong_scheme(address)
    status = int(answer[1])
    if status == HTTPStatus.UNAUTHORIZED and address.login:  # It says no more to one who has not logged in.
        return SourceError(
            "{name} does not accept this password, or has no video at this address; check both in the"
            " camera's app or manual.",
            name=address.name,
        )
    return faults.no_video(address) if status == HTTPStatus.OK else faults.refused(address, status)
