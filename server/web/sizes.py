"""How large a request's body may be."""

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from server.files.exports import MOST_GAME_MEGABYTES
from server.files.reading import MOST_MEGABYTES, MOST_PHOTO_MEGABYTES

MEGABYTE = 2**20
USUAL_BYTES = 64 * 2**10
MOST_FRAME_MEGABYTES = 5
MOST_FOOTAGE_MEGABYTES = 8000
MEGABYTES = {
    "browser_camera.frame": MOST_FRAME_MEGABYTES,
    "browser_camera.photo": MOST_PHOTO_MEGABYTES,
    "camera.upload": MOST_FOOTAGE_MEGABYTES,
    "commands.command": MOST_MEGABYTES,  # it may hold a whole layout
    "games.import_game": MOST_GAME_MEGABYTES,
    "layouts.read_layout": MOST_MEGABYTES,
    "profiles.import_profiles": 2,
}
"""The routes that take more than is usual, by their file in `routes` and their function."""


def limit_the_body() -> None:
    megabytes = MEGABYTES.get(request.endpoint or "")
    request.max_content_length = most = megabytes * MEGABYTE if megabytes else USUAL_BYTES
    if (request.content_length or 0) > most:
        raise RequestEntityTooLarge
