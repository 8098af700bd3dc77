"""A series' table: a pure function of the places in its finished tournaments."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

PLAYED, ABSENT, DISQUALIFIED = "played", "absent", "disqualified"


@dataclass(frozen=True)
class Scale:
    """Points for the first places, for every lower one, and how many results count. With a `best` of 0, all do."""

    points: Sequence[Fraction]
    rest: Fraction = Fraction()
    best: int = 0

    def earned(self, place: int) -> Fraction:
        return self.points[place - 1] if place <= len(self.points) else self.rest


@dataclass(frozen=True)
class Result:
    player: int
    tournament: int
    place: int
    kind: str = PLAYED
    points: Fraction = Fraction()
    counted: bool = True


@dataclass(frozen=True)
class Total:
    player: int
    points: Fraction
    results: tuple[Result, ...]
    place: int = 0


def add_up(scale: Scale, results: Iterable[Result]) -> list[Total]:
    """Everyone in order. Equal totals share a place. Give the results oldest first."""
    by_player: dict[int, dict[int, Result]] = defaultdict(dict)
    for result in results:
        # Two entries that were merged count once: a disqualification if either has one, or else the better.
        other = by_player[result.player].get(result.tournament, result)
        by_player[result.player][result.tournament] = min(result, other, key=_precedence)
    totals = [_total(scale, player, list(own.values())) for player, own in by_player.items()]
    totals.sort(key=lambda total: (-total.points, sorted(result.place for result in total.results), total.player))
    places: dict[Fraction, int] = {}
    return [replace(total, place=places.setdefault(total.points, place)) for place, total in enumerate(totals, 1)]


def _precedence(result: Result) -> tuple[int, int]:
    return (DISQUALIFIED, PLAYED, ABSENT).index(result.kind), result.place


def _total(scale: Scale, player: int, results: list[Result]) -> Total:
    scored = [replace(each, points=scale.earned(each.place)) if each.kind == PLAYED else each for each in results]
    best = sorted(scored, key=lambda each: -each.points)[: scale.best or None]
    counted = {each.tournament for each in best}
    marked = tuple(replace(each, counted=each.tournament in counted) for each in scored)
    return Total(player, sum((each.points for each in best), Fraction()), marked)
