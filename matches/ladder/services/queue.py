"""The rated queue. A waiting player's page or calls keep their ticket alive, and a task seats the tables."""

import secrets
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Value, When
from django.db.models.expressions import RawSQL
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.house_rules import teams
from matches import store
from matches.accounts.models import User
from matches.blocks import services as blocks
from matches.common import limits
from matches.common.built_once import BuiltOnce
from matches.common.errors import Refused
from matches.ladder.models import Rating, Ticket
from matches.ladder.pairing import Waiter, pair, pair_teams
from matches.ladder.services import anchoring, locks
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
    return Seat.objects.filter(dealt | given_out, store.still_playing(), ended_at=None, user__is_bot=False)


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
    """Without those who still wait for their partner."""
    return present().filter(Q(partner=None) | _named_back(_waiting()), user__appears_offline=False)


def _named_back(tickets: QuerySet[Ticket]) -> Exists:
    return Exists(tickets.filter(user=OuterRef("partner"), partner=OuterRef("user"), ladder=OuterRef("ladder")))


def partner_state() -> Case:
    """For a query of tickets: `asked`, `joined`, `away` or `declined`, or empty for one that names no partner."""
    return Case(
        When(partner=None, then=Value("")),
        When(declined=True, then=Value("declined")),
        When(Q(match__isnull=False) | _named_back(present()), then=Value("joined")),
        When(_named_back(_waiting().filter(heard_at__gte=Now() - EXPIRY)), then=Value("away")),
        default=Value("asked"),
    )


def partner_state_of(ticket: Ticket) -> str:
    return Ticket.objects.filter(pk=ticket.pk).values_list(partner_state(), flat=True).first() or ""


