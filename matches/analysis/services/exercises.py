"""A judged position to choose a move in: a mistake of a match, or a puzzle. Nothing is stored of the tries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from django.utils.translation import gettext as _

from engine import Accepted, Command, Refusal, Row, State, redact, replay, view
from engine.analysis.shapes import Option, Puzzle, Reason
from engine.decide.opening import position_of
from engine.log import Step
from engine.offers import Offer
from engine.sim.knowledge import same_option
from engine.views import SeenEvent
from matches.analysis import brief, wording
from matches.analysis.brief import Marked, percent
from matches.lessons import set_table
from matches.replays.services.recordings import Recording
from matches.service.refusals import RULE_TEXTS
from matches.service.sentences import Narrator

# The most of a round that is told.
RECENT_ROWS: Final = 100
# A move with any other event is judged but not shown: it might give a hidden card away before the next try.
_HARMLESS: Final = frozenset(("played", "called", "passed", "colour_chosen", "turn_began", "catch_closed"))


@dataclass
class Exercise:
    # The round's last steps, up to the position.
    steps: Sequence[Step]
    seat: int
    names: Sequence[str]
    # The best first.
    options: Sequence[Option]
    # The move that was made, or that tempts, and why it is worse.
    wrong: Offer
    reason: Reason | None
    was_played: bool

    def __post_init__(self) -> None:
        state = self.steps[-1].state
        self.begun = set_table.begin(state.rules, position_of(state), self.seat)

    def opening(self) -> dict[str, Any]:
        return {"frame": set_table.frame(self.begun, self.names, self.seat), "recent": self._recent()}

    def story(self) -> list[str]:
        """The round so far, the latest first. Who drew on which colour can decide the best move."""
        narrator = Narrator(self.names, reader=self.seat)
        return [text for event in reversed(self._recent()) if (text := " ".join(narrator.sentences(event)))]

    def _recent(self) -> list[SeenEvent]:
        events = [redact(event, self.seat) for step in self.steps[-RECENT_ROWS:] for event in step.events]
        deal = max((index for index, event in enumerate(events) if event["type"] == "round_dealt"), default=0)
        # A puzzle's round is played under a bell, which is no part of the puzzle.
        return [event for event in events[deal:] if event["type"] != "bell_rung"]

    def judge(self, command: Command) -> dict[str, Any]:
        """A `correction` if it is none of the real options, and else how it compares."""
        outcome = set_table.move(self.begun.state, command)
        if isinstance(outcome, Refusal):
            return {"correction": str(RULE_TEXTS[outcome.rule])}
        for event in outcome.events:
            if event["type"] == "mistaken":
                return {"correction": str(RULE_TEXTS[event["rule"]])}
        chosen, best = self._option(self.begun.state, command.as_json()), self.options[0]
        if chosen is None:
            return {"correction": _("Only the move on your turn is judged here.")}
        wrong = self._option(self.begun.state, self.wrong) or self.options[-1]
        why = wording.explanation(self.reason, best["chance"], wrong["chance"], self.names, yours=True)
        return {
            "good": chosen["good"],
            "isBest": chosen is best,
            "says": self._comparison(chosen, wrong),
            "why": why if chosen is wrong else "",
            "best": {"move": _as_a_play(best["move"]), "chance": percent(best["chance"])},
            "wrong": {"move": _as_a_play(wrong["move"]), "why": why, "wasPlayed": self.was_played},
            "frames": self._frames(outcome),
        }

    def _option(self, state: State, move: Offer) -> Option | None:
        meant = same_option(view(state, self.seat), move)
        return next((option for option in self.options if option["move"] == meant), None)

    def _frames(self, outcome: Accepted) -> list[dict[str, Any]]:
        is_harmless = all(event["type"] in _HARMLESS for event in outcome.events)
        return [set_table.frame(outcome, self.names, self.seat)] if is_harmless else []

    def _comparison(self, chosen: Option, wrong: Option) -> str:
        best = self.options[0]
        shown = (("now", chosen), ("best", best), ("then", wrong))
        figures = {name: wording.chance(each["chance"]) for name, each in shown}
        if chosen is wrong:
            return _("That is the move from the match.") if self.was_played else _("Not that one.")
        if chosen is best:
            return _("The best move! It wins the round %(now)s of the time.") % figures
        if chosen["good"]:
            return _("A good move: it wins the round %(now)s of the time, and the best %(best)s.") % figures
        if not self.was_played:
            return _("Not that one. It wins the round %(now)s of the time, and the best move %(best)s.") % figures
        if percent(chosen["chance"]) > percent(wrong["chance"]):
            return (
                _("Better than the match's %(then)s: this wins %(now)s of the time. The best wins %(best)s.") % figures
            )
        return (
            _("No better than the match's %(then)s: this wins %(now)s of the time. The best wins %(best)s.") % figures
        )


def _as_a_play(move: Offer) -> Offer:
    """The options call a twin of the top card a jump-in, even on one's own turn."""
    return {**move, "type": "play"} if move["type"] == "jump_in" else move


def mistakes(of_seat: brief.Brief) -> list[Marked]:
    """Those that can be tried again, in the order played."""
    return sorted((each for each in of_seat["marked"] if each["on_turn"]), key=lambda each: each["seq"])


def of_mistake(recording: Recording, seat: int, mistake: Marked) -> Exercise:
    last = mistake["seq"] - 1
    steps = [step for _row, step in recording.steps(max(1, last - RECENT_ROWS + 1), last)]
    names = [player["name"] for player in recording.players]
    return Exercise(steps, seat, names, mistake["options"], mistake["played"], mistake["reason"], was_played=True)


def of_puzzle(puzzle: Puzzle, names: Sequence[str]) -> Exercise:
    steps = list(replay(Row(**row) for row in puzzle["rows"]))
    options, tempting, reason = puzzle["options"], puzzle["tempting"], puzzle["reason"]
    return Exercise(steps, puzzle["seat"], names, options, tempting, reason, was_played=False)
