"""What the preview of an entrant list shows: the file's grid, what becomes of each row, and the controls."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from matches.tournaments.services.importing import Listed
from matches.tournaments.sheets.entrant_list import EntrantList
from matches.tournaments.sheets.rows import Line, Verdict

NAME_PARTS = 3
# Rows above the first person, and rows that are nobody, are shown only up to this many of each.
SPARE_ROWS = 30
# A wide and long list shows its chosen columns, and as many others as fit in this many cells.
CELLS = 12_000


@dataclass
class ShownRow:
    number: int
    cells: list[tuple[str, bool]]
    name: str = ""
    listed: Listed | None = None
    remarks: list[str] = field(default_factory=list)
    flagged: bool = False
    can_tick: bool = False


def controls(found: EntrantList) -> dict[str, list[str]]:
    """Each control's values, as a form that nobody has touched sends them."""
    layout = found.layout
    name = [str(column + 1) for column in layout.name]
    return {
        "sheet": [layout.grid.title],
        "encoding": [found.document.encoding],
        "first_row": [str(layout.start + 1)],
        "name": (name + ["0"] * NAME_PARTS)[:NAME_PARTS],
        "username": [str(0 if layout.username is None else layout.username + 1)],
        "email": [str(0 if layout.email is None else layout.email + 1)],
    }


def context(found: EntrantList, listed: list[Listed]) -> dict[str, Any]:
    layout, grid = found.layout, found.layout.grid
    by_row = {each.person.row: each for each in listed}
    nobodies = [line.person.row for line in found.lines if line.verdict == Verdict.NOBODY and not line.taken]
    hidden = set(nobodies[SPARE_ROWS:-1])
    lines = [line for line in found.lines if line.person.row not in hidden]
    unread = [row for row in grid.filled() if row < layout.start or not layout.name]
    unread = unread[-SPARE_ROWS:] if lines else unread[:SPARE_ROWS]
    used = {*layout.name, layout.username, layout.email}
    width = grid.width
    columns = [at for at in range(width) if at in used or at < CELLS // (len(lines) + SPARE_ROWS)]

    def cells(index: int) -> list[tuple[str, bool]]:
        return [(grid.cell(index, column)[:60], column in used) for column in columns]

    rows = [ShownRow(index + 1, cells(index)) for index in unread]
    rows += [_row(line, cells(line.person.row - 1), by_row.get(line.person.row)) for line in lines]
    return {
        "controls": controls(found),
        "sheets": [each.title for each in found.document.grids if each.title],
        "encodings": _encodings(found.document.encoding),
        "options": [(str(at + 1), _label(found, at)) for at in range(width)],
        "columns": [(column + 1, column in used) for column in columns],
        "rows": rows,
        "fault": grid.fault,
        "doubts": [doubt.cause for doubt in layout.doubts] + layout.remarks,
        "flagged": sum(row.flagged for row in rows),
    }


def _row(line: Line, cells: list[tuple[str, bool]], listed: Listed | None) -> ShownRow:
    remarks = [capfirst(remark) or "" for remark in (line.remark, listed.remark if listed else "") if remark]
    usable = line.verdict != Verdict.FAULTY and not (listed and listed.outcome == "left_out")
    flagged = bool(remarks) and line.verdict != Verdict.NOBODY
    name = line.person.name
    return ShownRow(line.person.row, cells, name, listed if usable else None, remarks, flagged, usable and bool(name))


def _label(found: EntrantList, column: int) -> str:
    layout = found.layout
    text = layout.heading(column) or "".join(layout.sample(column)[:1])
    return f"{column + 1} · {text[:30]}" if text else str(column + 1)


def _encodings(current: str) -> list[tuple[str, str]]:
    if not current:
        return []
    known = {
        "utf-8": "UTF-8",
        "utf-16": "UTF-16",
        "gb18030": _("Simplified Chinese (GB18030)"),
        "big5hkscs": _("Traditional Chinese (Big5)"),
        "cp932": _("Japanese (Shift JIS)"),
        "cp949": _("Korean (EUC-KR)"),
        "cp1252": _("Western (Windows-1252)"),
        "mac-roman": _("Western (Mac Roman)"),
        "cp850": _("Western (DOS 850)"),
        "cp1250": _("Central European (Windows-1250)"),
        "iso8859-2": _("Central European (ISO 8859-2)"),
        "cp1257": _("Baltic (Windows-1257)"),
        "cp1251": _("Cyrillic (Windows-1251)"),
        "koi8-r": "KOI8-R",
        "cp1253": _("Greek (Windows-1253)"),
        "cp1254": _("Turkish (Windows-1254)"),
    }
    return list(({} if current in known else {current: current.upper()}).items()) + list(known.items())
