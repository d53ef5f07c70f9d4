"""Why a stream does not open, in the user's words."""

import socket
import ssl
from collections.abc import Iterator
from http import HTTPStatus
from http.client import HTTPException

from calibration.errors import N_
from vision.frames import SourceError
from vision.sources.address import Address, mistyped


class UntrustedCertificate(SourceError):
    """An https stream cannot prove whose it is. It opens with `trust_certificate`."""


def no_video(address: Address) -> SourceError:
    return SourceError(
        "{name} does not answer with video; check the address and any password, and that the camera"
        " is on this network.",
        name=address.name,
    )


def only_a_page(address: Address) -> SourceError:
    return SourceError(
        "{name} is a web page, not a video; give the video's own address, which the camera's app shows,"
        " and close any other viewer.",
        name=address.name,
    )


def refused(address: Address, status: int) -> SourceError:
    """The fault for an error status, which HTTP and RTSP share."""
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return SourceError(
            "{name} does not answer without the right user name and password; check them, and give them"
            " like {scheme}://user:password@192.168.1.20.",
            name=address.name,
            scheme=address.scheme,
        )
    if status == HTTPStatus.NOT_FOUND:
        return SourceError(
            "{name} reaches the camera, but none of its videos; check the end of the address in the"
            " camera's app or manual.",
            name=address.name,
        )
    return SourceError(
        "{name} answers with error {status}; close any other viewer, or restart the camera.",
        name=address.name,
        status=status,
    )


def wrong_scheme(address: Address) -> SourceError:
    return SourceError(
        "{name} answers, but not in {scheme}; check whether its address begins with http://, https://"
        " or rtsp://.",
        name=address.name,
        scheme=address.scheme,
    )


def unreachable(address: Address, error: BaseException) -> SourceError:
    """The fault for a failed connection, told by the system's own error, which libraries wrap in theirs.

    The error's text is never shown, since it may hold the password.
    """
    for cause in _causes(error):
        match cause:
            case ssl.SSLCertVerificationError():
                return UntrustedCertificate(
                    N_(
                        "{name} has a certificate that nobody vouches for, as is usual with phone apps;"
                        " if the camera is yours, choose to trust it (--trust-certificate)."
                    ),
                    name=address.name,
                )
            case socket.gaierror():
                return SourceError(
                    "{name} names no device on this network; check the spelling, or use the numbers that"
                    " the camera's app shows.",
                    name=address.name,
                )
            case ConnectionRefusedError():
                return SourceError(
                    "{name} refuses the connection; start the camera's app, and check the port, which is"
                    " the number after the colon.",
                    name=address.name,
                )
            case ssl.SSLError() | ConnectionResetError() | ConnectionAbortedError() | HTTPException():
                return wrong_scheme(address)
            case UnicodeError():
                return mistyped(address.name)
    return no_video(address)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """An error's causes, the deepest first."""
    if error is not None:
        yield from _causes(error.__cause__ or error.__context__)
        yield error
