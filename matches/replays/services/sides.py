"""Who scores together: each team or, where there are no partners, each player alone."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine import Rules
from engine.house_rules import teams


class Side(NamedTuple):
    number: int
    seats: list[int]
    # Empty for a player alone.
    team: str

    def scorer(self, left: Sequence[int]) -> int:
        """The seat whose total is the side's, since a leaver's stops changing. `left` has the earliest first."""
        return max(self.seats, key=lambda seat: left.index(seat) if seat in left else len(left))


def of(rules: Rules, size: int) -> list[Side]:
    team_of = teams.of_seats(rules, size)
    return [
        Side(
            number,
            [seat for seat in range(size) if team_of[seat] == number],
            _("Team %(team)s") % {"team": "ABCDE"[number]} if rules.team_size > 1 else "",
        )
        for number in sorted(set(team_of))
    ]


def placed(sides: Sequence[Side], left: Collection[int]) -> list[Side]:
    """As they are placed: each leaver apart from their partners."""
    staying = [side._replace(seats=[seat for seat in side.seats if seat not in left]) for side in sides]
    leavers = [side._replace(seats=[seat]) for side in sides for seat in side.seats if seat in left]
    return sorted((side for side in staying + leavers if side.seats), key=lambda side: side.seats)


def together(names: Sequence[str]) -> str:
    """Such as "Ann, Bo and Cy"."""
    *others, last = names
    first = pgettext("between the items of a list", ", ").join(others)
    return pgettext("partners", "%(first)s and %(last)s") % {"first": first, "last": last} if others else last
