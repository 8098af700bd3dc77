"""What seating knows about the players, and what it answers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Seating:
    """Player ids by table, in seat order, and those who sit the round out."""

    tables: tuple[tuple[int, ...], ...]
    byes: tuple[int, ...] = ()


@dataclass
class Player:
    id: int
    score: float = 0
    met: Counter[int] = field(default_factory=Counter)
    seats: list[int] = field(default_factory=list)
    short_tables: int = 0
    byes: int = 0
    missed: int = 0


def field_of(scores: Mapping[int, float], history: Iterable[Seating]) -> list[Player]:
    """The players named in `scores`, in its order, each with what the earlier rounds gave them."""
    players = {id: Player(id, score) for id, score in scores.items()}
    rounds = 0
    for seating in history:
        rounds += 1
        largest = max(map(len, seating.tables), default=0)
        for id in players.keys() & seating.byes:
            players[id].byes += 1
        for table in seating.tables:
            for seat, id in enumerate(table):
                if player := players.get(id):
                    player.met.update(other for other in table if other != id)
                    player.seats.append(seat)
                    player.short_tables += len(table) < largest
    for player in players.values():
        player.missed = rounds - len(player.seats) - player.byes
    return list(players.values())


def table_sizes(players: int, table_size: int) -> list[int]:
    """As few tables as will hold everyone, as even as they can be. Only head-to-head play can leave one over.

    >>> table_sizes(30, 4)
    [4, 4, 4, 4, 4, 4, 3, 3]
    """
    if table_size == 2 or players < 2:
        return [2] * (players // 2)
    tables = -(-players // table_size)
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def bye_candidates(players: Sequence[Player]) -> list[Player]:
    """Who should sit out, first choice first. A bye is worth points, so missing rounds must not attract one."""
    lowest_first = players[::-1]
    return sorted(lowest_first, key=lambda player: (player.byes, player.missed))
