"""Takes a learner's commands through a lesson. The engine judges each, and the lesson says which it was after."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from engine import Accepted, Command, Refusal, Rules, State
from engine.events import Position
from matches.lessons import set_table
from matches.service.refusals import RULE_TEXTS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Step:
    says: "StrOrPromise"
    # The fields that the learner's command must have.
    wants: Mapping[str, object]
    # What the other seats do once it is made.
    answers: Sequence[Command] = ()
    # For a move that the rules allow, but that the step isn't about.
    hint: "StrOrPromise" = ""


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: "StrOrPromise"
    # The card that stands for it in the list.
    card: str
    opening: Position
    steps: Sequence[Step]
    ends: "StrOrPromise"
    rules: Rules = field(default_factory=Rules)


class Progress(NamedTuple):
    # How many of the commands were right. The first wrong one, and any after it, change nothing.
    taken: int
    # What the last command caused or, if it was not taken, only where the table stands.
    moves: list[Accepted]
    says: str
    correction: str
    done: bool


def follow(lesson: Lesson, commands: Sequence[Command]) -> Progress:
    moves, steps = [set_table.begin(lesson.rules, lesson.opening)], list(lesson.steps)
    taken, correction = 0, ""
    for command in commands:
        outcome = _attempt(steps[0], moves[-1].state, command) if steps else _("This lesson is over.")
        if isinstance(outcome, str):
            moves, correction = moves[-1:], outcome
            break
        taken, moves = taken + 1, [outcome]
        for answer in steps.pop(0).answers:
            moves.append(_scripted(moves[-1].state, answer))
        if steps and steps[0].wants == {"type": "uno"} and moves[-1].state.called[set_table.SEAT]:
            steps.pop(0)  # The call went with the card.
    points = moves[-1].state.points or [0]
    says = str(steps[0].says if steps else lesson.ends) % {"points": points[set_table.SEAT]}
    return Progress(taken, moves, says, correction, not steps)


def _attempt(step: Step, state: State, command: Command) -> Accepted | str:
    """A mistake that would cost cards at a real table is only explained."""
    outcome = set_table.move(state, command)
    if isinstance(outcome, Refusal):
        return str(RULE_TEXTS[outcome.rule])
    for event in outcome.events:
        if event["type"] == "mistaken":
            return str(RULE_TEXTS[event["rule"]])
    if all(getattr(command, name) == value for name, value in step.wants.items()):
        return outcome
    return str(step.hint or _("That is allowed, but keep it for later."))


def _scripted(state: State, command: Command) -> Accepted:
    outcome = set_table.move(state, command)
    if isinstance(outcome, Refusal):
        raise RuntimeError(f"a lesson's own {command.type} was refused: {outcome.rule}")
    return outcome
