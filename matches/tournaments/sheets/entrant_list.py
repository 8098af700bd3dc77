"""Finds the people in a spreadsheet. What could be read in two ways is refused, with its row."""

import re
import unicodedata
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from matches.tournaments.sheets.reading import BadList, Grid, is_workbook, read_grids

MAX_PEOPLE = 1000
MAX_NAME = 40
MAX_PROBLEMS = 20
HEADINGS = {
    "name": "name names fullname playername displayname 姓名 名字 名称 选手姓名",
    "username": "username usernames user login account 用户名 账号 帐号 用戶名",
    "email": "email emails emailaddress mail 邮箱 电子邮箱 电子邮件 邮件 邮箱地址 郵箱",
}
COLUMN_OF = {heading: column for column, headings in HEADINGS.items() for heading in headings.split()}
INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
SHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!)")
FOOTER = re.compile(r"((grand |sub)?total|合计|总计)\b\W*(\d.*)?", re.IGNORECASE)


@dataclass(frozen=True)
class ListedPerson:
    row: int
    name: str
    username: str = ""
    email: str = ""


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def at_row(row: int, problem: str) -> str:
    return _("Row %(row)d: %(problem)s") % {"row": row, "problem": problem}


def read_people(data: bytes) -> list[ListedPerson]:
    """Everyone in a CSV or xlsx file, or BadList with what must be mended."""
    grid, start = _find_table(read_grids(data), is_workbook(data))
    if grid.fault:
        raise BadList(grid.fault)
    columns = _columns(grid.rows[start], start + 1)
    people: list[ListedPerson] = []
    problems: list[str] = []
    for index in range(start + 1, len(grid.rows)):
        row = [tidy(cell) for cell in grid.rows[index]]
        cells = {name: row[column] if column < len(row) else "" for name, column in columns.items()}
        unsaved = any((index, column) in grid.unsaved for column in columns.values())
        if not (any(row) or unsaved) or _headings(row) == _headings(grid.rows[start]):
            continue
        person = ListedPerson(index + 1, **cells)
        if unsaved and not person.name:
            problem = _("a formula has no saved value. Type the text, or open the file in Excel and save it.")
        elif any((index, column) in grid.dates for column in columns.values()):
            problem = _("a cell was saved as a date. Format it as text and type it again.")
        elif not grid.title and any(row[len(grid.rows[start]) :]):
            problem = _("it has more cells than the header. Put a name that has a comma in quotation marks.")
        else:
            problem = _fault(person)
        if problem:
            problems.append(at_row(person.row, problem))
        else:
            people.append(person)
        if len(people) > MAX_PEOPLE:
            raise BadList(_("The list has more than %(limit)d people.") % {"limit": MAX_PEOPLE})
    if problems := problems + _repeats(people):
        raise BadList(*problems[:MAX_PROBLEMS])
    if not people:
        raise BadList(_("The list has a header, but nobody under it."))
    return people


def _headings(row: list[str]) -> list[tuple[int, str]]:
    """The known columns in a row. A note in brackets, as in “Email (optional)”, is passed over."""
    keys = (re.sub(r"\(.*\)|[\s_\-*:.#'\"]", "", fold(cell[:100])) for cell in row)
    return [(index, COLUMN_OF[key]) for index, key in enumerate(keys) if key in COLUMN_OF]


def _header(grid: Grid) -> tuple[int, int] | None:
    """How many known columns the header has, and its index."""
    for index, row in enumerate(grid.rows):
        if any(row) and any(name == "name" for _index, name in _headings(row)):
            return len(_headings(row)), index
    return None


def _find_table(grids: list[Grid], workbook: bool) -> tuple[Grid, int]:
    found = [(grid, *header) for grid in grids if (header := _header(grid))]
    if not found:
        fault = grids[0].fault if grids and all(grid.fault for grid in grids) else ""
        raise BadList(fault or _("No column is headed “name” or “姓名”. Add a header row above the names."))
    if workbook and len(found) > 1:
        sheets = ", ".join(grid.title for grid, _known, _index in found)
        raise BadList(_("Several sheets have a name column (%(sheets)s). Keep only one.") % {"sheets": sheets})
    grid, _known, index = max(found, key=lambda each: (each[1], len(each[0].rows[each[2]])))
    return grid, index


def _columns(header: list[str], row: int) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, name in _headings(header):
        if columns.setdefault(name, index) != index:
            raise BadList(at_row(row, _("two columns could be the “%(name)s” column. Remove one.") % {"name": name}))
    return columns


def _fault(person: ListedPerson) -> str:
    text = person.name + person.username + person.email
    if not person.name:
        return _("the name is missing.")
    if len(person.name) > MAX_NAME:
        return _("the name is longer than %(limit)d characters.") % {"limit": MAX_NAME}
    if len(person.username) > 150 or len(person.email) > 254:
        return _("the username or email address is too long.")
    if "\ufffd" in text or any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        return _("it has characters that can't be read. Type it again.")
    if SHEET_ERROR.fullmatch(person.name) or FOOTER.fullmatch(person.name) or person.name.startswith("# "):
        return _("“%(name)s” doesn't look like a person. Remove the row, or change the name.") % {"name": person.name}
    try:
        if person.email:
            validate_email(person.email)
    except ValidationError:
        return _("“%(email)s” is not an email address.") % {"email": person.email}
    return ""


def _repeats(people: list[ListedPerson]) -> list[str]:
    problems = []
    names: dict[str, ListedPerson] = {}
    usernames: dict[str, ListedPerson] = {}
    for person in people:
        namesake = names.setdefault(fold(person.name), person)
        holder = usernames.setdefault(fold(person.username), person) if person.username else person
        if holder is not person:
            problem = _("the username “%(username)s” is also in row %(other)d.")
            problems.append(at_row(person.row, problem % {"username": person.username, "other": holder.row}))
        elif namesake is not person and not (namesake.username and person.username):
            problem = _("“%(name)s” is also in row %(other)d. Remove one, or tell them apart, as with an initial.")
            problems.append(at_row(person.row, problem % {"name": person.name, "other": namesake.row}))
    return problems
