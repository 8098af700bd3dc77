"""Give each finished match its one turn in the order of rating, and rate it in the same transaction."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from matches.ladder.models import Result, Season
from matches.ladder.services import real_cards
from matches.ladder.services.computing import compute
from matches.ladder.services.locks import Lock
from matches.models import Match, Seat, Status
from matches.scorepads.models import Scorepad
from matches.service import arrivals

# Matches do not commit in the order of their ends, so the frequent check looks this far behind the last one rated.
LOOK_BACK = timedelta(minutes=30)
# Less than the time between two checks, so that they never pile up.
PATIENCE_MS = 1500
LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


def waiting() -> QuerySet[Match]:
    rated = Result.objects.filter(match=OuterRef("pk"))
    return Match.objects.filter(~Exists(rated), status=Status.FINISHED, ended_at__isnull=False).exclude(ladder="")


def recent() -> QuerySet[Match]:
    """Those waiting that the frequent check looks for, which spares it all of history."""
    latest = Result.objects.filter(scorepad=None).order_by("-order").values("match__ended_at")[:1]
    return waiting().filter(ended_at__gte=Coalesce(Subquery(latest), LONG_AGO) - LOOK_BACK)


def is_due(match: Match) -> bool:
    """Whether the match has finished and is yet to be rated."""
    counts = match.status == Status.FINISHED and bool(match.ladder) and match.voided_at is None
    return counts and not Result.objects.filter(match=match).exists()


@transaction.atomic
def rate_waiting() -> int:
    """Rate every match that is ready, and say how many. Safe to call at any time, from any number of processes."""
    Lock.RATINGS.take()
    return _rate(waiting())


@transaction.atomic
def rate_if_free(recent_only: bool) -> int:
    """The same for a worker, which waits out a stretch of recomputing, but not a rebuild."""
    if not Lock.RATINGS.take_within(PATIENCE_MS):
        return 0
    return _rate(recent() if recent_only else waiting())


def _rate(ready: QuerySet[Match]) -> int:
    matches = list(ready.order_by("ended_at", "id").only("ladder", "ended_at"))
    games: list[Match | Scorepad] = [*matches, *real_cards.waiting().order_by("counted_at", "id")]
    if not games:
        return 0
    first = (Result.objects.order_by("-order").values_list("order", flat=True).first() or 0) + 1
    season = Season.objects.filter(closed_at=None).first()
    results = [
        Result(
            order,
            match=game if isinstance(game, Match) else None,
            scorepad=None if isinstance(game, Match) else game,
            season=season if season and season.holds(game) else None,
        )
        for order, game in enumerate(games, first)
    ]
    Result.objects.bulk_create(results, batch_size=5000)
    arrivals.excuse_absent(Seat.objects.filter(match__in=Result.objects.filter(order__gte=first).values("match")))
    tables = {(result.game.ladder, span) for result in results for span in (None, result.season)}
    for ladder, span in tables:
        compute(ladder, span, since=first)
    return len(results)
