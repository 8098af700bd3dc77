"""What a member is told on whatever page they are. Few are called at any time, so each query reads them all."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from matches.clubhouse.models import Challenge
from matches.clubhouse.services import challenges
from matches.ladder.services import partners, queue
from matches.models import LIVE, Origin, Seat, Status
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
    return absent.filter(match__created_at__lt=timezone.now() - LATE_AFTER)


def by_user(only: int | None = None) -> dict[int, Calls]:
    whose = Q(user=only) if only else Q()
    calls: defaultdict[int, Calls] = defaultdict(Calls)
    # The full questions take far longer to build than to answer, so a plain one says if there is any point.
    if Challenge.objects.filter(whose, answer="", match__status=Status.OPEN).exists():
        for user, challenge in challenges.pending().filter(whose).values_list("user", "pk"):
            calls[user].challenges.append(challenge)
    for seats in (challenges.just_started(), _late_for_tournaments()):
        for user, match in seats.filter(whose).order_by("match").values_list("user", "match"):
            calls[user].tables.append(match)
    if queue.lately_heard().filter(whose | Q(partner=only) if only else Q()).exists():
        _add_from_queue(calls, only)
    for user, pad, call in telling.called().filter(whose).values_list("user", "pad", "call"):
        calls[user].scorepads.append((pad, call))
    return dict(calls)


def _add_from_queue(calls: defaultdict[int, Calls], only: int | None) -> None:
    expected = Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"), arrived_at=None, leaves_by="")
    tickets = queue.current().filter(Q(user=only) if only else Q(), Q(match=None) | Exists(expected))
    for ticket in tickets.annotate(held=queue.is_held(), state=queue.partner_state()):
        if ticket.match_id:
            calls[ticket.pk].tables.append(ticket.match_id)
        elif ticket.sent_away:
            calls[ticket.pk].retired = ticket.ladder
        else:
            calls[ticket.pk].ticket = InQueue(ticket.ladder, ticket.size, ticket.joined_at, ticket.held, ticket.state)
    asks = partners.invitations().filter(Q(partner=only) if only else Q())
    for user, asker, ladder in asks.values_list("partner", "user", "ladder"):
        calls[user].partners.append((asker, ladder))
