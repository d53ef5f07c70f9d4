"""What the panel says when the game is played from photos."""

from typing_extensions import TypedDict

from rules.game.landing import needs_a_hand
from rules.game.state import Game
from server.camera.photos import Moment, Occasion, Photos, awaits_the_horde
from server.live.host import Snapshot
from server.words.language import N_, listing, say
from server.words.names import namer

_REQUESTS = {
    Occasion.SET_UP: N_("Once the models are out, take a photo of the whole table, with its four cards."),
    Occasion.HEROES: N_("Once the heroes have moved, take a photo."),
    Occasion.HORDE: N_("Once the horde has been moved, take a photo."),
}
_MOST_NAMES = 6


class PhotoJson(TypedDict):
    wanted: bool
    text: str


def photo_json(snapshot: Snapshot, photos: Photos) -> PhotoJson:
    game = snapshot.game
    moment = Moment.of(snapshot.name, game, snapshot.phases_undone)
    if moment == photos.moment and not awaits_the_horde(game):
        return {"wanted": False, "text": _what_was_missed(game, photos)}
    nothing_to_move = moment.occasion is Occasion.HORDE and not any(
        needs_a_hand(game, o) for o in game.pending
    )
    if moment.occasion is None or nothing_to_move:
        return {"wanted": False, "text": ""}
    return {"wanted": True, "text": say(_REQUESTS[moment.occasion])}


def _what_was_missed(game: Game, photos: Photos) -> str:
    """Names the models that the photo did not show.

    It leaves out those that are down or in a fight: they are often hidden, and stay where they are anyway.
    """
    missed = [
        namer(game)(fighter.id)
        for fighter in game.in_play
        if not (fighter.marker in photos.seen or fighter.down or game.enemies_of(fighter.id))
    ]
    if not missed:
        return say("The photo is taken in.")
    names = listing(missed[:_MOST_NAMES])
    if len(missed) > _MOST_NAMES:
        names += f" (+{len(missed) - _MOST_NAMES})"
    return say(
        "Not seen, and left in place: {names}. A photo from the other side may show them.", names=names
    )
