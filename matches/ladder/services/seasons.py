"""Opening and closing seasons. One is open at a time, and it spans every ladder."""

from datetime import UTC, date, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now, TruncDate
from django.utils import timezone
from django.utils.translation import gettext as _

from matches import club
from matches.common.errors import Refused
from matches.jobs.services import running
from matches.ladder.models import LeftOut, Rating, Result, Season
from matches.ladder.services import computing, standings, titles, voiding
from matches.ladder.services.locks import Lock
from matches.ladder.services.rating import rate_waiting
from matches.outbox import services as outbox
from matches.outbox.models import Kind
from matches.service import ladders, results

# How far ahead of UTC any club's midnight can come.
EARLIEST_ZONE = timedelta(hours=14)
LATEST_DAY = date(2999, 12, 31)


def current() -> Season | None:
    return Season.objects.filter(closed_at=None).first()


def today() -> date:
    return timezone.localdate(timezone=club.current().zone)


@transaction.atomic
def open_season(name: str, last_day: date | None = None) -> Season:
    name = titles.cleaned(name, Season.NAME_LENGTH)
    _check_last_day(last_day)
    # This also takes the lock, which holds until the season is stored.
    rate_waiting()
    if other := current():
        raise Refused("season_open", _("Close the season “%(name)s” first.") % {"name": other.name}, 409)
    return Season.objects.create(name=name, opened_at=timezone.now(), last_day=last_day)


@transaction.atomic
def change(season: Season, name: str, last_day: date | None) -> None:
    Lock.RATINGS.take()
    season.refresh_from_db()
    if season.closed_at or season.has_run_out:
        raise Refused("season_over", _("The season “%(name)s” is over.") % {"name": season.name}, 409)
    _check_last_day(last_day)
    season.name, season.last_day = titles.cleaned(name, Season.NAME_LENGTH), last_day
    season.save(update_fields=["name", "last_day"])


def _check_last_day(last_day: date | None) -> None:
    if last_day and not today() <= last_day <= LATEST_DAY:
        raise Refused("invalid", _("The last day must be today or later, and before the year 3000."), 400)


@transaction.atomic
def close_season(season: Season) -> None:
    """Rate what has finished, then make the table final. Closing it again changes nothing."""
    rate_waiting()
    # The database's clock, as for `voided_at`: the two are compared, and machines' clocks differ.
    is_closing = Season.objects.filter(pk=season.pk, closed_at=None).update(closed_at=Now())
    season.refresh_from_db()
    if is_closing:
        _finish_recomputing(season)
        _note_who_is_left_out(season)
        outbox.tell_group(Kind.SEASON_END, season.pk)


def _finish_recomputing(season: Season) -> None:
    """Or the final table would move once more, when the worker came to it."""
    if running.unfinished().filter(series=voiding.SERIES).exists():
        is_void = Q(match__voided_at__isnull=False) | Q(scorepad__voided_at__isnull=False)
        voided = Result.objects.filter(is_void, season=season)
        for ladder in {result.game.ladder for result in voided.select_related("match", "scorepad")}:
            computing.compute(ladder, season)


def _note_who_is_left_out(season: Season) -> None:
    for ladder in ladders.every().values():
        off = Rating.objects.filter(ladder=ladder.id, season=season).exclude(standings.in_good_standing(ladder))
        LeftOut.objects.bulk_create(
            LeftOut(season=season, ladder=ladder.id, user_id=user) for user in off.values_list("user", flat=True)
        )


def near_its_end() -> QuerySet[Season]:
    """For beat, which doesn't know the club's time zone: the open season, if its last day is over anywhere."""
    return Season.objects.filter(closed_at=None, last_day__lt=TruncDate(Now() + EARLIEST_ZONE, tzinfo=UTC))


def close_if_run_out() -> None:
    season = current()
    if season and season.has_run_out:
        results.record_pending()  # A match that ended in its last second counts.
        close_season(season)
