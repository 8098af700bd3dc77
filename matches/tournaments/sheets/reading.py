"""Turns a file, or pasted text, into grids of text."""

import codecs
import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import chardet
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.tournaments.sheets import blocks, cells, standard, typed_lists, workbooks
from matches.tournaments.sheets.headings import NAMES, heading_of
from matches.tournaments.sheets.limits import HEADER_WITHIN, MAX_BYTES, MAX_CELL, MAX_COLUMNS, MAX_ROWS, BadList

# What chardet may guess, and how much likelier each is than its score says: a few names are little to go by.
LIKELIHOOD = {
    **dict.fromkeys(["gb18030", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"], 6.0),
    "cp1252": 3.0,
    **dict.fromkeys(["big5hkscs", "cp932"], 1.5),
    **dict.fromkeys(["cp850", "cp1250", "cp1251", "cp1253", "cp1254", "koi8-r", "mac-roman"], 1.0),
    "cp949": 0.7,
}
LEAST_SCORE = 0.002
SEPARATORS = ",;\t|，；"
MAX_TYPED = 50_000

Rows = list[list[str]]


@dataclass(frozen=True)
class Grid:
    rows: Rows
    title: str = ""
    # `typed` for a list that was cut into names, remarks and contacts here, and `separated` for CSV and the like.
    kind: str = "sheet"
    # Why reading stopped short of the end of the file.
    fault: str = ""
    # Whether a word of two Chinese characters is spread wide, to line up with those of three.
    padded: bool = False

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def filled(self, start: int = 0) -> list[int]:
        return [index for index in range(start, len(self.rows)) if any(self.rows[index])]


@dataclass(frozen=True)
class Document:
    """A workbook's visible sheets, or the one grid of a text file with its encoding."""

    grids: list[Grid]
    encoding: str = ""
    encoding_in_doubt: bool = False


def read_document(data: bytes, encoding: str = "") -> Document:
    if len(data) > MAX_BYTES:
        raise BadList(_("The file is larger than 1 MB."))
    if workbooks.is_workbook(data):
        return Document([_grid(rows, title=title) for title, rows in workbooks.read_sheets(data)] or [Grid([])])
    data, in_doubt = data.removesuffix(b"\x1a"), False
    if not encoding:
        encoding, in_doubt = _guess_encoding(data)
    try:
        encoding = codecs.lookup(encoding).name
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise BadList(_("“%(encoding)s” is not the name of a text encoding.") % {"encoding": encoding}) from None
    text = re.sub("[\0\ud800-\udfff]", "\ufffd", text.replace("\ufeff", "").rstrip("\x1a\0"))
    return Document([_text_grid(text)], encoding, in_doubt)


def _guess_encoding(data: bytes) -> tuple[str, bool]:
    # Cells of ASCII, such as headings and addresses, would pass the whole list off as Western.
    telling = b"".join(cell + b"\n" for cell in re.split(rb"[\r\n,;\t|]", data) if not cell.isascii())
    sample = telling if telling and b"\0" not in data else data
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=MAX_BYTES, compat_names=False, include_encodings=LIKELIHOOD
    )
    best = max(guesses, key=_score)
    if not best["encoding"] and best["mime_type"] != "application/octet-stream":
        raise BadList(_("This is neither text nor a workbook. Save the list as .xlsx or CSV, or paste the names."))
    return best["encoding"] or "utf-8", _score(best) < LEAST_SCORE and not data.isascii()


def _score(guess: chardet.DetectionDict) -> float:
    return guess["confidence"] * LIKELIHOOD.get(guess["encoding"] or "", 1)


def _text_grid(text: str) -> Grid:
    # A list copied from a chat or a README keeps its code fence.
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    if re.match(r"\s*(<(!doctype|html|table|\?xml)|%PDF-|\{\\rtf|[\[{]\s*[{\"])", text, re.IGNORECASE):
        raise BadList(_("This is neither text nor a workbook. Save the list as .xlsx or CSV, or paste the names."))
    fits = {separator: _fit(text, separator) for separator in SEPARATORS if separator == "," or separator in text}
    separator = max(fits, key=fits.__getitem__)
    if grid := _standard_grid(text, list(fits)):
        return grid
    headings, rows_alike, width = fits[separator]
    is_table = headings > 1 or (rows_alike > 0 and (width > 1 or separator in "\t|"))
    lines = list(islice(io.StringIO(text, newline=None), MAX_ROWS + 1))
    if not is_table and len(lines) <= MAX_ROWS:
        if len(text) <= MAX_TYPED and not rows_alike and (aligned := typed_lists.aligned(text)):
            return _grid([row[:MAX_COLUMNS] for row in aligned], kind="separated")
        together = typed_lists.run_together(text) if len(text) <= MAX_TYPED else None
        lines = list(map(_tidy, together or lines))
        if typed_lists.chain_start(lines) is not None:
            return _grid(list(map(typed_lists.chain_row, lines)), kind="typed")
        if together or not (headings or rows_alike or '"' in text):
            return _grid(list(map(typed_lists.bare_row, lines)), kind="typed")
    rows, fault = _split(text, separator, MAX_ROWS)
    return _grid(rows, kind="separated", fault=fault)


def _standard_grid(text: str, separators: list[str]) -> Grid | None:
    """A standard header settles the separator, unless it stands alone above a numbered chain."""
    found = []
    for separator in separators:
        rows, fault = _split(text, separator, MAX_ROWS)
        if (at := standard.header_row(rows)) is not None:
            found.append(((len(standard.columns(rows[at])), len(rows[at])), at, rows, fault))
    if not found:
        return None
    (_known, width), at, rows, fault = max(found, key=lambda each: each[0])
    if width == 1 and typed_lists.counts_up([_tidy(row[0]) for row in rows[at + 1 :] if any(row)]):
        return None
    return _grid(rows, kind="separated", fault=fault)


def _fit(text: str, separator: str) -> tuple[int, int, int]:
    """How well a separator suits: the headings that it brings out, the rows that it cuts alike, the header's width."""
    rows = list(islice(filter(any, _split(text, separator, 4 * HEADER_WITHIN)[0]), HEADER_WITHIN))
    headers = [[heading_of(cell) for cell in row] for row in rows]
    known, width = max(((sum(map(bool, row)), len(row)) for row in headers if NAMES & set(row)), default=(0, 0))
    alike = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    return known, alike if 2 * sum(len(row) > 1 for row in rows) >= len(rows) else 0, width


def _split(text: str, separator: str, most: int) -> tuple[Rows, str]:
    # Spaces after a closing quote are harmless, but a strict reader, which notices an unclosed one, refuses them.
    text = re.sub(rf'" {{1,20}}(?=[{separator}\r\n]|$)', '"', text)
    rows: Rows = []
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True):
            if len(rows) < most:
                rows.append([cell[:MAX_CELL] for cell in row[:MAX_COLUMNS]])
            elif any(row):
                return rows, _too_many_rows()
    except csv.Error:
        return rows, _("Row %(row)d: a quotation mark is out of place, or is never closed.") % {"row": len(rows) + 1}
    return rows, ""


def _grid(rows: Rows, *, title: str = "", kind: str = "sheet", fault: str = "") -> Grid:
    padded = any(cells.WIDELY_PADDED.fullmatch(cell.strip()) for row in rows for cell in row)
    rows = blocks.stacked(rows)
    if any(map(any, rows[MAX_ROWS:])):
        fault = _too_many_rows()
    tidied = [list(map(_tidy, row)) for row in rows[:MAX_ROWS]]
    if kind == "typed":
        used = [column for column in range(3) if any(any(row[column : column + 1]) for row in tidied)]
        tidied = [[row[column] for column in used] for row in tidied]
    return Grid(tidied, title, kind, fault, padded)


def _tidy(cell: str) -> str:
    return " ".join(cell[:MAX_CELL].split()) if cell.isascii() else names.tidy(cell[:MAX_CELL])


def _too_many_rows() -> str:
    return _("The file goes on past row %(limit)d.") % {"limit": MAX_ROWS}
