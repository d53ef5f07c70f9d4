"""What there is for the voice to say. Only a page that speaks asks for it, and chooses from it."""

from collections.abc import Iterator

from typing_extensions import TypedDict

from rules.game.landing import awaits_dice, charge_as_it_stands, needs_a_hand
from rules.game.state import HORDE_PHASES, Game, Phase
from rules.orders import Order
from rules.table import ModelId, Side
from server.live.host import Snapshot
from server.live.overview import Overview
from server.views.camera import question_card
from server.views.cards import Card
from server.views.lines.horde import horde_cards
from server.views.orders import places_of
from server.views.questions import question_cards
from server.words.aloud import aloud
from server.words.directions import instruction
from server.words.findings import finding_line
from server.words.language import listing, say, say_count
from server.words.names import ending_name, namer

_NEWS_FOR_S = 120
"""Long enough to read out all that one photo leads to. A page that was away for longer is told nothing."""


class SentenceJson(TypedDict):
    key: str
    """The same for as long as there is no need to say it again."""
    heading: str
    """Said before the text, unless the last sentence had the same one."""
    text: str


class ConclusionJson(SentenceJson):
    time_s: float


class SpokenOrderJson(SentenceJson):
    id: ModelId


class SpeechJson(TypedDict):
    game: str
    decision: int
    can_redo: bool
    now_s: float
    conclusions: list[ConclusionJson]
    turn: SentenceJson | None
    questions: list[SentenceJson]
    orders: list[SpokenOrderJson]
    landed: list[ModelId]


def speech_json(now: Overview, now_s: float, *, master: bool) -> SpeechJson:
    snapshot, game = now.snapshot, now.snapshot.game
    dispute = question_card(now.link) if master else None
    asked = question_cards(game, snapshot.questions, now.link.seen or ())
    cards = [dispute] if dispute else []
    return {
        "game": snapshot.name,
        "decision": snapshot.decision,
        "can_redo": snapshot.can_redo,
        "now_s": now_s,
        "conclusions": list(_conclusions(snapshot, now_s)),
        "turn": _turn(game),
        "questions": [sentence for card in [*cards, *asked] for sentence in _question(card)],
        "orders": [] if game.ending else list(_orders(game)),
        "landed": _landed(snapshot),
    }


def _sentence(key: str, text: str, heading: str = "") -> SentenceJson:
    return {"key": key, "heading": heading and aloud(heading), "text": aloud(text)}


def _conclusions(snapshot: Snapshot, now_s: float) -> Iterator[ConclusionJson]:
    """The camera's recent conclusions that have not been undone, whatever has been decided since."""
    for step in snapshot.latest:
        time_s = step.entry.time_s
        if step.conclusion and now_s - time_s <= _NEWS_FOR_S:
            text = finding_line(step)
            yield {**_sentence(f"{time_s} {text}", text), "time_s": time_s}


def _turn(game: Game) -> SentenceJson | None:
    if game.ending:
        return _sentence("ending", ending_name(game))
    if game.phase is Phase.SETUP:
        return None
    whose = say("Heroes' turn") if game.phase.turn is Side.HERO else say("Zombies' turn")
    return _sentence(f"{game.round} {whose}", whose)


def _question(card: Card) -> Iterator[SentenceJson]:
    """A card's question. One that several models share is said for each, so an answer repeats no other."""
    if not (card.about and card.rows):
        yield _sentence(f"{card.key or card.title} {listing(card.about)}", f"{card.title} {card.detail}")
        return
    heading = card.title.removesuffix(f" ({len(card.about)})")
    for subject, row in zip(card.about, card.rows, strict=False):
        yield _sentence(f"{card.key} {subject}", listing(filter(None, [row.text, row.detail])), heading)
    if more := len(card.about[len(card.rows) :]):
        yield _sentence(
            f"{card.key} more", say_count("And {count} other", "And {count} others", more), heading
        )


def _orders(game: Game) -> Iterator[SpokenOrderJson]:
    """The frozen orders that are left, in the panel's order. While charges are rolled, only those."""
    if game.phase not in HORDE_PHASES:
        return
    name, places = namer(game), places_of(game)
    left = {order.id: order for order in game.orders if _is_due(game, order)}
    for side in horde_cards(game):
        for order in (left[row.model] for row in side.rows if row.model in left):
            words = instruction(order, places, name)
            text = f"{name(order.id)}, {words[0].lower()}{words[1:]}"
            key = f"{game.round} {text}"
            if first := [name(other) for other in order.waits_for if other in left]:
                text += f", {say('after {names}', names=listing(first))}"
            yield {**_sentence(key, text, side.title), "id": order.id}


def _is_due(game: Game, order: Order) -> bool:
    if game.phase is Phase.HORDE_CHARGE:
        return awaits_dice(order) and charge_as_it_stands(game, order) is None
    return needs_a_hand(game, order)


def _landed(snapshot: Snapshot) -> list[ModelId]:
    """The zombies that have made their moves. The last to land may have ended the phase."""
    games = [snapshot.game, *(step.before for step in snapshot.latest[-1:])]
    return next((sorted(game.carried_out) for game in games if game.phase in HORDE_PHASES), [])
