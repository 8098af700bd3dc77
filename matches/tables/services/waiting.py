"""An open table as one visitor sees it."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.rules import read_rules
from matches.built_in_bots import BOT_NAMES
from matches.models import Match, Seat, Status
from matches.service import access, arranging, eligibility, ladders, lobby, seating


class Team(NamedTuple):
    name: str
    places: list[tuple[int, Seat | None]]
    is_own: bool


def order_of(seats: Iterable[Seat]) -> str:
    """Differs once anyone has come, gone or moved."""
    return " ".join(f"{seat.number}:{seat.pk}" for seat in seats)


@dataclass(frozen=True)
class WaitingRoom:
    match: Match
    seats: list[Seat]
    seat: Seat | None
    removed: bool
    welcome: bool
    # The key that the visitor came with, which each of the page's requests passes on.
    key: str

    bots = tuple(BOT_NAMES.items())

    @classmethod
    def of(cls, match: Match, user: access.Visitor, key: str) -> "WaitingRoom":
        seats = list(match.seats.select_related("user"))
        own = next((seat for seat in seats if user.pk and seat.user_id == user.pk), None)
        return cls(
            match, seats, own, user.pk in match.removed, own is not None or access.may_join(user, match, key), key
        )

    @property
    def title(self) -> str:
        if self.match.host is None:
            return str(self.match.get_origin_display())
        return _("%(name)s's table") % {"name": self.match.host.name}

    @property
    def takes_guests(self) -> bool:
        return settings.UNO_GUESTS

    @property
    def query(self) -> str:
        return f"?{urlencode({'invite': self.key})}" if self.key else ""

    @property
    def vacant(self) -> int:
        return self.match.size - len(self.seats)

    @property
    def arranging(self) -> bool:
        """Whether the table still waits for players, or for its host."""
        return self.vacant > 0 or self.match.on_hold

    @cached_property
    def teams(self) -> list[Team]:
        """Empty if everyone plays alone."""
        rules = read_rules(self.match.rules)
        places = seating.by_team(rules, self.match.size, self.seats) if rules.team_size > 1 else []
        own = self.seat.number % len(places) if self.seat and places else None
        return [Team(_("Team %(team)s") % {"team": "ABCDE"[n]}, each, n == own) for n, each in enumerate(places)]

    @property
    def order(self) -> str:
        return order_of(self.seats)

    @property
    def terms(self) -> str:
        return lobby.terms_of(self.match)

    @property
    def may_change_rules(self) -> bool:
        return self.hosting and not arranging.why_rules_are_fixed(self.match)

    @property
    def count(self) -> str:
        return _("%(taken)d of %(size)d seats taken") % {"taken": len(self.seats), "size": self.match.size}

    @property
    def hosting(self) -> bool:
        return self.seat is not None and self.seat.user_id == self.match.host_id

    @property
    def joinable(self) -> bool:
        return self.match.status == Status.OPEN and self.vacant > 0 and self.welcome and not (self.seat or self.removed)

    @property
    def invitation(self) -> str:
        if self.seat is None or not self.vacant:
            return ""
        return f"{self.match.get_absolute_url()}?invite={self.match.invite_key}"

    @property
    def wants_entropy(self) -> bool:
        return self.seat is not None and not self.seat.entropy

    @property
    def ladder(self) -> ladders.Ladder | None:
        return ladders.for_rules(read_rules(self.match.rules))

    @property
    def unrated(self) -> list[str]:
        if not self.match.rated:
            return []
        users, bots = [s.user for s in self.seats if s.user], [s.bot for s in self.seats if s.bot]
        return eligibility.why_unrated(read_rules(self.match.rules), users, bots)

    @property
    def seats_url(self) -> str:
        query = {"role": self.role} | ({"invite": self.key} if self.key else {})
        return reverse("tables:seats", args=[self.match.id], query=query)

    @property
    def chat_url(self) -> str:
        return reverse("tables:chat", args=[self.match.id]) + self.query

    @property
    def role(self) -> str:
        """Changes when more than the list of seats has to be drawn again."""
        facts = (bool(self.seat), self.joinable, self.match.host_id, self.match.public, self.terms)
        return str(zlib.crc32(repr(facts).encode()))
