"""The order of seats at one table."""

from collections.abc import Sequence

import networkx as nx

from matches.tournaments.formats.seating.field import Player


def seat_order(players: Sequence[Player]) -> tuple[int, ...]:
    """Give each player a seat that they have had least, and failing that, not the one that they had last."""
    size = len(players)
    if not any(player.seats for player in players):
        return tuple(player.id for player in players)
    graph: nx.Graph[int] = nx.Graph()
    for index, player in enumerate(players):
        for seat in range(size):
            cost = player.seats.count(seat) * (size + 1) + (player.seats[-1:] == [seat])
            graph.add_edge(seat, size + index, weight=cost)
    return tuple(players[index - size].id for _, index in sorted(map(sorted, nx.min_weight_matching(graph))))
