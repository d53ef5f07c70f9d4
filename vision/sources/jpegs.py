"""Finds the JPEGs in a run of bytes by their own marks, since cameras get multipart's boundaries wrong."""

import re
from collections.abc import Iterable, Iterator

JPEG_START, JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
MOST_BYTES = 64 * 2**20
_END_OR_NEXT_START = re.compile(b"\xff(?:\xd9|\xd8\xff)")
_MARK, _SCAN = 0xFF, 0xDA
_MOST_SEGMENTS = 5000


def split_jpegs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each JPEG as soon as it is whole. One with no end mark runs to the start of the next."""
    pending, searched = bytearray(), 0
    for chunk in chunks:
        pending += chunk
        while (start := pending.find(JPEG_START)) >= 0:
            del pending[:start]
            found = _END_OR_NEXT_START.search(pending, max(searched, _header_length(pending)))
            if found is None:
                searched = len(pending) - len(JPEG_START)
                break
            end = found.end() if found[0] == JPEG_END else found.start()
            yield bytes(pending[:end])
            del pending[:end]
            searched = 0
        if start < 0 or len(pending) > MOST_BYTES:
            pending, searched = pending[1 - len(JPEG_START) :], 0
    if pending.startswith(JPEG_START):
        yield bytes(pending)


def _header_length(jpeg: bytearray) -> int:
    """The header's length, as far as it has arrived. It may hold a thumbnail, with marks of its own."""
    at = 2
    for _ in range(_MOST_SEGMENTS):
        if at + 4 > len(jpeg) or jpeg[at] != _MARK or jpeg[at + 1] == _SCAN:
            break
        is_filler = jpeg[at + 1] == _MARK
        at += 1 if is_filler else 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return at
