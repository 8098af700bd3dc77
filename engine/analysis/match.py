"""One seat's analysis of a whole match."""

from collections.abc import Callable, Sequence
from math import ceil, fsum
from typing import Final

from engine.analysis import version
from engine.analysis.judging import Judge, sides
from engine.analysis.moments import Choice, Moment, Sight, moments
from engine.analysis.shapes import Analysis, Decision, Luck, Round, Unfinished, accuracy, given_away, rounded, sums_of
from engine.house_rules import teams
from engine.log import Row, replay
from engine.rules import Rules
from engine.sim.knowledge import WAIT

DEAL_DEALS: Final = 1024
# A match with more work than this gets fewer rollouts. At the least effort its graph is thinned, and then its choices.
FULL_WORK: Final = 2400
LEAST_EFFORT: Final = 1 / 4
# Each rollout follows its round from the deal. No round that is played to win has this many moves.
LONGEST_ROUND: Final = 1500
# Events that change nobody's cards and nobody's turn.
_IDLE: Final = frozenset(
    ("called", "readied", "returned", "paused", "resumed", "clock_set", "bell_rung", "catch_closed", "accused")
)


def analyse(rows: Sequence[Row], seat: int, progress: Callable[[int, int], object] | None = None) -> Analysis:
    """Raises `Unfinished`, or `ValueError` if there is no such seat. `progress` is told the rows done, of how many."""
    if not rows or not any(event["type"] in ("match_ended", "match_abandoned") for event in rows[-1].events):
        raise Unfinished("a match is analysed only when it is over")
    first = next(replay(rows)).state
    seats = len(first.hands)
    if seat not in range(seats):
        raise ValueError(f"the match has seats 0 to {seats - 1}, and no seat {seat}")
    review = Review(seat, len(rows) * seats * _slowness(first.rules, seats))
    for moment in moments(rows, seat):
        review.take(moment)
        if progress:
            progress(moment.seq, len(rows))
    return review.analysis()


def _slowness(rules: Rules, seats: int) -> float:
    """Roughly what a row costs, beside one of four seats under `party`. Timing it would not repeat."""
    drawing = (1 if rules.must_play else 2.5) * (2.3 if rules.after_draw == "until_playable" else 1)
    return drawing * max(1, (rules.hand_size - 2) / 5) * (seats + 2) / 6


class Review:
    """Takes a seat's moments one by one."""

    def __init__(self, seat: int, work: float) -> None:
        self.seat = seat
        self.effort = min(1, max(LEAST_EFFORT, FULL_WORK / work))
        self.stride = ceil(round(work * self.effort / FULL_WORK, 6))
        self.choice_stride = ceil(self.stride / 2)
        self.thinned = self.stride > 1
        self.acts = 0
        self.stale = False  # whether the table has changed since the last chance was worked out
        self.chances: list[float | None] = []
        self.rounds: list[Round] = []
        self.decisions: list[Decision] = []
        self.reflexes: list[Decision] = []

    def take(self, moment: Moment) -> None:
        decision = self._decide(moment)
        moment.advance()
        kinds, sight = {event["type"] for event in moment.events}, moment.sight
        self.stale = self.stale or not kinds <= _IDLE
        chance = self.chances[-1] if self.chances else None
        if self.rounds and self.rounds[-1]["last_seq"] == moment.seq - 1 and self.rounds[-1]["won"] is None:
            chance = self._go_on(moment, chance)
        if not sight.in_play:
            chance = None if "round_dealt" in kinds or "position_set" in kinds else chance
        elif "round_dealt" in kinds or "position_set" in kinds:
            chance = self._begin_round(moment)
        elif decision and kinds.isdisjoint(("drew", "penalised", "hands_moved")) and decision["played"] != WAIT:
            # The move showed the seat nothing new, and has had more rollouts than a point on the graph gets.
            chance, self.stale = decision["chance_played"], False
        elif self.stale and moment.seq % self.stride == 0 and self._affordable(sight):
            chance, self.stale = self._judge(sight, moment.seq).chance(), False
        self.chances.append(chance)

    def _judge(self, sight: Sight, seq: int) -> Judge:
        """For the position after that row. The seed holds nothing that the seat couldn't see."""
        return Judge(sight, f"{self.seat}:{seq}", self.effort)

    def _affordable(self, sight: Sight) -> bool:
        short = len(sight.knowledge.seen) <= LONGEST_ROUND
        self.thinned = self.thinned or not short
        return short

    def _decide(self, moment: Moment) -> Decision | None:
        act, sight = moment.act, moment.sight
        self.acts += act is not None
        if act is None or self.acts % self.choice_stride or not self._affordable(sight):
            return None
        judge = self._judge(sight, moment.seq - 1)
        judgement = judge.choice(act) if isinstance(act, Choice) else judge.slip(act)
        decision: Decision = {"seq": moment.seq, "round": sight.view["round"], **judgement}
        on_turn = isinstance(act, Choice) and sight.view["turn"] == self.seat
        (self.decisions if on_turn else self.reflexes).append(decision)
        self.chances[-1] = decision["chance_best"]
        return decision

    def _begin_round(self, moment: Moment) -> float:
        sight, seq = moment.sight, moment.seq
        chance, self.stale = self._judge(sight, seq).chance(DEAL_DEALS // self.stride), False
        fair = rounded(1 / sides(sight))
        self.rounds.append(
            {"round": sight.view["round"], "seq": seq, "last_seq": seq, "fair": fair, "dealt": chance, "won": None}
        )
        return chance

    def _go_on(self, moment: Moment, chance: float | None) -> float | None:
        """Takes the row into the seat's open round. Gives the chance, which is certain once that has ended."""
        this, sight = self.rounds[-1], moment.sight
        if chance is None:
            return None
        this["last_seq"] = moment.seq
        for event in moment.events:
            if event["type"] == "round_ended":
                winner, seats = event["winner"], len(event["hands"])
                this["won"] = winner is not None and teams.together(sight.rules, seats, self.seat, winner)
                return 1.0 if this["won"] else 0.0
        return chance if sight.in_play else None

    def analysis(self) -> Analysis:
        sums = sums_of(self.decisions)
        (mean, error), (mean_accuracy, accuracy_error) = given_away(sums), accuracy(sums)
        marked = [decision for decision in (*self.decisions, *self.reflexes) if decision["mark"]]
        return {
            "version": version(),
            "seat": self.seat,
            "given_away": mean,
            "given_away_error": error,
            "accuracy": mean_accuracy,
            "accuracy_error": accuracy_error,
            "sums": sums,
            "luck": self._luck(),
            "rounds": self.rounds,
            "chances": self.chances,
            "decisions": self.decisions,
            "reflexes": self.reflexes,
            "costliest": sorted(marked, key=lambda decision: (-decision["loss"], decision["seq"]))[:3],
            "thinned": self.thinned,
        }

    def _luck(self) -> Luck:
        rounds = [each for each in self.rounds if each["won"] is not None]
        numbers = {each["round"] for each in rounds}
        won, fair = sum(bool(each["won"]) for each in rounds), rounded(fsum(each["fair"] for each in rounds))
        deals = rounded(fsum(each["dealt"] for each in rounds) - fair)
        lost = fsum(each["loss"] for each in (*self.decisions, *self.reflexes) if each["round"] in numbers)
        # Each choice that was judged stands for those that were passed over.
        choices = rounded(lost * self.choice_stride)
        rest = rounded(won - fair - deals + choices)
        return {"rounds": len(rounds), "won": won, "fair": fair, "deals": deals, "choices": choices, "rest": rest}
