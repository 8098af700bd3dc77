"""Tables of three or more.

This is the social golfer problem, for which no fast exact method is known, so it is a search by swaps. In order, it
avoids repeated opponents, shares the short tables, and seats similar scores together. Once some must meet again anyway,
sharing the short tables comes first. Its effort is counted in swaps weighed, not in seconds, so that the same field
always gets the same seating.
"""

from collections.abc import Iterable, Sequence
from random import Random

from matches.tournaments.formats.seating.field import Player, table_sizes

REPEAT = 1e6
SHORT_TABLE = 1e3
SHORT_TABLE_FIRST = 1e8
NEIGHBOURS = 40
SMALL_FIELD = 40
TABU_STEPS = 400
EFFORT = 600_000
NOISE = 1e-6


class Arrangement:
    """Who sits where, with running sums that price a swap in constant time. Players are positions in the field."""

    def __init__(self, players: Sequence[Player], sizes: list[int], short_cost: float) -> None:
        position = {player.id: index for index, player in enumerate(players)}
        lowest = min(player.score for player in players)
        spread = max(player.score for player in players) - lowest or 1
        self.sizes = sizes
        self.short = [size < max(sizes) for size in sizes]
        self.short_cost = short_cost
        self.scores = [(player.score - lowest) / spread for player in players]
        self.shorts = [player.short_tables for player in players]
        self.met = [{position[id]: n for id, n in player.met.items() if id in position} for player in players]
        self.everyone = range(len(players))

        short_seats = sum(size for size in sizes if size < max(sizes))
        due = set(sorted(self.everyone, key=lambda player: (self.shorts[player], -player))[:short_seats])
        order = sorted(self.everyone, key=due.__contains__)
        seats = dict(zip(order, (table for table, size in enumerate(sizes) for _ in range(size)), strict=True))
        self.arrange([seats[player] for player in self.everyone])

    def arrange(self, table_of: list[int]) -> None:
        self.table_of = table_of
        self.sums = [0.0] * len(self.sizes)
        # known[p][t] counts p's past meetings with those now at table t.
        self.known = [[0] * len(self.sizes) for _ in self.everyone]
        for player, table in enumerate(table_of):
            self._count(player, table, 1)

    def _count(self, player: int, table: int, sign: int) -> None:
        self.sums[table] += sign * self.scores[player]
        for other, times in self.met[player].items():
            self.known[other][table] += sign * times

    def repeats(self, player: int) -> int:
        return self.known[player][self.table_of[player]]

    def shares_short_tables(self) -> bool:
        """Whether those at the short tables have had no more of them than anyone else."""
        short = [self.shorts[player] for player in self.everyone if self.short[self.table_of[player]]]
        return sorted(short) == sorted(self.shorts)[: len(short)]

    def best_swap(self, a: int, partners: Iterable[int]) -> tuple[float, int]:
        """The partner for `a` that lowers the cost most, and the change."""
        table_of, known, sums, sizes, scores = self.table_of, self.known, self.sums, self.sizes, self.scores
        here, known_a, met_a = table_of[a], known[a], self.met[a]
        best, partner = float("inf"), a
        for b in partners:
            there = table_of[b]
            if there == here:
                continue
            repeats = known_a[there] - known_a[here] + known[b][here] - known[b][there] - 2 * met_a.get(b, 0)
            shorts = (self.short[there] - self.short[here]) * (self.shorts[a] - self.shorts[b])
            gap = scores[b] - scores[a]
            variance = gap * ((2 * sums[there] - gap) / sizes[there] - (2 * sums[here] + gap) / sizes[here])
            change = repeats * REPEAT + shorts * self.short_cost + variance
            if change < best:
                best, partner = change, b
        return best, partner

    def swap(self, a: int, b: int) -> None:
        for player, table in ((a, self.table_of[b]), (b, self.table_of[a])):
            self._count(player, self.table_of[player], -1)
            self._count(player, table, 1)
            self.table_of[player] = table


def group(players: Sequence[Player], table_size: int, seed: int) -> list[list[Player]]:
    """The tables, for players given best first."""
    arrangement = _search(players, table_size, seed, SHORT_TABLE)
    if any(map(arrangement.repeats, arrangement.everyone)) and not arrangement.shares_short_tables():
        arrangement = _search(players, table_size, seed, SHORT_TABLE_FIRST)
    tables: dict[int, list[Player]] = {}
    for player, table in zip(players, arrangement.table_of, strict=True):
        tables.setdefault(table, []).append(player)
    return list(tables.values())


def _search(players: Sequence[Player], table_size: int, seed: int, short_cost: float) -> Arrangement:
    arrangement = Arrangement(players, table_sizes(len(players), table_size), short_cost)
    if len(arrangement.sizes) > 1 and any(arrangement.met):
        _descend(arrangement)
        _escape(arrangement, Random(seed))
        _descend(arrangement)
    return arrangement


def _descend(arrangement: Arrangement) -> None:
    """Make swaps that help until none does: with neighbours in the standings, or with anyone to end a repeat."""
    effort, improved = 0, True
    while improved and effort < EFFORT:
        improved = False
        for a in arrangement.everyone:
            partners = arrangement.everyone[max(0, a - NEIGHBOURS) : a + NEIGHBOURS]
            change, b = arrangement.best_swap(a, partners)
            if change > -REPEAT / 2 and arrangement.repeats(a) and effort < EFFORT:
                partners = arrangement.everyone
                change, b = arrangement.best_swap(a, partners)
            effort += len(partners)
            if change < -NOISE:
                arrangement.swap(a, b)
                improved = True


def _escape(arrangement: Arrangement, random: Random) -> None:
    """Tabu search: accept swaps that hurt, to get out of a dead end, and keep the best seating seen."""
    count = len(arrangement.everyone)
    cost = lowest = 0.0
    best = list(arrangement.table_of)
    barred: list[dict[int, int]] = [{} for _ in arrangement.everyone]
    effort = 0
    for step in range(min(TABU_STEPS * 5, count * count * 4)):
        movers = [a for a in arrangement.everyone if arrangement.repeats(a)]
        if not movers and count <= SMALL_FIELD and step < TABU_STEPS:
            movers = list(arrangement.everyone)
        if not movers or effort > EFFORT:
            break
        swaps = []
        for a in random.sample(movers, min(len(movers), 8)):
            here, closed = arrangement.table_of[a], barred[a]
            partners = [
                b
                for b, there in enumerate(arrangement.table_of)
                if closed.get(there, 0) <= step >= barred[b].get(here, 0)
            ]
            swaps.append((*arrangement.best_swap(a, partners), a))
            effort += count
        change, b, a = min(swaps)
        if a == b:
            continue
        for player in (a, b):
            barred[player][arrangement.table_of[player]] = step + random.randint(2, 8)
        arrangement.swap(a, b)
        cost += change
        if cost < lowest - NOISE:
            lowest, best = cost, list(arrangement.table_of)
    arrangement.arrange(best)
