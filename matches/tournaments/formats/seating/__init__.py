"""Who sits where. Pure code: the same scores and history always give the same seating."""

from collections.abc import Iterable, Mapping, Sequence

from matches.tournaments.formats.seating.chairs import seat_order
from matches.tournaments.formats.seating.circle import next_pairs
from matches.tournaments.formats.seating.field import Seating, field_of, table_sizes
from matches.tournaments.formats.seating.groups import group
from matches.tournaments.formats.seating.pairs import pair

__all__ = ["Seating", "knockout", "round_robin", "swiss", "table_sizes"]


def swiss(scores: Mapping[int, float], history: Sequence[Seating], table_size: int, rounds_after: int = 0) -> Seating:
    """Seat similar scores together, for a Swiss round or a race. Equal scores keep the order of `scores`.

    >>> swiss({1: 0, 2: 3, 3: 0, 4: 3}, [], 2).tables
    ((2, 4), (1, 3))
    """
    if len(scores) < 2:
        raise ValueError("A round needs at least two players.")
    players = sorted(field_of(scores, history), key=lambda player: -player.score)
    tables, byes = pair(players, rounds_after) if table_size == 2 else (group(players, table_size, len(history)), [])
    return Seating(tuple(map(seat_order, tables)), tuple(player.id for player in byes))


def knockout(survivors: Iterable[int], history: Sequence[Seating], table_size: int) -> Seating:
    """Seat the survivors in bracket order, parting those who came through the same table."""
    return swiss(dict.fromkeys(survivors, 0), history, table_size)


def round_robin(ids: Iterable[int], history: Sequence[Seating]) -> Seating:
    """The next round of two-seat tables. It has no tables once everyone has met."""
    players = field_of(dict.fromkeys(ids, 0), history)
    tables = tuple(map(seat_order, next_pairs(players)))
    seated = {id for table in tables for id in table}
    return Seating(tables, tuple(player.id for player in players if player.id not in seated))
