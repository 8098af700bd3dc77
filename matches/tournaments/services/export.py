"""A tournament's standings and results, as spreadsheet rows."""

from collections.abc import Callable

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from matches.common import links
from matches.tournaments import wording
from matches.tournaments.formats.standings import Standing
from matches.tournaments.models import Entrant, EntryStatus, Forfeit, Sitting, Tournament, round_title
from matches.tournaments.services import scores
from matches.tournaments.sheets.writing import Row, to_csv, to_xlsx

# By entrant and round.
Forfeits = dict[tuple[int, int], Forfeit]


def as_csv(tournament: Tournament) -> bytes:
    return to_csv(_standings(tournament, scores.for_display(tournament), _forfeits(tournament)))


def as_xlsx(tournament: Tournament, absolute: Callable[[str], str]) -> bytes:
    so_far, forfeits = scores.for_display(tournament), _forfeits(tournament)
    standings, results = _standings(tournament, so_far, forfeits), _results(so_far, forfeits, absolute)
    return to_xlsx({_("Standings"): standings, _("Results"): results})


def _forfeits(tournament: Tournament) -> Forfeits:
    found = Sitting.objects.filter(round__tournament=tournament).exclude(forfeit="")
    return {(id, number): Forfeit(why) for id, number, why in found.values_list("entrant", "round__number", "forfeit")}


def _standings(tournament: Tournament, so_far: scores.Scores, forfeits: Forfeits) -> list[Row]:
    criteria = wording.criteria(tournament)
    scored = [number for number, round in enumerate(so_far.rounds) if not (round.final and "final" in criteria)]
    headings = [str(wording.TIE_BREAKS[name][0]) for name in criteria]
    titles = [round_title(number + 1, so_far.rounds[number].final) for number in scored]
    # After the columns that every export has, so that the rounds' points add up.
    walkovers = [_("Walkover")] if any(row.walkovers for row in so_far.ranking) else []
    rows: list[Row] = [[_("Place"), _("Name"), _("Username"), *headings, *titles, _("Status"), *walkovers]]
    for row in so_far.ranking:
        entrant = so_far.entrants[row.id]
        points = {line.round - 1: round(float(line.points), 3) for line in row.lines}
        username = " & ".join(each.user.username for each in entrant.members if each.user.has_profile)
        figures = [wording.figure(row, name) for name in criteria]
        won = [float(len(row.walkovers) * so_far.scheme.points[0])] if walkovers else []
        status = _status(entrant, row, forfeits)
        rows.append([row.place, entrant.side_name, username, *figures, *map(points.get, scored), status, *won])
    return rows


def _status(entrant: Entrant, row: Standing, forfeits: Forfeits) -> str:
    sat = [forfeits.get((entrant.pk, line.round)) for line in row.lines if line.seats]
    never_came = set(sat) == {Forfeit.NO_SHOW} and not any(line.kind == "played" for line in row.lines)
    if never_came and entrant.status == EntryStatus.ENTERED:
        return str(Forfeit.NO_SHOW.label)
    return str(entrant.side_status.label)


def _results(so_far: scores.Scores, forfeits: Forfeits, absolute: Callable[[str], str]) -> list[Row]:
    headings = [pgettext("tournament", "Round"), _("Table"), _("Name"), _("Place"), _("Card points")]
    replay = _("Replay (opens only on the site's own computer)") if links.obstacle(absolute("/")) else _("Replay")
    rows: list[Row] = [[*headings, pgettext("tournament", "Points"), replay, _("Status")]]
    for number, played in enumerate(so_far.rounds, 1):
        for table_number, table in enumerate(played.tables, 1):
            link = absolute(reverse("replays:viewer", args=[table.match])) if table.match else None
            for finish in table.finishes:
                line, name = so_far.line(finish.player, number), so_far.entrants[finish.player].side_name
                place = line.place if line.kind == "played" else None
                figures = [place, line.cards, round(float(line.points), 3)]
                note = _note(line.kind, forfeits.get((finish.player, number)))
                rows.append([number, table_number, name, *figures, link, note])
    return rows


def _note(kind: str, forfeit: Forfeit | None) -> str | None:
    """Why a line has no place."""
    return {"forfeit": str(forfeit.label) if forfeit else _("Forfeit"), "void": _("Void"), "live": _("In play")}.get(
        kind
    )
