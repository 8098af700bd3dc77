"""Head-to-head pairing, as a minimum-weight perfect matching."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import networkx as nx

from matches.tournaments.formats.seating.field import Player, bye_candidates

Pair = tuple[int, int]
Costs = dict[Pair, int]

# Each cost outweighs any sum of those below it. A gap in scores costs at most GAP_STEPS squared.
GAP_STEPS = 1000
BYE_ORDER = 10**9
REPEAT = 10**13
SECOND_BYE = 10**17

SMALLEST_BLOCK = 24
LARGEST_BLOCK = 64
# In a field this small, a careless round can leave later ones with no way to avoid a repeat.
LOOK_AHEAD_FIELD = 12
LOOK_AHEAD_PAIRINGS = 200


def pair(players: Sequence[Player], rounds_after: int) -> tuple[list[list[Player]], list[Player]]:
    """The pairs and the bye, for players given best first."""
    # Everyone is new to half of a block this large, so it has a pairing with no repeat (Dirac's theorem).
    size = min(max(SMALLEST_BLOCK, 2 * max(len(player.met) for player in players) + 2), LARGEST_BLOCK)
    if len(players) <= size + 1:
        return _pair_block(players, rounds_after)
    byes = bye_candidates(players)[: len(players) % 2]
    seated = [player for player in players if not byes or player is not byes[0]]
    starts = range(0, len(seated) - size + 1, size)
    blocks = [seated[start : start + size if start != starts[-1] else None] for start in starts]
    return [table for block in blocks for table in _pair_block(block, 0)[0]], byes


def _pair_block(players: Sequence[Player], rounds_after: int) -> tuple[list[list[Player]], list[Player]]:
    costs = _costs(players)
    chosen = _far_sighted(costs, rounds_after) if rounds_after and len(players) <= LOOK_AHEAD_FIELD else None
    if chosen is None:
        graph: nx.Graph[int] = nx.Graph()
        graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in costs.items())
        chosen = sorted((min(edge), max(edge)) for edge in nx.min_weight_matching(graph))
    bye = len(players)
    return [[players[a], players[b]] for a, b in chosen if b != bye], [players[a] for a, b in chosen if b == bye]


def _costs(players: Sequence[Player]) -> Costs:
    """The cost of each pair of positions. In an odd field, one more position stands for the bye."""
    scores = [player.score for player in players]
    scale = GAP_STEPS / (max(scores) - min(scores) or 1)
    costs = {
        (a, b): players[a].met[players[b].id] * REPEAT + round((scores[a] - scores[b]) * scale) ** 2 + b - a
        for a, b in combinations(range(len(players)), 2)
    }
    if len(players) % 2:
        order = {player.id: index for index, player in enumerate(bye_candidates(players))}
        for a, player in enumerate(players):
            costs[a, len(players)] = player.byes * SECOND_BYE + order[player.id] * BYE_ORDER
    return costs


def _far_sighted(costs: Costs, rounds_after: int) -> list[Pair] | None:
    """The cheapest pairing without a repeat that leaves one for each later round too."""
    positions = sorted({position for edge in costs for position in edge})
    fresh = {edge for edge, cost in costs.items() if cost < REPEAT}
    rounds_after = min(rounds_after, min(sum(position in edge for edge in fresh) for position in positions) - 1)
    ranked = sorted(_pairings(positions, fresh), key=lambda pairs: sum(costs[edge] for edge in pairs))
    for pairs in ranked[:LOOK_AHEAD_PAIRINGS]:
        if _can_last(positions, fresh.difference(pairs), rounds_after, iter(range(LOOK_AHEAD_PAIRINGS * 5))):
            return pairs
    return None


def _can_last(positions: list[int], fresh: set[Pair], rounds: int, budget: Iterator[int]) -> bool:
    return rounds <= 0 or any(
        _can_last(positions, fresh.difference(pairs), rounds - 1, budget)
        for pairs, _ in zip(islice(_pairings(positions, fresh), LOOK_AHEAD_PAIRINGS), budget, strict=False)
    )


def _pairings(positions: list[int], allowed: set[Pair]) -> Iterator[list[Pair]]:
    if not positions:
        yield []
        return
    first, *rest = positions
    for other in rest:
        if (first, other) in allowed:
            for pairs in _pairings([position for position in rest if position != other], allowed):
                yield [(first, other), *pairs]
