"""What a round's points are worth to a team, near the end of a match."""

from typing import Final

import numpy as np

from engine.bots.house_sense import turn_order
from engine.house_rules import teams
from engine.rules import Rules
from engine.sim.table import Array
from engine.views import View

# About what one round moves a total by, for each seat that loses it.
ROUND_POINTS: Final = 40
# The end is near when a total is within this many such rounds of the target.
NEAR: Final = 2


def points_matter(rules: Rules, view: View) -> bool:
    """Whether to play for the match, and not just to go out first."""
    totals = [view["totals"][seat] for seat in turn_order(view, 0)]
    if view["phase"] == "closing":
        return True
    if _rounds_after_this(rules, view) == 0:
        return len(set(totals)) > 1
    return rules.target - max(map(abs, totals)) <= NEAR * _round_points(rules, view)


def match_chances(rules: Rules, view: View, points: Array) -> Array:
    """The seat's chance of first place after each rollout, in thousandths. It is rough unless the match is over."""
    team_of, seat = teams.of_seats(rules, len(view["counts"])), view["seat"] or 0
    rivals = {team_of[each]: each for each in turn_order(view, seat) if team_of[each] != team_of[seat]}
    totals = (points + np.array(view["totals"]))[..., [seat, *rivals.values()]]
    # The total that ends the match by reaching the target. Under elimination it is the second best.
    ending = -np.sort(totals)[..., -2] if rules.scoring == "elimination" else np.abs(totals).max(axis=-1)
    to_go = np.minimum((rules.target - ending) / _round_points(rules, view), _rounds_after_this(rules, view))
    swing = np.where(to_go > 0, 1.5 * _round_points(rules, view) * np.sqrt(np.maximum(to_go, 0) + 0.5), 0.01)
    odds = np.ones(to_go.shape)
    for rival in range(1, 1 + len(rivals)):
        behind = (totals[..., rival] - totals[..., 0]) / swing
        # Close to e to the twice `behind`, by arithmetic that is the same on every machine.
        root = behind + np.sqrt(behind * behind + 1)
        odds += root * root * _stays_in(rules, totals[..., rival], totals)
    return np.asarray(np.rint(1000 / odds * _stays_in(rules, totals[..., 0], totals)), np.int64)


def _stays_in(rules: Rules, total: Array, totals: Array) -> Array:
    return np.asarray((rules.scoring != "elimination") | (total > -rules.target) | (total == totals.max(axis=-1)))


def _round_points(rules: Rules, view: View) -> int:
    losers = len(turn_order(view, 0)) - rules.team_size if rules.scoring in ("collect", "zero_sum") else rules.team_size
    return ROUND_POINTS * max(1, losers)


def _rounds_after_this(rules: Rules, view: View) -> float:
    return 0 if view["bell"] else max(0, rules.rounds - view["round"]) if rules.rounds else float("inf")
