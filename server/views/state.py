"""The present game, as `GET /api/state` gives it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from typing_extensions import TypedDict

from rules.combat.profile import Profile
from rules.following.question import Question
from rules.game.doubts import is_gone
from rules.game.fighter import Fighter, MarkerId, Player
from rules.game.landing import needs_a_hand
from rules.game.layout import Layout
from rules.game.newcomers import is_out
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.state import HORDE_PHASES, Clock, Game, Phase
from rules.horde import earshot
from rules.orders import Order
from rules.table import HouseRules, ModelId, Point, Pose, Side
from server.errors import Problem
from server.live.in_view import in_view_now
from server.live.overview import DemoStatus, Overview
from server.views.announcement import AnnouncementJson, announcement_json
from server.views.camera import CameraJson, camera_json, health, question_card
from server.views.cards import Button, Card
from server.views.chronicle import latest_lines
from server.views.evenings import EveningJson, evening_json
from server.views.finale import FinaleJson, finale_json
from server.views.hearing import HearingJson, hearing_json
from server.views.models import ModelJson, model_json
from server.views.moments import MomentJson, moments_json
from server.views.notices import notices, take_table
from server.views.orders import PlannedOrderJson, ghost_json, order_json, places_of
from server.views.panel import Charges, Panel, panel
from server.views.photos import PhotoJson, photo_json
from server.views.reports import ReportsJson, reports_json
from server.words.language import say, tell
from server.words.names import namer, players_name
from server.words.shipped import terrain_names

_LINES_OF_STORY = 12
PlayersFate = Literal["alive", "down", "zombie", "out"]


class OrderJson(PlannedOrderJson):
    ghost: Pose
    done: bool


class SeatJson(TypedDict):
    id: ModelId
    marker: MarkerId
    name: str
    player: Player
    note: str
    kills: int
    tokens: int
    fate: PlayersFate


class DestroyedJson(TypedDict):
    id: ModelId
    name: str


class GameJson(TypedDict):
    round: int
    phase: Phase
    turn: Side | None
    clock: Clock
    clock_is_set: bool
    ending: FinaleJson | None
    layout: Layout
    piece_keys: tuple[str, ...]
    terrain_names: dict[str, str]
    house_rules: HouseRules
    zombie: Profile
    scenario: Scenario
    evening: EveningJson
    options: Options
    models: list[ModelJson]
    earshots: dict[ModelId, Sequence[Point]]
    hearing: HearingJson
    frozen: bool
    orders: list[OrderJson]
    players: list[SeatJson]
    destroyed: list[DestroyedJson]
    panel: Panel
    notices: list[Card]


class StateJson(GameJson):
    version: str
    game: str
    revision: int
    decision: int
    planning: bool
    can_undo: bool
    can_redo: bool
    resumed: bool
    story: list[str]
    moments: list[MomentJson]
    announcement: AnnouncementJson | None
    camera: CameraJson
    question: Card | None
    take_table: Button | None
    photo: PhotoJson | None
    demo: DemoStatus | None
    shared: bool
    reports: ReportsJson
    fault: str | None
    to_rescue: str | None
    """The damaged game that `fault` speaks of, if it has a sound part."""


def present_orders(game: Game, preview: Sequence[Order]) -> Sequence[Order]:
    """The orders to show: the frozen ones, or else the preview, which may be a moment old."""
    if game.phase in HORDE_PHASES:
        return game.orders
    zombies = {zombie.id for zombie in game.zombies if not is_gone(game, zombie)}
    return [order for order in preview if order.id in zombies]


def state_json(now: Overview, version: str, now_s: float, *, master: bool) -> StateJson:
    snapshot, advice = now.snapshot, now.advice
    fault = (snapshot.unsaved or now.complaint) if master else None
    photos = now.link.photos if health(now.camera) == "photos" else None
    seen = now.link.seen
    in_view = in_view_now(snapshot, now.camera, now.link)
    shown = game_json(snapshot.game, advice.orders, advice.charges, seen, now_s, in_view, snapshot.questions)
    if now.is_aligning and master:
        held = Problem("Positions are held while the projector is aligned; finish or cancel that first.")
        fault = fault or held
        shown["panel"] = replace(shown["panel"], warning=tell(held))
    return {
        **shown,
        "reports": reports_json(now, shown["panel"].cards),
        "ending": finale_json(snapshot.game, snapshot.awards),
        "version": version,
        "game": snapshot.name,
        "revision": snapshot.revision,
        "decision": snapshot.decision,
        "planning": advice.game is not snapshot.game,
        "can_undo": bool(snapshot.latest),
        "can_redo": snapshot.can_redo,
        "resumed": now.resumed,
        "story": latest_lines(snapshot.latest, _LINES_OF_STORY),
        "moments": moments_json(snapshot.latest),
        "announcement": announcement_json(snapshot),
        "camera": camera_json(now.camera, now.link, master=master),
        "question": question_card(now.link) if master else None,
        "take_table": _take_table(in_view if photos else seen) if master else None,
        "photo": photo_json(snapshot, photos) if photos and master else None,
        "demo": now.demo,
        "shared": now.shared,
        "fault": tell(fault) if fault else None,
        "to_rescue": now.to_rescue if master and not snapshot.unsaved else None,
    }


def game_json(
    game: Game,
    preview: Sequence[Order],
    charges: Charges,
    seen: Collection[MarkerId] | None,
    now_s: float,
    in_view: Collection[MarkerId] = (),
    asked: Sequence[Question] = (),
) -> GameJson:
    name = namer(game)
    places = places_of(game)
    frozen = game.phase in HORDE_PHASES
    orders = present_orders(game, preview)
    earshots: dict[ModelId, Sequence[Point]] = {
        hero.id: earshot(game.table, hero) for hero in game.table.heroes if hero.noisy
    }
    return {
        "round": game.round,
        "phase": game.phase,
        "turn": None if game.phase is Phase.SETUP else game.phase.turn,
        "clock": game.clock,
        "clock_is_set": game.clock_is_set,
        "ending": finale_json(game, ()),
        "layout": game.layout,
        "piece_keys": game.piece_keys,
        "terrain_names": terrain_names(game.layout),
        "house_rules": game.house_rules,
        "zombie": game.zombie,
        "scenario": game.scenario,
        "evening": evening_json(game),
        "options": game.options,
        "models": [model_json(game, fighter, seen) for fighter in game.in_play],
        "earshots": earshots,
        "hearing": hearing_json(game, orders, earshots),
        "frozen": frozen,
        "orders": [
            {
                **order_json(order, places, name),
                "ghost": ghost_json(order),
                "done": frozen and not needs_a_hand(game, order),
            }
            for order in orders
        ],
        "players": [_player(game, player) for player in game.players],
        "destroyed": [{"id": f.id, "name": name(f.id)} for f in _destroyed(game)],
        "panel": panel(game, charges, now_s, in_view),
        "notices": list(notices(game, asked, seen, now_s)),
    }


def _destroyed(game: Game) -> list[Fighter]:
    """The removed models that can be brought back. A zombie whose marker has been used again can't be."""
    last_on = game.last_on_markers
    return [f for f in game.fighters.values() if f.removed and (f.player or last_on[f.marker] is f)]


def _take_table(seen: Collection[MarkerId] | None) -> Button | None:
    return Button(say("Take the table as it is"), take_table(seen), "table") if seen else None


def _player(game: Game, fighter: Fighter) -> SeatJson:
    assert fighter.player
    fate: PlayersFate
    if is_out(fighter):
        fate = "out"
    elif fighter.steered:
        fate = "zombie"
    else:
        fate = "down" if fighter.down else "alive"
    return {
        "id": fighter.id,
        "marker": fighter.marker,
        "name": players_name(fighter, game),
        "player": fighter.player,
        "note": game.notes.get(fighter.id, ""),
        "kills": game.score(fighter),
        "tokens": fighter.tokens,
        "fate": fate,
    }
