"""The troopers' profiles, and what else the page's forms offer."""

from flask import Blueprint, request
from typing_extensions import TypedDict

from server.files.profile_file import parse_profiles
from server.files.reading import naming, within_limit
from server.files.saving import save
from server.views.choices import ChoicesJson, choices
from server.web.exchange import Answer, answer, evening, uploads_name

routes = Blueprint("profiles", __name__)


class ImportedProfilesJson(TypedDict):
    count: int


@routes.get("/api/choices")
def form_choices() -> Answer[ChoicesJson]:
    return answer(choices(evening().shelf))


@routes.post("/api/profiles")
def import_profiles() -> Answer[ImportedProfilesJson]:
    """The user's earlier table is kept beside the new one."""
    data, path = request.get_data(), evening().shelf.profiles_path
    with naming(uploads_name()):
        count = len(parse_profiles(within_limit(data)))
    if path.is_file():
        save(path.with_name("profiles-before.csv"), path.read_bytes())
    save(path, data)
    return answer({"count": count})
