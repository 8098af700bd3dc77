"""The sheets of an xlsx, xls or ods file, read within fixed limits of size, memory and time."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from django.utils.translation import gettext as _

from matches.tournaments.sheets.limits import MAX_BYTES, MAX_CELL, MAX_COLUMNS, MAX_ROWS, MAX_SHEETS, BadList
from matches.tournaments.sheets.workbook_process import TOO_LARGE, TOO_MANY_SHEETS

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_BYTES = 4 * MAX_BYTES
MAX_PARTS = 200
MAX_SECONDS = 10
# calamine reads an error, and a formula that was never worked out, as an empty cell. That would drop a person unseen.
UNSAVED = "#UNSAVED!"
UNSAVED_CELL = re.compile(rb'(<c r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def read_sheets(data: bytes) -> list[tuple[str, list[list[str]]]]:
    """The title and rows of each visible sheet, up to one row past the limit."""
    limits = map(str, (MAX_SHEETS, MAX_ROWS + 1, MAX_COLUMNS, MAX_CELL))
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), *limits]
    book = _unpacked(data) if data.startswith(ZIP) else data
    try:
        done = subprocess.run(command, input=book, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise _too_large() from None
    if done.returncode == TOO_MANY_SHEETS:
        raise BadList(_("The workbook has more than %(limit)d sheets.") % {"limit": MAX_SHEETS})
    if done.returncode == TOO_LARGE or done.returncode < 0:
        raise _too_large()
    if done.returncode:
        raise _damaged()
    return [(title, rows) for title, rows in json.loads(done.stdout)]


def _unpacked(data: bytes) -> bytes:
    """The same workbook, uncompressed. The sizes that an archive declares can lie, so this counts what it reads."""
    room, out = MAX_UNPACKED_BYTES, io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(out, "w") as copy:
            if len(archive.infolist()) > MAX_PARTS:
                raise _too_large()
            for part in {part.filename: part for part in archive.infolist()}.values():
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise _damaged()
                with archive.open(part) as source:
                    content = source.read(room + 1)
                if (room := room - len(content)) < 0:
                    raise _too_large()
                copy.writestr(part.filename, _with_errors_as_text(content) if "sheets/" in part.filename else content)
    except BadList:
        raise
    except Exception as error:  # A damaged archive can raise nearly anything, from zipfile or zlib.
        raise _damaged() from error
    return out.getvalue()


def _with_errors_as_text(sheet: bytes) -> bytes:
    return UNSAVED_CELL.sub(rb'\1 t="str"><v>%s</v></c>' % UNSAVED.encode(), sheet).replace(b' t="e">', b' t="str">')


def _too_large() -> BadList:
    return BadList(_("The workbook holds too much besides the list. Copy the list into a new one, or save as CSV."))


def _damaged() -> BadList:
    return BadList(_("The file is damaged, has a password, or is not a workbook. Save it again as .xlsx or CSV."))
