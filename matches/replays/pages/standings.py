"""The result page's headline, placings and score sheet, by team where there are partners."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from matches.replays.services import sides
from matches.replays.services.sides import Side
from matches.replays.services.summary import Round, Summary

Seat = dict[str, Any]


class Cell(NamedTuple):
    points: int
    total: int
    won: bool
    eliminated: bool


def placings(facts: Summary, playing: list[Side], seats: list[Seat], race: bool) -> list[dict[str, Any]]:
    """A race's round is won by going out. Its log's places rest on totals that were won at other tables."""
    places, went_out = facts.places, facts.rounds[0].winner if facts.rounds else None
    rows: list[dict[str, Any]] = []
    for side in sides.placed(playing, facts.left):
        seat = side.seats[0]
        place = places[seat] if places and not race else None
        rows.append(
            {
                "team": side.team,
                "seats": [seats[each] for each in side.seats],
                "place": place,
                "won": went_out in side.seats if race else place == 1,
                "last": bool(place and places and place == max(places) > 1),
                "left": facts.left.get(seat),
                "eliminated": facts.eliminated.get(seat),
                "total": facts.totals[seat],
                "gained": facts.totals[seat] - facts.opening_totals[seat] if race else 0,
            }
        )
    if race:
        return sorted(rows, key=lambda row: (not row["won"], bool(row["left"]), -row["gained"], -row["total"]))
    return sorted(rows, key=lambda row: (row["place"] or 0, -row["total"]))


def headline(rows: list[dict[str, Any]], race: bool) -> str:
    winners = [row["seats"] for row in rows if row["won"]]
    if not winners:
        return _("Nobody won this round of the race") if race else _("No result")
    if len(winners) > 1:
        return _("A tie for first place")
    names = sides.together([seat["name"] for seat in winners[0]])
    partners = [seat["name"] for seat in winners[0] if not seat["you"]]
    if race:
        return _("%(name)s won this round of the race") % {"name": names}
    if 0 < len(partners) < len(winners[0]):
        names = sides.together([_("You"), *partners])
    return _("%(name)s won") % {"name": names}


def score_sheet(facts: Summary, playing: list[Side]) -> list[tuple[Round, list[Cell | None]]]:
    """A side has no cell once it has been eliminated."""
    scorers = [side.scorer(list(facts.left)) for side in playing]

    def cell(each: Round, side: Side, seat: int) -> Cell | None:
        out = facts.eliminated.get(seat)
        if out is not None and out < each.number:
            return None
        return Cell(each.points[seat], each.totals[seat], each.winner in side.seats, out == each.number)

    return [(each, [cell(each, *pair) for pair in zip(playing, scorers, strict=True)]) for each in facts.rounds]


def totals(facts: Summary, playing: list[Side]) -> list[list[int]]:
    """Each side's total at the start, and after each round that it played."""
    sheet = score_sheet(facts, playing)
    return [
        [facts.opening_totals[side.scorer(list(facts.left))]]
        + [cell.total for _round, cells in sheet if (cell := cells[side.number])]
        for side in playing
    ]
