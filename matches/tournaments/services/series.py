"""Creating a series, choosing its tournaments, and reading its table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Count, Max
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.people.services import entries as people
from matches.tournaments.formats import series as arithmetic
from matches.tournaments.formats.series import Result, Total
from matches.tournaments.models import Act, Entrant, EntryStatus, Kind, Series, Stage, Table, Tournament
from matches.tournaments.services import changes, scores
from matches.tournaments.services.planning import MAX_POINTS

MAX_PLACES = 100


@dataclass(frozen=True)
class Row:
    user: User
    total: Total


@dataclass(frozen=True)
class SeasonTable:
    """`tournaments` are those that have finished, oldest first."""

    tournaments: list[Tournament]
    rows: list[Row]

    def cells(self, row: Row) -> list[Result | None]:
        own = {result.tournament: result for result in row.total.results}
        return [own.get(tournament.pk) for tournament in self.tournaments]


def save(series: Series, settings: Mapping[str, Any]) -> Series:
    """Create or change it. Raises ValidationError, by field."""
    for name, value in settings.items():
        setattr(series, name, value)
    series.points, series.rest = [round(value, 3) for value in series.points], round(series.rest, 3)
    if not 1 <= len(series.points) <= MAX_PLACES:
        raise ValidationError({"points": _("Give points for 1 to %(limit)d places.") % {"limit": MAX_PLACES}})
    for name, points in (("points", series.points), ("rest", [*series.points, series.rest])):
        if not all(0 <= value <= MAX_POINTS for value in points) or points != sorted(points, reverse=True):
            raise ValidationError(
                {name: _("Points run from 0 to 1000, and a lower place can't earn more than a higher one.")}
            )
    series.save()
    return series


def put_in(tournament: Tournament, by: User, series: Series | None) -> None:
    """At any stage, so that cups already played can be added up. None takes it out."""
    with changes.locked(tournament, even_if_finished=True):
        if tournament.series != series:
            tournament.series = series
            tournament.save(update_fields=["series"])
            changes.record(tournament, by, Kind.EDIT, fields=["series"])


def versions(tournament_ids: Collection[int]) -> dict[int, object]:
    """For each finished tournament, a value that differs whenever its standings would."""
    acts = Act.objects.filter(tournament__in=tournament_ids).values_list("tournament").order_by()
    void = Table.objects.filter(round__tournament__in=tournament_ids, match__voided_at__isnull=False)
    voided = dict(void.values_list("round__tournament").annotate(Count("pk")).order_by())
    return {id: (count, at, voided.get(id)) for id, count, at in acts.annotate(Count("pk"), Max("at"))}


def table(series: Series) -> SeasonTable:
    """Suspended and deleted players are left out, as on a ladder. Nobody else's points change by it."""
    finished = list(series.tournaments.filter(stage=Stage.FINISHED, hidden=False).order_by("starts_at", "pk"))
    version = versions([tournament.pk for tournament in finished])
    entered = Entrant.objects.filter(tournament__in=finished)
    entrants = {pk: (user, status) for pk, user, status in entered.values_list("pk", "user", "status")}
    user_ids = {user for user, _status in entrants.values()}
    owners = User.objects.in_bulk(user_ids) | people.owners(user_ids)
    results = []
    for tournament in finished:
        for entrant, place, took_part in _places(tournament, version.get(tournament.pk)):
            user_id, status = entrants.get(entrant, (0, ""))
            if (user := owners.get(user_id)) and user.is_active:
                kind = arithmetic.PLAYED if took_part else arithmetic.ABSENT
                kind = arithmetic.DISQUALIFIED if status == EntryStatus.DISQUALIFIED else kind
                results.append(Result(user.pk, tournament.pk, place, kind))
    users = {user.pk: user for user in owners.values()}
    return SeasonTable(finished, [Row(users[each.player], each) for each in arithmetic.add_up(series.scale, results)])


@lru_cache(maxsize=512)
def _places(tournament: Tournament, version: object) -> tuple[tuple[int, int, bool], ...]:
    """Each entrant, their place, and whether they ever came to a table."""
    so_far = scores.load(tournament)
    finishes = [finish for round in so_far.rounds for table in round.tables for finish in table.finishes]
    came = {finish.player for finish in finishes if not finish.forfeit}
    only_byes = {id for round in so_far.rounds for id in round.byes} - {finish.player for finish in finishes}
    return tuple(
        (each.pk, row.place, row.id in came or row.id in only_byes)
        for row in so_far.ranking
        for each in so_far.entrants[row.id].members
    )
