"""What the home page lists."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.db.models import Prefetch, QuerySet, prefetch_related_objects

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

    @property
    def as_for_all(self) -> bool:
        """The public lists leave out the reader's own tables."""
        return not self.mine


def unended() -> QuerySet[Match]:
    # The test of `ended_at` lets PostgreSQL use the small index of matches that have not ended.
    return Match.objects.filter(ended_at=None).defer("opening").order_by("-created_at")


def open_and_live(matches: QuerySet[Match]) -> tuple[QuerySet[Match], QuerySet[Match]]:
    public = matches.filter(public=True)
    waiting = public.filter(status=Status.OPEN, origin=Origin.TABLE, rematch_of=None, reserved=False)
    return waiting[:LONGEST], public.filter(status=Status.RUNNING)[:LONGEST]


def lists_for(user: User | AnonymousUser) -> Lists:
    others = unended()
    mine, recent = [], []
    if isinstance(user, User):
        mine = list(unended().filter(seats__user=user, status__in=LIVE)[:LONGEST])
        ended = Seat.objects.filter(user=user, ended_at__isnull=False).select_related("match")
        recent = list(ended.order_by("-ended_at")[:RECENT])
        others = others.exclude(seats__user=user)
    waiting, live = map(list, open_and_live(others))
    everything = [*mine, *(seat.match for seat in recent), *waiting, *live]
    prefetch_related_objects(everything, Prefetch("seats", Seat.objects.select_related("user")))
    return Lists(mine, recent, [match for match in waiting if len(match.seats.all()) < match.size], live)
