"""The rated queue. A waiting player's page or calls keep their ticket alive, and a task seats the tables."""

import secrets
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _

from matches import store
from matches.accounts.models import User
from matches.blocks import services as blocks
from matches.common.errors import Refused
from matches.ladder.models import Rating, Ticket
from matches.ladder.pairing import Waiter, pair
from matches.ladder.skill import START, shown
from matches.models import LIVE, Origin, Seat, Status
from matches.service import access, arrivals, ladders, lobby

SIZES = (2, 3, 4)
# A ticket that has been silent this long is passed over, but keeps its waiting time until it expires.
SILENCE = timedelta(seconds=6)
EXPIRY = timedelta(minutes=2)


def _rated_seats() -> QuerySet[Seat]:
    """At rated matches that are in play, or that wait only for their players to arrive."""
    dealt = Q(match__status__in=LIVE) & ~Q(match__ladder="")
    given_out = Q(match__status=Status.OPEN, match__rated=True, match__origin__in=arrivals.GIVEN_OUT)
    return Seat.objects.filter(dealt | given_out, ~store.resigned(), ended_at=None, leaves_by="", user__is_bot=False)


def is_held() -> Exists:
    """For a query of tickets: whether the player is in a rated match, and has yet to agree to a second."""
    agreed = Func(OuterRef("beside"), F("match"), function="array_position", output_field=IntegerField())
    return Exists(_rated_seats().alias(agreed=agreed).filter(user=OuterRef("user"), agreed__isnull=True))


def _waiting() -> QuerySet[Ticket]:
    return Ticket.objects.filter(match=None, sent_away=False)


def present() -> QuerySet[Ticket]:
    tickets = _waiting().filter(~is_held(), heard_at__gte=Now() - SILENCE, user__is_active=True)
    for_bots = Q(ladder__endswith="-bots")
    return tickets.filter(for_bots & Q(user__is_bot=True) | ~for_bots & Q(user__is_bot=False)).order_by("joined_at")


def listed() -> QuerySet[Ticket]:
    return present().filter(user__appears_offline=False)


def current() -> QuerySet[Ticket]:
    """Tickets whose players wait, have just been seated or sent away, or have yet to reach their table."""
    now = timezone.now()
    awaited = Exists(Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"), arrived_at=None))
    seated = Q(match__status__in=LIVE) & (Q(heard_at__gte=now - SILENCE * 2) | awaited)
    return Ticket.objects.filter(Q(match=None) | seated, heard_at__gte=now - EXPIRY)


def ticket_of(user: User) -> Ticket | None:
    return current().filter(user=user, sent_away=False).first()


@transaction.atomic
def join(user: User, ladder_id: str, size: int) -> Ticket:
    """Joining again changes the queue, or else nothing. A player who has just been seated gets that ticket back."""
    if not access.may_play_rated(user):
        raise Refused("account_needed", _("Rated matches need an account."), 403)
    ladder, now = ladders.named(ladder_id).twin(user.is_bot), timezone.now()
    # While this is held, the ticket is seated at no table.
    Ticket.objects.filter(user=user).select_for_update().exists()
    ticket = ticket_of(user)
    if ticket and (ticket.match_id or (ticket.ladder, ticket.size) == (ladder.id, size)):
        hear([user.pk], now)
        return ticket
    if ladder.is_retired:
        raise Refused("ladder_retired", _("The ladder “%(name)s” is retired.") % {"name": ladder.name}, 409)
    lobby.check_room_for(user)
    own = Rating.objects.filter(user=user, ladder=ladder.id, season=None).first()
    fields = {
        "ladder": ladder.id,
        "size": size,
        "rating": own.rating if own else shown(START),
        "match": None,
        "beside": [],
        "sent_away": False,
    }
    times = {"joined_at": now, "heard_at": now, "called_at": None}
    return Ticket.objects.update_or_create(user=user, defaults=fields | times)[0]


def is_asked(user: User) -> bool:
    return _waiting().filter(is_held(), user=user).exists()


def seat_anyway(user: User) -> None:
    """Agree to be seated beside the rated matches that the user is in now. One that starts later is asked about."""
    playing = list(_rated_seats().filter(user=user).values_list("match", flat=True))
    Ticket.objects.filter(user=user, match=None).update(beside=playing)


def hear(users: Collection[int], at: datetime) -> None:
    """These players were still there at that time."""
    _change(_waiting().filter(user__in=users, heard_at__range=(at - EXPIRY, at)), heard_at=at)


def wait(user: User) -> Ticket | None:
    """Say that the user is still there. Their ticket has a match once they are seated."""
    hear([user.pk], timezone.now())
    return ticket_of(user)


def leave(user: User) -> Ticket | None:
    """Leave the queue. If that is too late, the ticket comes back with its match."""
    Ticket.objects.filter(user=user, match=None).delete()
    return ticket_of(user)


def step_away(user: User) -> None:
    """The page is closing, or only reloading: pass the ticket over until it is heard from again."""
    _waiting().filter(user=user).update(heard_at=timezone.now() - SILENCE, called_at=None)


def seat_tables() -> None:
    """The one place where players are paired. Each table commits by itself, and it is safe to run twice at once."""
    now = timezone.now()
    pools: defaultdict[tuple[str, int], dict[int, Ticket]] = defaultdict(dict)
    for ticket in present().select_related("user"):
        pools[ticket.ladder, ticket.size][ticket.pk] = ticket
    ready, called = [], []
    for (_ladder, size), tickets in pools.items():
        apart = blocks.kept_apart(list(tickets))
        waiters = [
            Waiter(pk, each.rating, (now - each.joined_at).total_seconds(), apart[pk]) for pk, each in tickets.items()
        ]
        for table in pair(waiters, size):
            party = [tickets[waiter.user] for waiter in table]
            called += [ticket.pk for ticket in party]
            # A phone that died a second ago still looks present, so each player must answer after being called.
            if all(ticket.called_at and ticket.called_at <= ticket.heard_at for ticket in party):
                ready.append(party)
    unseated = Ticket.objects.filter(match=None)
    _change(unseated.filter(pk__in=called, called_at=None), called_at=now)
    _change(unseated.exclude(pk__in=called).exclude(called_at=None), called_at=None)
    for party in ready:
        _seat(party)


@transaction.atomic
def _change(tickets: QuerySet[Ticket], **values: datetime | None) -> None:
    """Skips a ticket that is being seated or replaced, so that two changes to a crowd can't deadlock."""
    Ticket.objects.filter(pk__in=tickets.select_for_update(skip_locked=True).values("pk")).update(**values)


@transaction.atomic
def _seat(party: list[Ticket]) -> None:
    """Unless one of them has left, changed queue or been seated since they were paired."""
    ladder, players = ladders.named(party[0].ladder), [ticket.user for ticket in party]
    tickets = Ticket.objects.filter(user__in=players)
    unchanged = tickets.filter(~is_held(), match=None, ladder=ladder.id, size=len(party), called_at__lte=F("heard_at"))
    if len(unchanged.select_for_update(skip_locked=True)) < len(party):
        return
    if ladder.is_retired:  # They joined just as it was.
        unchanged.update(sent_away=True)
        return
    # The first seat plays first.
    secrets.SystemRandom().shuffle(players)
    match = lobby.seat_match(players, ladder.rules, origin=Origin.QUEUE, rated=True, browser=not ladder.for_bots)
    tickets.update(match=match, heard_at=timezone.now())
