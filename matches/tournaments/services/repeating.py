"""Making a tournament's next edition, by hand or on its schedule."""

import logging
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from matches.accounts.models import User
from matches.tournaments.formats import recurrence
from matches.tournaments.models import Kind, Repeats, Stage, Tournament
from matches.tournaments.services import changes, planning

logger = logging.getLogger(__name__)

# One that nobody starts or finishes must not end the schedule.
OVERDUE = timedelta(hours=12)
NOT_COPIED = ("id", "stage", "starts_at", "repeats", "repeats_from", "previous", "revision", "had_helpers")


def repeat(tournament: Tournament, by: User | None, every: str | None = None) -> Tournament:
    """The next edition, with the same settings and no entrants. A tournament has one, however often this is asked.

    It takes the schedule with it: the tournament's own, or `every`. With none it is on the same day of the week.
    """
    with changes.locked(tournament, even_if_finished=True):
        if following := tournament.following:
            return following
        every = tournament.repeats if every is None else every
        first = (every == tournament.repeats and tournament.repeats_from) or tournament.starts_at
        after = max(tournament.starts_at, timezone.now())
        start = recurrence.next_start(first, tournament.time_zone, every or Repeats.WEEKLY, after)
        fields = (field.name for field in Tournament._meta.concrete_fields if field.name not in NOT_COPIED)
        settings = {name: getattr(tournament, name) for name in fields}
        settings |= {"starts_at": start, "repeats": every, "repeats_from": first, "previous": tournament}
        following = planning.create(by, settings, tournament.organisers.all())
        tournament.repeats = ""
        tournament.save(update_fields=["repeats"])
        changes.record(tournament, by, Kind.REPEAT)
        return following


def due() -> QuerySet[Tournament]:
    over = Q(stage=Stage.FINISHED) | Q(starts_at__lt=Now() - OVERDUE)
    return Tournament.objects.exclude(repeats="").filter(over)


def repeat_due() -> None:
    """Dates that went by while no worker ran are skipped."""
    for tournament in due():
        try:
            with changes.locked(tournament, even_if_finished=True):
                if due().filter(pk=tournament.pk).exists():  # Staff may just have stopped it.
                    repeat(tournament, None)
        except Exception:
            logger.exception("Tournament %s could not be repeated.", tournament.pk)