def current() -> QuerySet[Ticket]:
    """Tickets whose players wait, have just been seated or sent away, or have yet to reach their table."""
    awaited = Exists(Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"), arrived_at=None))
    seated = Q(match__status__in=LIVE) & (Q(heard_at__gte=Now() - SILENCE * 2) | awaited)
    return Ticket.objects.filter(Q(match=None) | seated, heard_at__gte=Now() - EXPIRY)


def standing(users: RawSQL) -> QuerySet[Ticket]:
    """For a `BuiltOnce`: these users' tickets, but for those that were sent away."""
    return current().filter(user__in=users, sent_away=False)


tickets_of = BuiltOnce(standing)
_held = BuiltOnce(lambda users: _waiting().filter(is_held(), user__in=users).values_list("pk"))


def ticket_of(user: User) -> Ticket | None:
    ticket = next(iter(tickets_of([user.pk])), None)
    if ticket:
        ticket.user = user
    return ticket


@transaction.atomic
def join(user: User, ladder_id: str, size: int | None, partner: User | None = None) -> Ticket:
    """Joining again changes the queue, or else nothing. A player who has just been seated gets that ticket back.

    With no `size` the table is the ladder's smallest. Naming a `partner` asks them, or agrees if they have asked.
    """
    if not access.may_play_rated(user):
        raise Refused("account_needed", _("Rated matches need an account."), 403)
    ladder, now = ladders.named(ladder_id).twin(user.is_bot), timezone.now()
    size = size or ladder.rules.fewest_seats
    _hold(user, partner)
    ticket = ticket_of(user)
    if ticket and (ticket.match_id or (ticket.ladder, ticket.size, ticket.partner) == (ladder.id, size, partner)):
        hear([user.pk], now)
        return ticket
    if ladder.is_retired:
        raise Refused("ladder_retired", _("The ladder “%(name)s” is retired.") % {"name": ladder.name}, 409)
    _check_size(ladder, size)
    if partner:
        _check_partner(user, partner, ladder)
    lobby.check_room_for(user)
    _part_from_partner(user)
    if partner:
        _waiting().filter(user=partner, partner=user, ladder=ladder.id).update(declined=False)
    own = Rating.objects.filter(user=user, ladder=ladder.id, season=None).first()
    fields = {
        "ladder": ladder.id,
        "size": size,
        "rating": own.rating if own else shown(START),
        "match": None,
        "beside": [],
        "sent_away": False,
        "partner": partner,
        "declined": False,
    }
    times = {"joined_at": now, "heard_at": now, "called_at": None}
    return Ticket.objects.update_or_create(user=user, defaults=fields | times)[0]


def _hold(user: User, asked: User | None = None) -> None:
    """Keeps the user's ticket from being seated.

    Each of a pair writes to the other's ticket, which may not exist yet to be locked in order. So pairs take turns.
    """
    locks.take_for_queuer(user.pk)
    own = Ticket.objects.filter(user=user)
    if asked or own.exclude(partner=None).exists():
        locks.Lock.PAIRS.take()
    list(own.select_for_update().values("pk"))


def _check_size(ladder: ladders.Ladder, size: int) -> None:
    seats = ladder.rules.fewest_seats
    if ladder.rules.team_size > 1 and size != seats:
        raise Refused("invalid", _("This ladder's queue seats two teams: %(seats)d players.") % {"seats": seats}, 400)
    if ladder.rules.team_size == 1 and size not in SIZES:
        raise Refused("invalid", _("Choose the rules, and a table of 2 to 4 players."), 400)


def _check_partner(user: User, partner: User, ladder: ladders.Ladder) -> None:
    if ladder.rules.team_size != 2:
        raise Refused("invalid", _("Only a ladder with teams of two takes a pair."), 400)
    if partner == user:
        raise Refused("invalid", _("Choose someone else as your partner."), 400)
    if partner.is_bot != user.is_bot:
        raise Refused("invalid", _("Bot accounts are rated only against each other."), 400)
    blocks.check_may_meet(user, [partner.pk])
    limits.spend("challenge", user.pk)


def _part_from_partner(user: User) -> None:
    """The other keeps a ticket, but is seated with nobody else until they say so."""
    if Ticket.objects.filter(partner=user).exists():
        own = _waiting().filter(user=user)
        _waiting().filter(_named_back(own), partner=user).update(declined=True)


def is_asked(user: User) -> bool:
    return bool(_held([user.pk]))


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


@transaction.atomic
def leave(user: User) -> Ticket | None:
    """Leave the queue. If that is too late, the ticket comes back with its match."""
    _hold(user)
    _part_from_partner(user)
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
    for (ladder, size), tickets in pools.items():
        apart = blocks.kept_apart(list(tickets))
        waiters = [
            Waiter(pk, each.rating, (now - each.joined_at).total_seconds(), apart[pk], each.partner_id)
            for pk, each in tickets.items()
            if not each.declined
        ]
        if blocked := [waiter.user for waiter in waiters if waiter.partner in waiter.avoids]:
            _change(_waiting().filter(pk__in=blocked), declined=True)
        tables = _seatings(waiters, ladder, size)
        paired = {waiter.user for table in tables for waiter in table}
        for table in tables + anchoring.left_over([each for each in waiters if each.user not in paired], ladder):
            party = [tickets[waiter.user] for waiter in table]
            called += [ticket.pk for ticket in party]
            # A phone that died a second ago still looks present, so each player must answer after being called.
            if all(ticket.called_at and ticket.called_at <= ticket.heard_at for ticket in party):
                ready.append(party)
    unseated = Ticket.objects.filter(match=None)
    _change(unseated.filter(pk__in=called, called_at=None), called_at=now)
    _change(unseated.exclude(pk__in=called).exclude(called_at=None), called_at=None)
    # The longest wait first, since the anchors may not have room for all.
    for party in sorted(ready, key=lambda party: party[0].joined_at):
        _seat(party)


def _seatings(waiters: list[Waiter], ladder_id: str, size: int) -> list[list[Waiter]]:
    """Tables in the order of their seats, which is drawn by lot, since the first seat plays first."""
    if len(waiters) < size:
        return []
    team_size, lot = ladders.named(ladder_id).rules.team_size, secrets.SystemRandom()
    if team_size == 1:
        return [lot.sample(table, size) for table in pair(waiters, size)]
    return [
        teams.seating([lot.sample(team, team_size) for team in lot.sample(table, len(table))])
        for table in pair_teams(waiters, team_size)
    ]


@transaction.atomic
def _change(tickets: QuerySet[Ticket], **values: datetime | bool | None) -> None:
    """Skips a ticket that is being seated or replaced, so that two changes to a crowd can't deadlock."""
    Ticket.objects.filter(pk__in=tickets.select_for_update(skip_locked=True).values("pk")).update(**values)


@transaction.atomic
def _seat(party: list[Ticket]) -> None:
    """Unless one of them has left, changed queue or partner, or been seated since they were paired.

    The anchors fill a table that the party doesn't.
    """
    ladder, size, users = ladders.named(party[0].ladder), party[0].size, [ticket.user for ticket in party]
    if len(party) < size and not anchoring.has_room_for(users):
        return
    tickets = Ticket.objects.filter(user__in=users)
    unchanged = tickets.filter(~is_held(), match=None, ladder=ladder.id, size=size, called_at__lte=F("heard_at"))
    partners = dict(unchanged.filter(declined=False).select_for_update(skip_locked=True).values_list("user", "partner"))
    if partners != {ticket.pk: ticket.partner_id for ticket in party}:
        return
    if ladder.is_retired:  # They joined just as it was.
        unchanged.update(sent_away=True)
        return
    players = anchoring.fill_table(party, ladder) if len(party) < size else users
    match = lobby.seat_match(players, ladder.rules, origin=Origin.QUEUE, rated=True, browser=not ladder.for_bots)
    tickets.update(match=match, heard_at=timezone.now())
