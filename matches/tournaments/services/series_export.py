"""A series' table and its arithmetic, as spreadsheet rows."""

from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from matches.tournaments import wording
from matches.tournaments.models import Series, Tournament
from matches.tournaments.services.series import SeasonTable, table
from matches.tournaments.sheets.writing import Row, to_csv, to_xlsx


def as_csv(series: Series) -> bytes:
    return to_csv(_standings(table(series)))


def as_xlsx(series: Series) -> bytes:
    so_far = table(series)
    return to_xlsx({_("Standings"): _standings(so_far), _("Results"): _results(so_far)})


def _title(tournament: Tournament) -> str:
    return f"{tournament.name} {tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone)):%Y-%m-%d}"


def _standings(so_far: SeasonTable) -> list[Row]:
    """A row's tournaments, less what is dropped, add up to its points."""
    headings = [_("Place"), _("Name"), _("Username"), pgettext("tournament", "Points")]
    rows: list[Row] = [[*headings, *map(_title, so_far.tournaments), _("Not counted")]]
    for row in so_far.rows:
        earned = [float(cell.points) if cell else None for cell in so_far.cells(row)]
        dropped = float(sum(result.points for result in row.total.results if not result.counted))
        username = row.user.username if row.user.has_profile else ""
        rows.append([row.total.place, row.user.name, username, float(row.total.points), *earned, dropped])
    return rows


def _results(so_far: SeasonTable) -> list[Row]:
    titles = {tournament.pk: _title(tournament) for tournament in so_far.tournaments}
    rows: list[Row] = [[_("Name"), _("Tournament"), _("Place"), pgettext("tournament", "Points"), _("Status")]]
    for row in so_far.rows:
        for result in row.total.results:
            rows.append(
                [
                    row.user.name,
                    titles[result.tournament],
                    result.place,
                    float(result.points),
                    wording.series_status(result),
                ]
            )
    return rows
