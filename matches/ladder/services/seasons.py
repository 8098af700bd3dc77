"""Opening and closing seasons. One is open at a time, and it spans every ladder."""

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.common.errors import Refused
from matches.ladder.models import Season
from matches.ladder.services.rating import rate_waiting


@transaction.atomic
def open_season(name: str) -> Season:
    # This also takes the lock, which holds until the season is stored.
    rate_waiting()
    if current := Season.objects.filter(closed_at=None).first():
        raise Refused("season_open", _("Close the season “%(name)s” first.") % {"name": current.name}, 409)
    return Season.objects.create(name=name, opened_at=timezone.now())


@transaction.atomic
def close_season(season: Season) -> None:
    """Rate what has finished, then make the table final."""
    rate_waiting()
    # The database's clock, as for `voided_at`: the two are compared, and machines' clocks differ.
    Season.objects.filter(pk=season.pk, closed_at=None).update(closed_at=Now())
    season.refresh_from_db()
