"""The story of the night in words: the awards, the tie-break and each player's fate."""

from rules.game.awards import Award, Honour, TieBreak, tie_break, tied_players
from rules.game.fighter import Fighter
from rules.game.state import Game
from rules.game.tales import FALLS, Mark, Tale, What
from rules.table import Side
from server.words.language import N_, inches, listing, say, say_count
from server.words.names import players_name

_HONOURS = {
    Honour.FIRST_BLOOD: N_("First blood"),
    Honour.LAST_SURVIVOR: N_("Last survivor"),
    Honour.TURNCOAT: N_("Deadliest turncoat"),
    Honour.LONGEST_ROAD: N_("The longest road"),
    Honour.FIRST_TO_FALL: N_("First to fall"),
}
_TIE_BREAKS = {
    TieBreak.ALIVE: N_("Wins the tie as the only one of them still alive."),
    TieBreak.FIRST: N_("Wins the tie by reaching that score first."),
    TieBreak.FIRST_OF_THE_LIVING: N_("Wins the tie as the first of the living to reach that score."),
    TieBreak.LOWEST_NUMBER: N_("Wins the tie by the lower marker number."),
}


def award_name(award: Award) -> str:
    return say(_HONOURS[award.honour])


def holders_names(award: Award, game: Game) -> str:
    return listing(players_name(game.fighters[holder], game) for holder in award.holders)


def award_reason(award: Award) -> str:
    if award.figure is None:
        return say("never fell")
    match award.honour:
        case Honour.LAST_SURVIVOR:
            return say("held out until round {round}", round=award.figure)
        case Honour.TURNCOAT:
            return say_count("{count} hero slain", "{count} heroes slain", award.figure)
        case Honour.LONGEST_ROAD:
            return say("{distance} as a hero", distance=inches(award.figure))
        case _:
            return say("in round {round}", round=award.figure)


def why_the_winner_won(game: Game) -> str | None:
    """How the tie was broken, or None if none was."""
    reason = tie_break(game)
    if reason is None:
        return None
    level = say_count("{count} player was level.", "{count} players were level.", len(tied_players(game)))
    return f"{level} {say(_TIE_BREAKS[reason])}"


def name_then(fighter: Fighter, game: Game) -> str:
    """The name of a victim or a killer, as it was at the time. A player goes by their latest name."""
    if fighter.player is None:
        return fighter.marker
    name = players_name(game.fighters.get(fighter.id, fighter), game)
    return name if fighter.side is Side.HERO else say("{name} (zombie)", name=name)


def fate_in_brief(tale: Tale) -> str:
    player = tale.player
    fates = tale.all(*FALLS, What.DESTROYED, What.LEFT)
    if not fates or (player.side is Side.HERO and not player.removed):
        return say("alive, after a comeback") if tale.all(What.CAME_BACK) else say("still alive")
    last = fates[-1]
    if last.what is What.LEFT:
        return say("left in round {round}", round=last.round)
    if last.what is What.DESTROYED:
        return say("laid to rest in round {round}", round=last.round)
    return say("a zombie since round {round}", round=last.round)


def fate_in_full(tale: Tale, game: Game) -> str:
    """The first fall, and how it all ended. Lives in between are only counted."""
    if not game.round:
        return say("Waits for night to fall.")
    fall = tale.first_fall
    comebacks = len(tale.all(What.CAME_BACK))
    if fall is None:
        return _last_words(tale, game)
    if not comebacks:
        return f"{_fall(fall, game)} {_last_words(tale, game)}"
    came_back = say_count(
        "Fell in round {round}, and came back as a new hero.",
        "Fell in round {round}, and came back {count} times.",
        comebacks,
        round=fall.round,
    )
    return f"{came_back} {_last_words(tale, game)}"


def _fall(fall: Mark, game: Game) -> str:
    if fall.what is What.TURNED:
        return say("Gave in to the infection in round {round}.", round=fall.round)
    if fall.other is None:
        return say("Died in round {round}, and rose again.", round=fall.round)
    killer = name_then(fall.other, game)
    return say("Fell to {killer} in round {round}, and rose again.", killer=killer, round=fall.round)


def _last_words(tale: Tale, game: Game) -> str:
    player = tale.player
    ends = tale.all(What.DESTROYED, What.LEFT)
    if player.removed and ends:
        end = ends[-1]
        if end.what is What.LEFT:
            return say("Slipped away into the dark in round {round}.", round=end.round)
        if end.other is None:
            return say("Found rest at last in round {round}.", round=end.round)
        killer = name_then(end.other, game)
        return say("Was laid to rest by {killer} in round {round}.", killer=killer, round=end.round)
    falls = tale.all(*FALLS)
    if player.side is Side.ZOMBIE and len(falls) > 1:
        return say("Fell again in round {round}, and walks among the dead.", round=falls[-1].round)
    if player.side is Side.ZOMBIE:
        return say("Hunts the living still.") if player.steered else say("Shambles with the horde still.")
    if not game.ending:
        return say("Still alive in round {round}, with the night not yet over.", round=game.round)
    if player.tokens:
        return say_count(
            "Lived to see the dawn, hiding {count} bite.",
            "Lived to see the dawn, hiding {count} bites.",
            player.tokens,
        )
    if not any(other.tokens for other in game.players):  # they may have been kept on the table alone
        return say("Lived to see the dawn.")
    return say("Lived to see the dawn, free of the infection.")
