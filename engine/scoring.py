"""A round's points, who is eliminated, when a match ends, and its places. None of it needs cards in play.

>>> rules = Rules(team_size=2, rounds=1)
>>> score = after_round(rules, Score((0, 0, 0, 0)), winner=0, held=[0, 29, 50, 3])
>>> score.totals, ending(rules, score), places(rules, score)
((32, 0, 32, 0), 'rounds', [1, 2, 1, 2])
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.cards import Card, value
from engine.events import EndReason
from engine.house_rules import teams
from engine.rules import Rules
from engine.state import State


class Score(NamedTuple):
    """How a match stands between rounds."""

    totals: tuple[int, ...]
    left: tuple[int, ...] = ()  # the earliest first
    eliminated: tuple[tuple[int, ...], ...] = ()  # those who went out together, the earliest first
    rounds: int = 0  # that were scored, which a blocked one is not

    @property
    def staying(self) -> list[int]:
        out = sum(self.eliminated, self.left)
        return [seat for seat in range(len(self.totals)) if seat not in out]


def score_of(state: State) -> Score:
    ended = state.round - (state.points is None)
    return Score(state.totals, state.left, state.eliminated, ended - state.unscored)


def hand_points(cards: Iterable[Card]) -> int:
    return sum(map(value, cards))


def round_points(rules: Rules, score: Score, winner: int | None, held: Sequence[int]) -> list[int]:
    """What each seat gains, given the points `held` in each hand. With no winner the round is blocked."""
    points = [0] * len(score.totals)
    if winner is None:
        return points
    team_of, staying = teams.of_seats(rules, len(points)), score.staying
    lost = [0] * len(points)
    for seat in staying:
        if team_of[seat] != team_of[winner]:
            lost[team_of[seat]] += held[seat]
    for seat in staying:
        if team_of[seat] == team_of[winner]:
            points[seat] = sum(lost) if rules.scoring in ("collect", "zero_sum") else 0
        elif rules.scoring != "collect":
            points[seat] = -lost[team_of[seat]]
    return points


def after_round(rules: Rules, score: Score, winner: int | None, held: Sequence[int]) -> Score:
    points = round_points(rules, score, winner, held)
    totals = tuple(total + gained for total, gained in zip(score.totals, points, strict=True))
    score = score._replace(totals=totals, rounds=score.rounds + (winner is not None))
    out = to_eliminate(rules, score)
    return score._replace(eliminated=(*score.eliminated, tuple(out))) if out else score


def to_eliminate(rules: Rules, score: Score) -> list[int]:
    """The seats that these totals put out. The lead is spared, so that somebody is always left."""
    if rules.scoring != "elimination":
        return []
    lead = max(score.totals[seat] for seat in score.staying)
    return [seat for seat in score.staying if score.totals[seat] <= -rules.target and score.totals[seat] < lead]


def teams_staying(rules: Rules, score: Score) -> dict[int, int]:
    """The total of each team that has anybody in play."""
    team_of = teams.of_seats(rules, len(score.totals))
    return {team_of[seat]: score.totals[seat] for seat in score.staying}


def ending(rules: Rules, score: Score) -> EndReason | None:
    """Why the match is over once a round has ended, or None if it goes on, as it does while the lead is shared."""
    totals = list(teams_staying(rules, score).values())
    if len(totals) == 1:
        return "elimination" if score.eliminated else "last_seat"
    if totals.count(max(totals)) > 1:
        return None
    high = rules.scoring in ("collect", "zero_sum") and max(totals) >= rules.target
    low = rules.scoring in ("penalty", "zero_sum") and min(totals) <= -rules.target
    if high or low:
        return "target"
    return "rounds" if 0 < rules.rounds <= score.rounds else None


def places(rules: Rules, score: Score) -> list[int]:
    """Teams rank by how long they lasted, then by total, and equals share. Leavers come last, the earliest lowest."""
    team_of = teams.of_seats(rules, len(score.totals))
    groups = (*score.eliminated, score.staying)
    merits = {team_of[seat]: (lasted, score.totals[seat]) for lasted, group in enumerate(groups) for seat in group}
    return [
        len(merits) + len(score.left) - score.left.index(seat)
        if seat in score.left
        else 1 + sum(merit > merits[team] for merit in merits.values())
        for seat, team in enumerate(team_of)
    ]


def next_dealer(score: Score, dealer: int) -> int:
    """The next seat clockwise that is still in."""
    return min(score.staying, key=lambda seat: (seat - dealer - 1) % len(score.totals))
