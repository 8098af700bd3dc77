"""What the home page lists."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Prefetch, prefetch_related_objects

from matches.accounts.models import User
from matches.models import LIVE, Match, Origin, Seat, Status

LONGEST = 20
RECENT = 3


@dataclass(frozen=True)
class Lists:
    mine: list[Match]
    recent: list[Seat]
    open: list[Match]
    live: list[Match]


def lists_for(user: User | AnonymousUser) -> Lists:
    # The test of `ended_at` lets PostgreSQL use the small index of matches that have not ended.
    unended = Match.objects.filter(ended_at=None).defer("opening").order_by("-created_at")
    others = unended.filter(public=True)
    mine, recent = [], []
    if isinstance(user, User):
        mine = list(unended.filter(seats__user=user, status__in=LIVE)[:LONGEST])
        ended = Seat.objects.filter(user=user, ended_at__isnull=False).select_related("match")
        recent = list(ended.order_by("-ended_at")[:RECENT])
        others = others.exclude(seats__user=user)
    waiting = list(others.filter(status=Status.OPEN, origin=Origin.TABLE, rematch_of=None)[:LONGEST])
    live = list(others.filter(status=Status.RUNNING)[:LONGEST])
    everything = [*mine, *(seat.match for seat in recent), *waiting, *live]
    prefetch_related_objects(everything, Prefetch("seats", Seat.objects.select_related("user")))
    return Lists(mine, recent, [match for match in waiting if len(match.seats.all()) < match.size], live)
