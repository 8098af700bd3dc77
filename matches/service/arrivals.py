"""Seats that a tournament or the queue gave out: the first deal waits until their people have come.

A program is never waited for, as it may look for its match only among those that are running. The queue's wait ends by
the sweep. A tournament ends its own, since it also forfeits whoever didn't come.

Whoever changes a match here holds its row lock.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from matches.accounts.models import Token, User
from matches.accounts.services.tokens import USE_PRECISION
from matches.common import doorbell, server_time
from matches.models import Match, Origin, Pulse, Seat, Stake, Status
from matches.service import dealing, play

GIVEN_OUT = (Origin.QUEUE, Origin.TOURNAMENT)
QUEUE_WAIT_MS = 20_000
# For someone who has arrived, and whose randomness should be just behind them.
GRACE_MS = 10_000
# A token that has lain unused for longer says nothing of how its owner plays today.
TOKEN_IN_USE = timedelta(days=1)
# `is_missed`, for a query of seats.
MISSED = Q(awaited=True, arrived_at=None, leaves_by="")
RANDOMNESS_FIELDS = ["entropy", "awaits_entropy", "arrived_at"]


def is_missed(seat: Seat) -> bool:
    return seat.awaited and seat.arrived_at is None and not seat.leaves_by


def may_be_programs() -> QuerySet[User]:
    return User.objects.filter(Q(is_bot=True) | Exists(Token.objects.filter(user=OuterRef("pk"))))


def await_people(seats: Sequence[Seat]) -> None:
    """Mark those of these unsaved seats that are not a program's: a bot account's, or one last seen with a token."""
    used = Token.objects.filter(user=OuterRef("pk"), used_at__gt=timezone.now() - TOKEN_IN_USE)
    last_seen_by_token = Exists(used.filter(used_at__gt=OuterRef("last_login") - USE_PRECISION))
    seated = may_be_programs().filter(pk__in=[seat.user_id for seat in seats])
    programs = set(seated.filter(Q(is_bot=True) | Q(last_login=None) | last_seen_by_token).values_list("pk", flat=True))
    for seat in seats:
        if seat.user_id and seat.user_id not in programs:
            seat.awaited = seat.awaits_entropy = True


def move_on(match: Match, seats: list[Seat]) -> None:
    """Deal if nobody is waited for any longer, or else tell the sweep when to."""
    due = _deal_at(match, [seat for seat in seats if not seat.leaves_by])
    if due is not None and due <= server_time.now():
        dealing.deal(match, seats)
    elif due != match.due_at:
        match.due_at = due
        match.save(update_fields=["due_at"])


class Randomness(NamedTuple):
    match_id: str
    user_id: int
    entropy: str


@transaction.atomic
def add_randomness(sent: Sequence[Randomness]) -> list[bool]:
    """For many seats at once, leaving the deals to the sweep. False for one whose match is busy: send it again."""
    waiting = Match.objects.filter(id__in={each.match_id for each in sent}, status=Status.OPEN, origin__in=GIVEN_OUT)
    locked = waiting.select_for_update(no_key=True, skip_locked=True).prefetch_related("seats").in_bulk()
    busy = set(waiting.exclude(id__in=locked).values_list("id", flat=True))
    first = {(each.match_id, each.user_id): each.entropy for each in reversed(sent)}
    changed = []
    for match in locked.values():
        seats = match.seats.all()
        for seat in seats:
            if (entropy := first.get((match.id, seat.user_id or 0))) is not None:
                take_randomness(seat, entropy)
                changed.append(seat)
        due = _deal_at(match, [seat for seat in seats if not seat.leaves_by])
        match.due_at = None if due is None else max(due, server_time.now())
    # An upsert is much cheaper to build than `bulk_update`.
    Seat.objects.bulk_create(changed, update_conflicts=True, unique_fields=["pk"], update_fields=RANDOMNESS_FIELDS)
    Match.objects.bulk_update(locked.values(), ["due_at"])
    return [each.match_id not in busy for each in sent]


def take_randomness(seat: Seat, entropy: str) -> None:
    """The first that a seat sends stands."""
    seat.entropy, seat.awaits_entropy = seat.entropy or entropy, False
    seat.arrived_at = seat.arrived_at or timezone.now()


def _deal_at(match: Match, staying: list[Seat]) -> int | None:
    if len(staying) < 2:
        return 0
    if match.on_hold:
        return None
    if any(map(is_missed, staying)):
        return _ms(match.wait_ends_at) if match.wait_ends_at and match.origin == Origin.QUEUE else None
    return max((_randomness_due(match, seat) for seat in staying if seat.awaits_entropy), default=0)


def _randomness_due(match: Match, seat: Seat) -> int:
    if seat.awaited and seat.arrived_at:
        return _ms(seat.arrived_at) + GRACE_MS
    return _ms(match.created_at) + dealing.ENTROPY_WAIT_MS


def _ms(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def strike_off(match: Match, number: int, command: str) -> None:
    """A player goes before the deal. The others' wait goes on, and the log takes `command` straight after row 1."""
    match.seats.filter(number=number, leaves_by="").update(leaves_by=command)
    move_on(match, dealing.seats_of(match))
    doorbell.seating_changed(match.id)


def excuse_absent(seats: QuerySet[Seat]) -> None:
    """Those who were seated on another's word and have not come go unrated, even if they look in later."""
    seats.filter(stake=Stake.IF_THEY_COME, arrived_at=None).update(stake=Stake.NONE)


def wait_again_after_outage(match: Match, seats: list[Seat]) -> bool:
    """The queue's wait starts again if someone's time to arrive went by while the service was down."""
    if match.origin != Origin.QUEUE or match.wait_ends_at is None or not any(map(is_missed, seats)):
        return False
    now, ends = server_time.now(), _ms(match.wait_ends_at)
    if now - ends <= play.OUTAGE_MS and not Pulse.objects.filter(recovered_at__gt=ends - QUEUE_WAIT_MS).exists():
        return False
    match.due_at = now + QUEUE_WAIT_MS
    match.wait_ends_at = server_time.as_datetime(match.due_at)
    match.save(update_fields=["due_at", "wait_ends_at"])
    return True
