"""The ladder's part in `manage.py rebuild`."""

from django.db import transaction
from tqdm import tqdm

from matches.ladder.models import Season
from matches.ladder.services.computing import compute, counted
from matches.ladder.services.locks import Lock
from matches.ladder.services.rating import rate_waiting
from matches.service import ladders


def rebuild(progress: bool) -> None:
    """Recompute every table, one transaction each: pages show the old numbers meanwhile, and new results wait."""
    rate_waiting()
    tables = [(ladder, season) for ladder in ladders.every() for season in (None, *Season.objects.all())]
    total = sum(counted(*table).count() for table in tables)
    with tqdm(total=total, desc="Ratings", unit=" results", disable=not progress) as bar:
        for ladder, season in tables:
            with transaction.atomic():
                Lock.RATINGS.take()
                if season:
                    # It may have closed since it was listed.
                    season.refresh_from_db()
                compute(ladder, season, advance=bar.update)
