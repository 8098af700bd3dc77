"""The rated queue. A waiting player's calls keep their ticket alive, and are what seats the tables."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.rules import PRESETS
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.ladder.models import Ladder, Rating, Ticket
from matches.ladder.pairing import Waiter, pair
from matches.ladder.services.locks import Lock
from matches.ladder.skill import START, shown
from matches.models import LIVE, Origin
from matches.service import access, lobby

SIZES = (2, 3, 4)
# A ticket that has been silent this long is passed over, but keeps its waiting time until it expires.
SILENCE = timedelta(seconds=6)
EXPIRY = timedelta(minutes=2)


def present() -> QuerySet[Ticket]:
    tickets = Ticket.objects.filter(match=None, heard_at__gte=timezone.now() - SILENCE, user__is_active=True)
    for_bots = Q(ladder__endswith="-bots")
    return tickets.filter(for_bots & Q(user__is_bot=True) | ~for_bots & Q(user__is_bot=False)).order_by("joined_at")


def ticket_of(user: User) -> Ticket | None:
    """The user's ticket, while they wait or have just been seated."""
    of_use = Q(match=None) | Q(match__status__in=LIVE, heard_at__gte=timezone.now() - SILENCE * 2)
    return Ticket.objects.filter(of_use, user=user, heard_at__gte=timezone.now() - EXPIRY).first()


@transaction.atomic
def join(user: User, preset: str, size: int) -> Ticket:
    """Joining again changes the queue, or else nothing. A player who has just been seated gets that ticket back."""
    if not access.may_play_rated(user):
        raise Refused("account_needed", _("Rated matches need an account."), 403)
    Lock.QUEUE.take()
    ladder, now = Ladder.of(preset, user.is_bot), timezone.now()
    ticket = ticket_of(user)
    if ticket is None or (ticket.match_id is None and (ticket.ladder, ticket.size) != (ladder, size)):
        Ticket.objects.filter(Q(user=user) | Q(heard_at__lt=now - EXPIRY)).delete()
        own = Rating.objects.filter(user=user, ladder=ladder, season=None).first()
        rating = own.rating if own else shown(START)
        ticket = Ticket.objects.create(user=user, ladder=ladder, size=size, rating=rating, joined_at=now, heard_at=now)
    return _hear(ticket)


@transaction.atomic
def wait(user: User) -> Ticket | None:
    """Say that the user is still there. Their ticket has a match once they are seated."""
    Lock.QUEUE.take()
    ticket = ticket_of(user)
    return _hear(ticket) if ticket else None


@transaction.atomic
def leave(user: User) -> Ticket | None:
    """Leave the queue. If that is too late, the ticket comes back with its match."""
    Lock.QUEUE.take()
    Ticket.objects.filter(user=user, match=None).delete()
    return ticket_of(user)


@transaction.atomic
def step_away(user: User) -> None:
    """The page is closing, or only reloading: pass the ticket over until it is heard from again."""
    Lock.QUEUE.take()
    Ticket.objects.filter(user=user, match=None).update(heard_at=timezone.now() - SILENCE, called_at=None)


def _hear(ticket: Ticket) -> Ticket:
    if ticket.match_id is None:
        now = timezone.now()
        Ticket.objects.filter(pk=ticket.pk).update(heard_at=now)
        _seat_tables(Ladder(ticket.ladder), ticket.size, now)
        ticket.refresh_from_db()
    return ticket


def _seat_tables(ladder: Ladder, size: int, now: datetime) -> None:
    tickets = present().filter(ladder=ladder, size=size).select_related("user").in_bulk()
    waiters = [Waiter(pk, ticket.rating, (now - ticket.joined_at).total_seconds()) for pk, ticket in tickets.items()]
    called = []
    for table in pair(waiters, size):
        party = [tickets[waiter.user] for waiter in table]
        # A phone that died a second ago still looks present, so each player must answer after being called.
        if all((ticket.called_at or now) <= ticket.heard_at for ticket in party):
            _seat(party, ladder, now)
        else:
            called += [ticket.pk for ticket in party]
    pool = Ticket.objects.filter(ladder=ladder, size=size, match=None)
    pool.filter(pk__in=called, called_at=None).update(called_at=now)
    pool.exclude(pk__in=called).exclude(called_at=None).update(called_at=None)


def _seat(party: list[Ticket], ladder: Ladder, now: datetime) -> None:
    players = [ticket.user for ticket in party]
    # The first seat plays first.
    secrets.SystemRandom().shuffle(players)
    match = lobby.seat_match(
        players, PRESETS[ladder.preset], origin=Origin.QUEUE, rated=True, browser=not ladder.for_bots
    )
    Ticket.objects.filter(user__in=players).update(match=match, heard_at=now)
