"""Proposes where a list's people are: the sheet, the first row and the columns. What it can't tell is a doubt."""

from django.utils.translation import gettext as _

from matches.tournaments.sheets import columns, first_row
from matches.tournaments.sheets.headings import NAMES, SURE_NAMES
from matches.tournaments.sheets.layout import Choices, Doubt, Layout
from matches.tournaments.sheets.limits import BadList
from matches.tournaments.sheets.reading import Document, Grid


def propose(document: Document, choices: Choices) -> Layout:
    layouts = [_layout(grid, choices) for grid in _sheets(document, choices.sheet)]
    layout = max(layouts, key=_promise)
    rivals = [each.grid.title for each in layouts if _promise(each) == _promise(layout)]
    if len(rivals) > 1 and layout.name:
        cause = _("Several sheets could hold the list: %(sheets)s.") % {"sheets": ", ".join(rivals)}
        layout.doubts.insert(0, Doubt(cause, "sheet"))
    if document.encoding_in_doubt:
        cause = _("The text encoding can't be told for sure. It may be %(encoding)s.")
        layout.doubts.insert(0, Doubt(cause % {"encoding": document.encoding}, "encoding"))
    if (last := max([*choices.name, choices.username or 0, choices.email or 0])) > layout.grid.width:
        raise BadList(_("The list has no column %(column)d.") % {"column": last})
    return layout


def _sheets(document: Document, wanted: str) -> list[Grid]:
    if not wanted or document.encoding:
        return document.grids
    titled = [grid for grid in document.grids if grid.title.strip().casefold() == wanted.strip().casefold()]
    if found := titled or [grid for number, grid in enumerate(document.grids, 1) if str(number) == wanted]:
        return found[:1]
    sheets = ", ".join(grid.title for grid in document.grids)
    raise BadList(_("There is no sheet “%(sheet)s”. The sheets are: %(sheets)s.") % {"sheet": wanted, "sheets": sheets})


def _promise(layout: Layout) -> tuple[bool, ...]:
    """A sheet with people under a sure heading is preferred to one under a vaguer heading, or none."""
    has_people = any(map(layout.sample, layout.name))
    return has_people, bool(layout.standard), bool(layout.headed(*SURE_NAMES)), bool(layout.headed(*NAMES))


def _layout(grid: Grid, choices: Choices) -> Layout:
    layout = first_row.below(grid, choices.first_row - 1) if choices.first_row else first_row.find_start(grid)
    layout.name = [column - 1 for column in choices.name] or columns.find_name(layout)
    if not (choices.first_row or layout.header):
        first_row.doubt_the_first_row(layout)
    layout.username = _chosen(choices.username, columns.find_username(layout, choices))
    layout.email = _chosen(choices.email, columns.find_email(layout))
    return layout


def _chosen(number: int | None, proposed: int | None) -> int | None:
    return proposed if number is None else number - 1 if number else None
