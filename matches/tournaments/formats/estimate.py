"""How long an evening will take. Every figure is scaled from a four-seat match to 500: about 40 minutes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil, log
from typing import Any

from matches.tournaments.formats.seating import table_sizes
from matches.tournaments.formats.standings import KNOCKOUT, RACE, ROUND_ROBIN, SWISS

MATCH_MINUTES = 40
CARD_ROUND_MINUTES = 4
CHANGEOVER_MINUTES = 2
# A round lasts as long as its slowest table, which is the slower the more tables there are.
STRAGGLER = 0.2
SHORTEST_LIMIT = 10
MAX_ROUNDS = 30
MAX_LIMIT = 600


@dataclass(frozen=True)
class Plan:
    players: int
    format: str = SWISS
    table_size: int = 4
    rounds: int = 3
    final_size: int = 0
    advance: int = 1
    round_minutes: int = 0
    target: int = 500
    scoring: str = "collect"
    team_size: int = 1
    # The most rounds of cards in a match, or 0.
    card_rounds: int = 0

    @classmethod
    def of(cls, settings: Mapping[str, Any], rules: Mapping[str, Any]) -> "Plan":
        """Raises KeyError if a number is missing. A tournament and its rules each have their own `rounds`."""
        known = {"card_rounds" if name == "rounds" else name: value for name, value in rules.items()}
        known = {name: value for name, value in {**known, **settings}.items() if value is not None}
        plan = cls(**{name: known[name] for name in cls.__annotations__})
        seats = 2 * plan.team_size if plan.format == ROUND_ROBIN else plan.table_size
        return replace(plan, table_size=seats, final_size=plan.final_size if plan.final_size > 1 else 0)


def match_minutes(seats: int, target: int, scoring: str = "collect") -> float:
    """More hands to collect from make a shorter match. Under zero_sum, totals wander and can take very long."""
    length = (4 / seats) ** 0.7 * target / 500
    if scoring == "penalty":
        length = max(length, 1.35 * target / 500)
    elif scoring == "elimination":
        length = 2 * target / 500
    elif scoring == "zero_sum":
        length = max(length, 3 * (4 / seats * target / 500) ** 1.75)
    return float(max(CARD_ROUND_MINUTES, MATCH_MINUTES * length))


def fields(plan: Plan) -> list[int]:
    """How many play in each round."""
    if (size := plan.team_size) > 1:
        pairs, at_table = max(2, plan.players // size), max(2, plan.table_size // size)
        as_one = replace(plan, players=pairs, table_size=at_table, final_size=plan.final_size // size, team_size=1)
        return [count * size for count in fields(as_one)]
    if plan.format == ROUND_ROBIN:
        return [plan.players] * (plan.players - 1 + plan.players % 2)
    if plan.format == RACE:
        # The first of many to reach the target gets there sooner than the first at one table.
        alone = match_minutes(plan.table_size, plan.target, plan.scoring) / CARD_ROUND_MINUTES
        return [plan.players] * ceil(alone * min(1, plan.table_size / plan.players) ** 0.2)
    if plan.format == KNOCKOUT:
        counts = [plan.players]
        while counts[-1] > plan.table_size:
            sizes = table_sizes(counts[-1], plan.table_size)
            counts.append(counts[-1] - sum(max(1, size - plan.advance) for size in sizes))
        return counts
    return [plan.players] * plan.rounds + ([min(plan.final_size, plan.players)] if plan.final_size else [])


def minutes(plan: Plan) -> int:
    counts = fields(plan)
    playing = sum(_round_minutes(plan, players) * counts.count(players) for players in set(counts))
    return round(playing + CHANGEOVER_MINUTES * (len(counts) - 1))


def _round_minutes(plan: Plan, players: int) -> float:
    final = plan.format == SWISS and players <= plan.final_size
    sizes = [players] if final else table_sizes(players, plan.table_size)
    typical = CARD_ROUND_MINUTES if plan.format == RACE else match_minutes(sizes[0], plan.target, plan.scoring)
    typical = min(typical, plan.card_rounds * CARD_ROUND_MINUTES or typical)
    slowest = typical * (1 + STRAGGLER * log(len(sizes)))
    # After the bell, the round of cards in hand is finished.
    return min(slowest, plan.round_minutes + CARD_ROUND_MINUTES) if plan.round_minutes else slowest


def fit(plan: Plan, available: int) -> Plan | None:
    """The plan with the longest time limit that fits. A Swiss drops rounds sooner than make them too short."""
    for rounds in range(plan.rounds, 0, -1) if plan.format == SWISS else [plan.rounds]:
        longest = min(MAX_LIMIT, ceil(_round_minutes(replace(plan, round_minutes=0), plan.players)))
        for limit in range(max(longest, SHORTEST_LIMIT), SHORTEST_LIMIT - 1, -1):
            if minutes(fitted := replace(plan, rounds=rounds, round_minutes=limit)) <= available:
                return fitted
    return None
