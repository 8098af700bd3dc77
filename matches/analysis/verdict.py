"""How much of a side's result its choices explain. All figures are in rounds won."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, Literal, NamedTuple

from engine.analysis.shapes import Luck

# A result this near an even share needs no explaining, unless that is half of the share itself.
EVEN: Final = 0.5
PARTLY, MOSTLY = 0.2, 0.5

Answer = Literal["points", "even", "good_luck", "bad_luck", "both", "play"]


class Verdict(NamedTuple):
    answer: Answer
    deals: float
    gave: float
    others_gave: float


def of(seat: int, luck: Sequence[Luck], sides: Sequence[Sequence[int]], places: Sequence[int] | None) -> Verdict:
    """What a side gives away is shared among the others, so each gains the mean of what its opponents gave.

    `places` are given if the score decided them.
    """
    own = next(side for side in sides if seat in side)
    others = [side for side in sides if side is not own]
    gave = sum(luck[each]["choices"] for each in own)
    others_gave = fmean(sum(luck[each]["choices"] for each in side) for side in others)
    if places and _points_decided(seat, [side[0] for side in others], luck, places):
        answer: Answer = "points"
    else:
        answer = _of_rounds(luck[seat], others_gave - gave)
    return Verdict(answer, sum(luck[each]["deals"] for each in own), gave, others_gave)


def _points_decided(seat: int, rivals: Sequence[int], luck: Sequence[Luck], places: Sequence[int]) -> bool:
    """The seat won the match with no more rounds than a loser, or lost it with no fewer than the winner."""
    pairs = [(seat, rival) if places[seat] == 1 else (rival, seat) for rival in rivals]
    return any(
        places[winner] == 1 < places[loser] and luck[winner]["won"] <= luck[loser]["won"] for winner, loser in pairs
    )


def _of_rounds(own: Luck, gained_by_play: float) -> Answer:
    surplus = own["won"] - own["fair"]
    if abs(surplus) < min(EVEN, own["fair"] / 2):
        return "even"
    if (explained := gained_by_play / surplus) >= PARTLY:
        return "play" if explained >= MOSTLY else "both"
    return "good_luck" if surplus > 0 else "bad_luck"
