"""The formats and their tie-breaks, in the words that pages and exports share."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from matches.tournaments.formats import series
from matches.tournaments.formats.standings import CRITERIA, Standing
from matches.tournaments.models import Format, Tournament

FORMATS = {
    Format.SWISS: _("Everyone plays every round, against players on similar points."),
    Format.KNOCKOUT: _("The best of each table advance, until one table is left."),
    Format.ROUND_ROBIN: _("Everyone meets everyone once, at tables of two."),
    Format.RACE: _("New tables after every round of cards. Card points go with you, and the first to the target wins."),
}
# Each criterion's heading, and what it means.
TIE_BREAKS = {
    "eligible": (_("Disqualification"), ""),
    "final": (_("Final"), _("The finalists come first, by their places at the final table.")),
    "points": (pgettext_lazy("tournament", "Points"), _("The sum of the points from each round.")),
    "opposition": (_("Opposition"), _("The average points of the opponents faced.")),
    "head_to_head": (
        pgettext_lazy("tie-break", "Head to head"),
        _("The points taken from players on the same points."),
    ),
    "wins": (_("Tables won"), _("First places, shared ones too.")),
    "cards": (_("Card points"), _("The sum of the totals scored at the tables.")),
    "rounds_won": (_("Rounds of cards won"), _("How often the player went out first.")),
    "reached": (_("Round reached"), _("The last round played, or qualified for.")),
    "last_place": (_("Place in it"), _("The place at that round's table.")),
    "lot": (_("Lot"), _("A number drawn at random on entering, and never drawn again. The higher one wins.")),
}


def blurb(tournament: Tournament) -> str:
    if tournament.in_pairs and tournament.format == Format.ROUND_ROBIN:
        return str(_("Every pair meets every other pair once."))
    return str(FORMATS[Format(tournament.format)])


def criteria(tournament: Tournament) -> list[str]:
    return [name for name in CRITERIA[tournament.format] if name != "final" or tournament.final_size]


def figure(row: Standing, criterion: str) -> float | None:
    """A criterion's value as people read it, or None where it doesn't apply."""
    if criterion == "final":
        return row.final_place or None
    if criterion == "last_place":
        return -row.last_place if -10 <= row.last_place < 0 else None
    value = getattr(row, criterion)
    return int(value) if value == int(value) else round(float(value), 3)


def series_status(result: series.Result) -> str:
    """Why a result adds nothing to a series' total. Empty if it counts."""
    reasons = {series.ABSENT: _("Did not play"), series.DISQUALIFIED: _("Disqualified")}
    return str(reasons.get(result.kind, "" if result.counted else _("Not counted")))
