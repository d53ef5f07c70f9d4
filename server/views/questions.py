"""The table's questions as cards, with a button for each reading."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from rules.commands.answers import KnockDown
from rules.commands.disputes import TakeTable
from rules.commands.overrides import SetFate
from rules.following.question import Answer, Question, Reading, Topic
from rules.game.doubts import counts_as_down
from rules.game.fighter import MarkerId
from rules.game.landing import RIGHT_WAY_DEG
from rules.game.state import TALLIED_PHASES, Game
from rules.geometry import bearing, turn
from rules.table import ModelId, Pose, Side
from server.views.cards import Button, Card, Row, with_marker
from server.words.language import N_, inches, listing, say
from server.words.names import namer, players_name
from server.words.shipped import distinct_name

_TITLES = {
    Topic.GONE: N_("Who killed {name}?"),
    Topic.COVERED: N_("Is {name} down?"),
    Topic.SHOWN: N_("Has {name} stood up?"),
    Topic.HIDDEN: N_("Does {name} stand as on the page?"),
    Topic.CONTACT: N_("Is {name} in a fight?"),
    Topic.REPLACED: N_("Has {name} turned?"),
    Topic.TWINS: N_("Have {name} and {other} swapped rings?"),
    Topic.LATE_MOVE: N_("In which round did {name} move?"),
    Topic.CARRIED_OVER: N_("In which round did {name} move?"),
    Topic.SET_OFF: N_("Has the horde's turn begun?"),
    Topic.LEFT_BEHIND: N_("Is the horde's turn over?"),
    Topic.UNDEPLOYED: N_("Are these zombies on the table?"),
    Topic.PIECE_GONE: N_("Has the {name} gone?"),
    Topic.PIECE_MOVED: N_("Has the {name} been moved?"),
}
_DETAILS = {
    Topic.GONE: N_("It is not where it stood, and is left out until you say, or drag it."),
    Topic.COVERED: N_("Something lies on its marker."),
    Topic.SHOWN: N_("Its marker shows."),
    Topic.HIDDEN: N_("The camera cannot see it. If not, drag it to its place on the page."),
    Topic.CONTACT: N_("It stands against {others}."),
    Topic.REPLACED: N_("{other} stands in its place."),
    Topic.TWINS: N_("Check their names on the picture."),
    Topic.LATE_MOVE: N_("The horde's orders were given before that. Unless you say, it counts in the next."),
    Topic.CARRIED_OVER: N_("Unless you say, it counts in this one, and is heard."),
    Topic.SET_OFF: N_("Already moved: {names}."),
    Topic.LEFT_BEHIND: N_("Nobody has moved {names}."),
    Topic.UNDEPLOYED: N_("The camera has not seen {names}. The game will begin without them."),
    Topic.PIECE_GONE: N_("The camera cannot find it. Until you say, it counts where the page shows it."),
    Topic.PIECE_MOVED: N_("The camera sees it elsewhere. Until you say, it counts where the page shows it."),
}
_LABELS = {
    Reading.KILLED_BY: N_("Killed by {name}"),
    Reading.DEAD: N_("Nobody"),
    Reading.ALIVE: N_("It was not destroyed"),
    Reading.DOWN: N_("Down"),
    Reading.STANDS: N_("Stands"),
    Reading.TURNED: N_("Turns"),
    Reading.LEFT_THE_GAME: N_("Has gone home"),
    Reading.CHARGED: N_("It charged {name}"),
    Reading.MADE_ITS_MOVE: N_("It made its move"),
    Reading.FIGHTING: N_("Fights {name}"),
    Reading.BELONGS_THERE: N_("Leave it there"),
    Reading.MOVED: N_("It moved in this round"),
    Reading.MOVED_EARLIER: N_("In the last"),
    Reading.SWAPPED: N_("Swap them"),
    Reading.MOVE_ON: N_("Move on"),
    Reading.JOINS: N_("Add to the horde"),
    Reading.ENLISTS: N_("Late player"),
    Reading.IS: N_("It is {name}"),
    Reading.COMES_BACK: N_("{name} comes back"),
    Reading.TAKEN_AWAY: N_("It has gone"),
    Reading.PUSHED: N_("Move its outline"),
}
_NOTHING = {
    Topic.GONE: N_("It is there, as shown"),
    Topic.COVERED: N_("Stands as shown"),
    Topic.HIDDEN: N_("The page is right"),
    Topic.ASTRAY: N_("The page is right"),
    Topic.LATE_MOVE: N_("In the next"),
    Topic.CARRIED_OVER: N_("In this one"),
    Topic.STRANGER: N_("Ignore it"),
    Topic.UNDEPLOYED: N_("They are there"),
    Topic.PIECE_GONE: N_("The page is right"),
    Topic.PIECE_MOVED: N_("The page is right"),
}
_COMPASS = (
    N_("north"),
    N_("north-east"),
    N_("east"),
    N_("south-east"),
    N_("south"),
    N_("south-west"),
    N_("west"),
    N_("north-west"),
)
_MOST_ROWS = 4


def question_cards(game: Game, asked: Sequence[Question], seen: Collection[MarkerId]) -> list[Card]:
    """The cards, with those that need no answer last. `seen` holds the markers in view."""
    asked = [question for question in asked if question.marker is None or question.marker in seen]
    asked = sorted(asked, key=lambda question: _counts_as_down(game, question))
    optional = {question.about[0] for question in asked if _counts_as_down(game, question)}
    return sorted(_cards(game, asked), key=lambda card: optional.issuperset(card.about or ()))


def _cards(game: Game, asked: Sequence[Question]) -> Iterator[Card]:
    """A card for each question. Those that come in numbers share one."""

    def on(topic: Topic) -> list[Question]:
        return [question for question in asked if question.topic is topic]

    shared = {Topic.ASTRAY, Topic.STRANGER}
    if len(covered := on(Topic.COVERED)) > 1 and all(map(_falls_at_once, covered)):
        shared.add(Topic.COVERED)
        all_down = Button(say("All are down"), KnockDown(ids=tuple(q.about[0] for q in covered)), "down")
        card = _shared_card(game, say("Knocked down?"), covered, [all_down])
        if any(_counts_as_down(game, question) for question in covered):
            card = replace(card, detail=say("The zombies count as down unless you say otherwise."))
        yield card
    for question in asked:
        if question.topic not in shared:
            yield _piece_card(game, question, question.piece) if question.piece else _card(game, question)
    if strangers := on(Topic.STRANGER):
        yield _shared_card(game, say("New on the table"), strangers, [])
    if astray := on(Topic.ASTRAY):
        leave = TakeTable(markers=tuple(question.marker for question in astray if question.marker))
        yield _shared_card(game, say("To be put in place"), astray, [Button(say("Leave them"), leave)])


def _falls_at_once(question: Question) -> bool:
    return isinstance(question.answers[0].command, SetFate)


def _counts_as_down(game: Game, question: Question) -> bool:
    return question.topic is Topic.COVERED and counts_as_down(game, game.fighters[question.about[0]])


def _card(game: Game, question: Question) -> Card:
    names = [_name(game, each) for each in question.about]
    fields = {"name": names[0], "other": names[-1], "names": listing(names), "others": listing(names[1:])}
    title, detail = say(_TITLES[question.topic], **fields), say(_DETAILS[question.topic], **fields)
    first = game.fighters[question.about[0]]
    if question.topic is Topic.GONE and first.side is Side.HERO:
        title, detail = say("Where is {name}?", **fields), say("It is not where it stood.")
    if _counts_as_down(game, question):
        detail = say("It counts as down unless you say otherwise.")
    if question.topic is Topic.SET_OFF and game.phase in TALLIED_PHASES:
        detail += " " + say("Tell this phase's dice first.")
    return Card(
        title,
        detail,
        buttons=_buttons(game, question),
        model=first.id,
        tone="question",
        key=f"{question.topic.name} {first.id}",
        about=question.about,
    )


def _piece_card(game: Game, question: Question, key: str) -> Card:
    return Card(
        say(_TITLES[question.topic], name=distinct_name(game.pieces[key], game.layout)),
        say(_DETAILS[question.topic]),
        buttons=_buttons(game, question),
        tone="question",
        key=f"{question.topic.name} {key}",
        about=question.about,
    )


def _shared_card(game: Game, title: str, questions: list[Question], buttons: list[Button]) -> Card:
    rows = [_row(game, question) for question in questions[:_MOST_ROWS]]
    about = [question.about[0] for question in questions]
    return Card(
        f"{title} ({len(questions)})", rows=rows, buttons=buttons, tone="question", key=title, about=about
    )


def _row(game: Game, question: Question) -> Row:
    subject, detail = question.about[0], ""
    if question.marker and question.goal:
        detail = _way_to(question.goal, game.sightings[question.marker], game.options.near_enough)
    if question.topic is Topic.STRANGER:
        return Row(subject, buttons=_buttons(game, question))
    turned = _as_turned(game, subject) if question.topic is Topic.ASTRAY else None
    return Row(turned or namer(game)(subject), detail, _buttons(game, question), subject)


def _as_turned(game: Game, model_id: ModelId) -> str | None:
    """A hero who turns is moved by the rules, and its marker alone would not say who or why."""
    fighter = game.fighters[model_id]
    if not (fighter.player and fighter.side is Side.ZOMBIE):
        return None
    return say("{name} is a zombie now", name=with_marker(players_name(fighter, game), fighter))


def _name(game: Game, model_or_marker: str) -> str:
    fighter = game.fighters.get(model_or_marker)
    return namer(game)(fighter.id) if fighter and not fighter.removed else model_or_marker


def _buttons(game: Game, question: Question) -> list[Button]:
    return [Button(_label(game, question.topic, answer), answer.command) for answer in question.answers]


def _label(game: Game, topic: Topic, answer: Answer) -> str:
    name = namer(game)(answer.other) if answer.other else ""
    if answer.reading is Reading.NOTHING:
        return say(_NOTHING[topic]) if topic in _NOTHING else say("No")
    if topic is Topic.GONE and answer.reading is Reading.KILLED_BY:
        return name
    return say(_LABELS[answer.reading], name=name)


def _way_to(goal: Pose, lies: Pose, near_enough: float) -> str:
    steps = []
    distance = math.dist(lies.at, goal.at)
    swing = turn(lies.facing, goal.facing)
    if distance > near_enough or abs(swing) <= RIGHT_WAY_DEG:
        direction = say(_COMPASS[round(bearing(lies.at, goal.at) / 45) % len(_COMPASS)])
        to_the_half_inch = round(2 * distance) / 2
        steps.append(
            say("move it {distance} {direction}", distance=inches(to_the_half_inch), direction=direction)
        )
    if abs(swing) > RIGHT_WAY_DEG:
        steps.append(say("turn it right") if swing > 0 else say("turn it left"))
    return listing(steps)
