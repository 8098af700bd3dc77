"""Turns an uploaded CSV or xlsx file into rows of text, within fixed limits."""

import codecs
import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _
from openpyxl import load_workbook

MAX_BYTES = 1024 * 1024
MAX_UNPACKED_BYTES = 4 * MAX_BYTES
MAX_PARTS = 200
# Parsing time goes by XML elements, not bytes. A style or the like takes about five times as long as a cell.
MAX_ELEMENTS = 80_000
CELL_TAG = re.compile(rb"<(?:\w{1,10}:)?(?:c|v|t|si|is|row)[ />]")
MAX_SHEETS = 20
MAX_ROWS = 10_000
MAX_COLUMNS = 100
DELIMITERS = ",;\t|，；"
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class BadList(Exception):
    """The list can't be used. Each problem is a sentence for the organiser."""

    def __init__(self, *problems: str) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


@dataclass
class Grid:
    rows: list[list[str]]
    title: str = ""
    # Cells, as (row, column) from 0, that hold a date, and those whose formula has no saved value.
    dates: set[tuple[int, int]] = field(default_factory=set)
    unsaved: set[tuple[int, int]] = field(default_factory=set)
    # Why reading stopped short of the end of the file.
    fault: str = ""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_grids(data: bytes) -> list[Grid]:
    """A workbook's visible sheets, or a text file split by each delimiter that it might use."""
    if len(data) > MAX_BYTES:
        raise BadList(_("The file is larger than 1 MB."))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadList(_("This is an old .xls file, or it has a password. Save it as .xlsx or CSV, without one."))
    if is_workbook(data):
        return _sheets(data)
    text = _decode(data).replace("\ufeff", "").rstrip("\x1a\x00")
    # A list copied from a chat or a README keeps its code fence.
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    return [_split(text, delimiter) for delimiter in DELIMITERS if delimiter == "," or delimiter in text]


def _decode(data: bytes) -> str:
    encodings = [encoding for mark, encoding in MARKS if data.startswith(mark)][:1]
    if not encodings and re.search(b"[\n\r]\x00|\x00[\n\r]", data) and data.count(0) > 1:
        encodings = ["utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252", "gb18030"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if (encoding != "cp1252" or _looks_western(text)) and (encoding != "gb18030" or _looks_chinese(text)):
            return text
    raise BadList(_("The file's text encoding can't be recognised. Save it as “CSV UTF-8” or as .xlsx."))


def _looks_western(text: str) -> bool:
    """Müller is also valid GB18030. But Chinese read as Western gives runs of accents and signs, not words."""
    runs = re.findall(r"[^\x00-\x7f]+", re.sub("[\xa0‘’“”–—…€]", " ", text))
    return all(len(run) == 1 or (len(run) == 2 and run.isalpha() and run[1].islower()) for run in runs)


def _looks_chinese(text: str) -> bool:
    """Almost any bytes decode as GB18030, but only real Chinese is mostly everyday characters."""
    han = re.findall("[\u4e00-\u9fff\ue000-\uf8ff]", text)
    return 2 * sum(bool(character.encode("gb2312", "ignore")) for character in han) >= len(han)


def _split(text: str, delimiter: str) -> Grid:
    grid = Grid([])
    # Spaces after a closing quote are harmless, but a strict reader, which notices an unclosed one, refuses them.
    text = re.sub(rf'" {{1,20}}(?=[{delimiter}\r\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            if len(grid.rows) < MAX_ROWS:
                grid.rows.append(row[:MAX_COLUMNS])
            elif any(row):
                grid.fault = _too_many_rows()
                break
    except csv.Error:
        grid.fault = _("Row %(row)d: a quotation mark is out of place, or is never closed.") % {
            "row": len(grid.rows) + 1
        }
    return grid


def _too_many_rows() -> str:
    return _("The file goes on past row %(limit)d.") % {"limit": MAX_ROWS}


def _sheets(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            safe = _unpacked(archive)
            return [_sheet(*pair) for pair in zip(_cells(safe, True), _cells(safe, False), strict=True)]
    except BadList:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything, from zipfile, XML or openpyxl.
        raise BadList(_("The file is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV.")) from error


def _unpacked(archive: zipfile.ZipFile) -> bytes:
    """The same workbook, uncompressed. The sizes that an archive declares can lie, so this counts what it reads."""
    parts, room, out = archive.infolist(), MAX_UNPACKED_BYTES, io.BytesIO()
    too_large = BadList(
        _("The workbook holds too much besides the list. Copy the list into a new one, or save as CSV.")
    )
    elements = 0
    if len(parts) > MAX_PARTS:
        raise too_large
    with zipfile.ZipFile(out, "w") as copy:
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(part) as source:
                content = source.read(room + 1)
            room -= len(content)
            if room >= 0 and content.lstrip(b"\xef\xbb\xbf\xfe\xff\x00 \t\r\n").startswith(b"<"):
                elements += 5 * (content.count(b"<") - content.count(b"</")) - 4 * len(CELL_TAG.findall(content))
            if room < 0 or elements > MAX_ELEMENTS:
                raise too_large
            copy.writestr(part.filename, content)
    return out.getvalue()


Sheet = tuple[str, list[Sequence[object]]]


def _cells(data: bytes, values: bool) -> Iterator[Sheet]:
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
    if len(book.worksheets) > MAX_SHEETS:
        raise BadList(_("The workbook has more than %(limit)d sheets.") % {"limit": MAX_SHEETS})
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs record the wrong extent.
            rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), MAX_ROWS + 1)
            yield sheet.title, [row if row.count(None) < len(row) else () for row in rows]


def _sheet(values: Sheet, formulas: Sheet) -> Grid:
    grid = Grid([], values[0])
    for number, (row, sources) in enumerate(zip(values[1], formulas[1], strict=True)):
        grid.rows.append([_text(value) for value in row])
        for column, source in enumerate(sources):
            value = row[column] if row else None
            if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
                grid.dates.add((number, column))
            elif value is None and source is not None:
                grid.unsaved.add((number, column))
    if any(map(any, grid.rows[MAX_ROWS:])):
        grid.fault = _too_many_rows()
    return grid


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
