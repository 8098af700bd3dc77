"""What a member is told on whatever page they are."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from matches.clubhouse.services import challenges
from matches.common.built_once import BuiltOnce
from matches.ladder.models import Ticket
from matches.ladder.services import partners, queue
from matches.models import LIVE, Origin, Seat
from matches.scorepads.services import telling
from matches.tournaments.models import Sitting

# A tournament's own pages take a crowd to its tables within this time, so that only stragglers are called.
LATE_AFTER = timedelta(seconds=15)


class InQueue(NamedTuple):
    ladder: str
    size: int
    joined_at: datetime
    # Until they agree to a second rated match, or the first one ends.
    held: bool
    partner_state: str


@dataclass
class Calls:
    challenges: list[int] = field(default_factory=list)
    # The matches that have a seat ready for them.
    tables: list[str] = field(default_factory=list)
    ticket: InQueue | None = None
    # Who asks them to queue as a pair, and for which ladder.
    partners: list[tuple[int, str]] = field(default_factory=list)
    # The ladder that was retired while they queued for it.
    retired: str = ""
    # The scorepads that want something of them or have news: each one's id, and its call.
    scorepads: list[tuple[str, str]] = field(default_factory=list)


def _late_for_tournaments() -> QuerySet[Seat]:
    tables = Q(match__origin=Origin.TOURNAMENT, match__ended_at=None, match__status__in=LIVE)
    may_come = Exists(Sitting.objects.filter(table__match=OuterRef("match"), seat=OuterRef("number"), forfeit=""))
    absent = Seat.objects.filter(tables, may_come, arrived_at=None, leaves_by="")
    return absent.filter(match__created_at__lt=Now() - LATE_AFTER)


def _tickets() -> QuerySet[Ticket]:
    expected = Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"), arrived_at=None, leaves_by="")
    tickets = queue.current().filter(Q(match=None) | Exists(expected))
    return tickets.annotate(held=queue.is_held(), state=queue.partner_state())


def _rows_of(rows: Callable[[], QuerySet[Any]], user: str, *fields: str) -> BuiltOnce[tuple[Any, ...]]:
    return BuiltOnce(lambda users: rows().filter(**{f"{user}__in": users}).values_list(user, *fields))


_CHALLENGES = _rows_of(challenges.pending, "user", "pk")
_JUST_STARTED = _rows_of(lambda: challenges.just_started().order_by("match"), "user", "match")
_LATE = _rows_of(lambda: _late_for_tournaments().order_by("match"), "user", "match")
_TICKETS = _rows_of(_tickets, "user", "match", "sent_away", "ladder", "size", "joined_at", "held", "state")
_INVITATIONS = _rows_of(partners.invitations, "partner", "user", "ladder")
_SCOREPADS = _rows_of(telling.called, "user", "pad", "call")


def by_user(users: Collection[int]) -> dict[int, Calls]:
    """For those of them who are called."""
    calls: defaultdict[int, Calls] = defaultdict(Calls)
    for user, challenge in _CHALLENGES(users):
        calls[user].challenges.append(challenge)
    for user, match in (*_JUST_STARTED(users), *_LATE(users)):
        calls[user].tables.append(match)
    for user, match, sent_away, ladder, *ticket in _TICKETS(users):
        if match:
            calls[user].tables.append(match)
        elif sent_away:
            calls[user].retired = ladder
        else:
            calls[user].ticket = InQueue(ladder, *ticket)
    for user, asker, ladder in _INVITATIONS(users):
        calls[user].partners.append((asker, ladder))
    for user, pad, call in _SCOREPADS(users):
        calls[user].scorepads.append((pad, call))
    return dict(calls)
