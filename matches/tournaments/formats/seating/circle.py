"""Round robin: everyone meets everyone once."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import networkx as nx

from matches.tournaments.formats.seating.field import Player

LARGEST_MATCHING = 64


def next_pairs(players: Sequence[Player]) -> list[list[Player]]:
    """Pairs who have yet to meet, for players given in a fixed order. Empty once all have met."""
    best: list[list[Player]] = []
    for pairs in _circle(players):
        best = max(best, [[a, b] for a, b in pairs if b.id not in a.met], key=len)
        if len(best) == len(players) // 2:
            return best
    return _catch_up(players) if len(players) <= LARGEST_MATCHING else best


def _circle(players: Sequence[Player]) -> Iterator[list[tuple[Player, Player]]]:
    """The rounds of the circle method: the ring turns, and one player (or the bye) stays in its middle."""
    ring = len(players) - 1 + len(players) % 2
    for turn in range(ring):
        pairs = [(players[(turn + step) % ring], players[(turn - step) % ring]) for step in range(1, ring // 2 + 1)]
        yield pairs + [(players[turn], middle) for middle in players[ring:]]


def _catch_up(players: Sequence[Player]) -> list[list[Player]]:
    """A late entry, a withdrawal or a swap has broken the circle. Those with most left to play are seated first."""
    unmet = [(a, b) for a, b in combinations(range(len(players)), 2) if players[b].id not in players[a].met]
    graph: nx.Graph[int] = nx.Graph(unmet)
    for a, b in unmet:
        graph[a][b]["weight"] = len(graph[a]) ** 2 + len(graph[b]) ** 2
    pairs = sorted(map(sorted, nx.max_weight_matching(graph, maxcardinality=True)))
    return [[players[a], players[b]] for a, b in pairs]
