"""What is on at the club: the next event, the top of the season, and recent results."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Prefetch, Q, QuerySet
from django.db.models.functions import Now

from matches.accounts.models import User
from matches.ladder.models import Rating, Season
from matches.ladder.services import standings
from matches.models import Match, Seat, Status
from matches.service import ladders
from matches.service.club_rules import default_ladder
from matches.tournaments.models import EntryStatus, Series, Stage, Tournament
from matches.tournaments.services import series

TOP = 5
RESULTS = 5
# An event that nobody started is no longer the next one.
OVERDUE = timedelta(hours=12)


@dataclass(frozen=True)
class Top:
    ladder: ladders.Ladder
    season: Season | None
    ratings: list[Rating]


def next_event() -> Tournament | None:
    """One that is under way, or else the soonest."""
    events = Tournament.objects.filter(Q(stage=Stage.RUNNING) | Q(stage=Stage.UPCOMING, starts_at__gt=Now() - OVERDUE))
    entered = Count("entrants", filter=Q(entrants__status=EntryStatus.ENTERED))
    return events.filter(hidden=False).annotate(players=entered).order_by("stage", "starts_at", "pk").first()


def top() -> Top:
    """On the ladder of the club's own rules, or else Party's. With no open season, of all time.

    Until a person is on it, the bot accounts' will do.
    """
    ladder = default_ladder()
    season = Season.objects.filter(closed_at=None).first()
    for each in (ladder, ladder.twin(bots=True)):
        if ratings := list(standings.ranked(standings.listed(each, season)).select_related("user")[:TOP]):
            return Top(each, season, ratings)
    return Top(ladder, season, [])


def series_top() -> tuple[Series, list[series.Row]] | None:
    """The current series is that of the latest tournament to have counted for one."""
    counted = Tournament.objects.filter(stage=Stage.FINISHED, series__isnull=False, hidden=False).select_related(
        "series"
    )
    latest = counted.order_by("starts_at", "pk").last()
    return (latest.series, series.table(latest.series).rows[:TOP]) if latest and latest.series else None


def _latest(matches: QuerySet[Match], most: int) -> QuerySet[Match]:
    by_place = Prefetch("seats", Seat.objects.select_related("user").order_by("place", "number"))
    finished = matches.filter(status=Status.FINISHED, ended_at__isnull=False, voided_at=None)
    return finished.order_by("-ended_at").prefetch_related(by_place)[:most]


def public_results() -> QuerySet[Match]:
    return _latest(Match.objects.filter(public=True), RESULTS)


def private_results(user: User) -> QuerySet[Match]:
    return _latest(Match.objects.filter(public=False, seats__user=user), 3)
