"""Who in a queue should sit together. Pure."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

FIRST_REACH = 50
REACH_PER_SECOND = 5


class Waiter(NamedTuple):
    user: int
    rating: int
    waited: float
    # Those whom this player blocks, or is blocked by.
    avoids: frozenset[int] = frozenset()
    partner: int | None = None

    @property
    def reach(self) -> float:
        """The widest spread of ratings that this player's table may have."""
        return FIRST_REACH + REACH_PER_SECOND * self.waited


def pair(waiters: Sequence[Waiter], size: int) -> list[list[Waiter]]:
    """Tables of `size`. Whoever has waited longest chooses first: the closest table that is within their reach."""
    free = sorted(waiters, key=lambda waiter: (waiter.rating, -waiter.waited))
    tables = []
    for chooser in sorted(waiters, key=lambda waiter: -waiter.waited):
        if len(free) < size or chooser not in free:
            continue
        near = _at_peace(chooser, free)
        if len(near) < size:
            continue
        at = near.index(chooser)
        starts = range(max(0, at - size + 1), min(at, len(near) - size) + 1)
        spread, start = min((near[start + size - 1].rating - near[start].rating, start) for start in starts)
        if spread <= chooser.reach:
            tables.append(near[start : start + size])
            for seated in tables[-1]:
                free.remove(seated)
    return tables


def _at_peace(chooser: Waiter, free: list[Waiter]) -> list[Waiter]:
    """`free`, with no block left between any two. Of two who avoid each other, the one nearer the chooser stays."""
    wary = [waiter for waiter in free if waiter.avoids]
    left_out: set[int] = set()
    for waiter in sorted(wary, key=lambda waiter: (waiter != chooser, abs(waiter.rating - chooser.rating))):
        if waiter.user not in left_out:
            left_out |= waiter.avoids
    return [waiter for waiter in free if waiter.user not in left_out]


# Those who must sit together: a pair, or one player.
Party = tuple[Waiter, ...]


def pair_teams(waiters: Sequence[Waiter], team_size: int) -> list[list[list[Waiter]]]:
    """Tables of two teams, chosen as `pair` does. A pair counts as its mean rating, and waits from its second member.

    Whoever names a partner is passed over unless that partner names them. Pairs need teams of two.
    """
    by_user = {waiter.user: waiter for waiter in waiters}
    free: list[Party] = [(waiter,) for waiter in waiters if waiter.partner is None]
    for waiter in waiters:
        other = by_user.get(waiter.partner or 0)
        if other and other.partner == waiter.user and waiter.user < other.user and other.user not in waiter.avoids:
            free.append((waiter, other))
    ratings = {party: fmean(waiter.rating for waiter in party) for party in free}
    tables = []
    for chooser in sorted(free, key=_reach, reverse=True):
        if chooser not in ratings:
            continue
        near = sorted(ratings, key=lambda party: (party != chooser, abs(ratings[party] - ratings[chooser])))
        possible = [table for pairs in range(3) if (table := _fill(near, pairs, 2 * team_size - 2 * pairs))]
        spreads = [
            max(ratings[party] for party in table) - min(ratings[party] for party in table) for table in possible
        ]
        if possible and min(spreads) <= _reach(chooser):
            table = possible[spreads.index(min(spreads))]
            tables.append(_even_teams(table))
            for party in table:
                del ratings[party]
    return tables


def _reach(party: Party) -> float:
    return min(waiter.reach for waiter in party)


def _fill(near: list[Party], pairs: int, singles: int) -> list[Party] | None:
    """The first party, and the next that have no block between them, making that many pairs and single players."""
    wanted, table = {1: singles, 2: pairs}, []
    avoided: set[int] = set()
    for party in near:
        if wanted[len(party)] and avoided.isdisjoint(waiter.user for waiter in party):
            wanted[len(party)] -= 1
            table.append(party)
            avoided.update(*(waiter.avoids for waiter in party))
        if not table:
            break
        if not any(wanted.values()):
            return table
    return None


def _even_teams(table: list[Party]) -> list[list[Waiter]]:
    """Pairs stay together. The others go, best first, to the team that has fewer players, or else less skill."""
    teams: list[list[Waiter]] = [[], []]
    for party in sorted(table, key=lambda party: (-len(party), -party[0].rating)):
        min(teams, key=lambda team: (len(team), sum(waiter.rating for waiter in team))).extend(party)
    return teams
