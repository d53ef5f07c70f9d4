"""The players who report from their own phones: who is awaited, and what each may tap."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from typing_extensions import TypedDict

from rules.commands.movement import Flee, StandAndShoot
from rules.commands.phases import NothingHappened
from rules.commands.reports import Done, is_own
from rules.game.reckoning import line_of
from rules.game.reports import has_reported_harm, holds_fire, owes_a_report
from rules.game.state import COMBAT_PHASES, Game, Phase
from rules.table import ModelId, by_number
from server.live.overview import Overview
from server.live.waiting_room import Hero, SeatRequest, still_open
from server.views.cards import Button, Card, Row, name_and_marker
from server.views.lines.single_dice import BESIDE, risks_of_turning
from server.words.language import say
from server.words.names import players_name


class SeatRequestJson(TypedDict):
    id: str
    title: str
    detail: str
    more: int
    """How many requests wait behind this one."""


class ReportsJson(TypedDict):
    allowed: bool
    seated: list[ModelId]
    seating: int
    """A number that changes when a seat changes hands or is asked for, and a phone then fetches its own."""
    asking: SeatRequestJson | None
    """The first of the phones that wait for the game master's answer."""
    waiting: list[ModelId]
    cards: dict[ModelId, Card]
    risks: dict[ModelId, str]
    """Each hero's chance of turning, in words."""


def reports_json(now: Overview, lines: Sequence[Card]) -> ReportsJson:
    """Who has a seat, who is awaited, and each seated player's own card. `lines` are the panel's cards."""
    game = now.snapshot.game
    seats = now.phones.seats_in(now.snapshot.name, now.snapshot.arrivals) if now.phones.report else ()
    seated = sorted((seat.hero for seat in seats), key=by_number)
    requests = still_open(now.seat_requests, now.snapshot) if now.phones.report else ()
    early = {player: _early_rows(lines, player) for player in seated}
    return {
        "allowed": now.phones.report,
        "seated": seated,
        "seating": zlib.crc32(repr((seats, [each.id for each in requests])).encode()),
        "asking": _first_request(game, requests, seated) if requests else None,
        "waiting": [
            player for player in seated if owes_a_report(game, player) or any(map(_is_untold, early[player]))
        ],
        "cards": {
            player: card for player in seated if (card := _whole_card(game, player, lines, early[player]))
        },
        "risks": risks_of_turning(game),
    }


def _early_rows(lines: Sequence[Card], player: ModelId) -> list[Row]:
    """The player's dice of later phases, each under the name of its phase."""
    return [
        replace(row, text=card.title, key=card.key)
        for card in lines
        if card.tone == BESIDE
        for row in card.rows
        if row.model == player
    ]


def _is_untold(row: Row) -> bool:
    return not any(button.pressed for button in row.buttons)


def _whole_card(game: Game, player: ModelId, lines: Sequence[Card], early: Sequence[Row]) -> Card | None:
    """The player's own line, and then their early dice."""
    line = next((line for line in reversed(lines) if line.model == player), None)
    if game.ending or not (line or early):
        return None
    if line is None:
        return Card(name_and_marker(game, game.fighters[player]), rows=early, model=player)
    card = _own_card(game, player, line.more or line)
    return replace(card, rows=[*card.rows, *early])


def _first_request(game: Game, requests: Sequence[SeatRequest], seated: Sequence[ModelId]) -> SeatRequestJson:
    wish = requests[0].wish
    if isinstance(wish, Hero):
        title = say("A phone asks to play as {name}", name=players_name(game.fighters[wish.id], game))
        if wish.id in seated:
            detail = say("The phone that has this seat would lose it.")
        else:
            detail = say("It, or a phone on the same connection, already has another hero.")
    else:
        title = say("{name} asks to join as a new hero", name=wish.player.name or say("A player"))
        detail = wish.player.profile.name
    return {"id": requests[0].id, "title": title, "detail": detail, "more": len(requests) - 1}


def _own_card(game: Game, player: ModelId, card: Card) -> Card:
    def own(buttons: Sequence[Button]) -> list[Button]:
        """The player's own buttons. Any other that is pressed keeps its place, but is disabled."""
        kept = []
        for button in buttons:
            if button.command and is_own(game, player, button.command):
                kept.append(button)
            elif button.pressed:
                kept.append(replace(button, disabled=True))
        return kept

    buttons = own(card.buttons)
    if card.tone != "idle":
        done = _done_button(game, player)
        if done.command and is_own(game, player, done.command):
            buttons.append(done)
    rows = [replace(row, buttons=own(row.buttons)) for row in card.rows]
    card = _reactions_first(replace(card, rows=rows, buttons=buttons))
    return _with_rubbing_out(game, player, card) if game.phase in COMBAT_PHASES else card


def _reactions_first(card: Card) -> Card:
    """A thumb works down the card, and a charger's dice end the chance to flee or shoot."""
    flee = [button for button in card.buttons if isinstance(button.command, Flee)]
    shots = [row for row in card.rows if any(isinstance(each.command, StandAndShoot) for each in row.buttons)]
    return replace(
        card,
        rows=[
            *(Row("", buttons=[button], key="flee") for button in flee),
            *shots,
            *(row for row in card.rows if row not in shots),
        ],
        buttons=[button for button in card.buttons if button not in flee],
    )


def _with_rubbing_out(game: Game, player: ModelId, card: Card) -> Card:
    """Beneath the results, Nothing reads as "nothing else". So taking them back has a button of its own."""
    nothing, has_harm = NothingHappened(id=player), has_reported_harm(game, player)
    buttons = []
    for button in card.buttons:
        if button.command == nothing:
            rub_out = Button(say("Rub out"), nothing, "undo", disabled=not has_harm)
            buttons += [rub_out, replace(button, disabled=has_harm)]
        else:
            buttons.append(button)
    return replace(card, buttons=buttons)


def _done_button(game: Game, player: ModelId) -> Button:
    if game.phase is Phase.SHOOTING:
        has_shot = bool(line_of(game, player))
        return Button(
            say("Holds fire"), Done(id=player), "close", pressed=holds_fire(game, player), disabled=has_shot
        )
    return Button(say("Done"), Done(id=player), "check", pressed=not owes_a_report(game, player))
