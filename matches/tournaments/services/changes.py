"""The lock under which a tournament changes, and the record of who changed it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.tournaments.models import Act, Entrant, Kind, Round, Stage, Table, Tournament


@contextmanager
def locked(tournament: Tournament, *, even_if_finished: bool = False) -> Iterator[None]:
    """A transaction in which nobody else changes the tournament. The instance is brought up to date."""
    with transaction.atomic():
        tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))
        if tournament.stage == Stage.FINISHED and not even_if_finished:
            raise Refused("finished", _("The tournament has finished."), 409)
        yield


def record(
    tournament: Tournament,
    by: User | None,
    kind: Kind,
    reason: str = "",
    *,
    table: Table | None = None,
    entrant: Entrant | None = None,
    other: Entrant | None = None,
    **details: Any,
) -> Act:
    if "round" in details and "final" not in details:
        # Noted now, since the round may be drawn afresh as something else.
        details["final"] = Round.objects.filter(tournament=tournament, number=details["round"], final=True).exists()
    return tournament.acts.create(
        by=by, kind=kind, reason=reason, table=table, entrant=entrant, other=other, details=details
    )
