"""A tournament's standings and results, as spreadsheet rows."""

from collections.abc import Callable

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from matches.tournaments import wording
from matches.tournaments.models import Tournament, round_title
from matches.tournaments.services import scores
from matches.tournaments.sheets.writing import Row, to_csv, to_xlsx


def as_csv(tournament: Tournament) -> bytes:
    return to_csv(_standings(tournament, scores.for_display(tournament)))


def as_xlsx(tournament: Tournament, absolute: Callable[[str], str]) -> bytes:
    so_far = scores.for_display(tournament)
    return to_xlsx({_("Standings"): _standings(tournament, so_far), _("Results"): _results(so_far, absolute)})


def _standings(tournament: Tournament, so_far: scores.Scores) -> list[Row]:
    criteria = wording.criteria(tournament)
    scored = [number for number, round in enumerate(so_far.rounds) if not (round.final and "final" in criteria)]
    headings = [str(wording.TIE_BREAKS[name][0]) for name in criteria]
    titles = [round_title(number + 1, so_far.rounds[number].final) for number in scored]
    rows: list[Row] = [[_("Place"), _("Name"), _("Username"), *headings, *titles, _("Status")]]
    for row in so_far.ranking:
        entrant = so_far.entrants[row.id]
        points = {line.round - 1: round(float(line.points), 3) for line in row.lines}
        username = entrant.user.username if entrant.user.has_profile else ""
        figures = [wording.figure(row, name) for name in criteria]
        rows.append(
            [row.place, entrant.name, username, *figures, *map(points.get, scored), entrant.get_status_display()]
        )
    return rows


def _results(so_far: scores.Scores, absolute: Callable[[str], str]) -> list[Row]:
    headings = [pgettext("tournament", "Round"), _("Table"), _("Name"), _("Place"), _("Card points")]
    rows: list[Row] = [[*headings, pgettext("tournament", "Points"), _("Replay")]]
    for number, played in enumerate(so_far.rounds, 1):
        for table_number, table in enumerate(played.tables, 1):
            link = absolute(reverse("replays:viewer", args=[table.match]))
            for finish in table.finishes:
                line = so_far.line(finish.player, number)
                figures = [line.place or None, line.cards, round(float(line.points), 3)]
                rows.append([number, table_number, so_far.entrants[finish.player].name, *figures, link])
    return rows
