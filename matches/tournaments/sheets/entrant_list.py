"""The people in an entrant list, row by row, with what is wrong or doubtful about each."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.tournaments.sheets import cells, typed_lists
from matches.tournaments.sheets.headings import NAMES, SURE_NAMES, Heading, heading_of
from matches.tournaments.sheets.limits import MAX_PEOPLE, BadList
from matches.tournaments.sheets.proposal import Choices, Doubt, Layout, propose
from matches.tournaments.sheets.reading import Document, read_document
from matches.tournaments.sheets.workbooks import UNSAVED


@dataclass(frozen=True)
class ListedPerson:
    row: int
    name: str
    username: str = ""
    email: str = ""


class Verdict(StrEnum):
    PERSON = auto()
    NOBODY = auto()  # Plainly not a person, as a count at the foot.
    DOUBTFUL = auto()  # Left out unless the organiser keeps it.
    FAULTY = auto()  # Can't be entered as it stands.


@dataclass(frozen=True)
class Line:
    """A row under the header. A person with a `remark` is taken without their bad email address."""

    person: ListedPerson
    verdict: Verdict = Verdict.PERSON
    remark: str = ""
    taken: bool = False


@dataclass(frozen=True)
class EntrantList:
    document: Document
    choices: Choices
    layout: Layout
    lines: list[Line]

    @property
    def people(self) -> list[ListedPerson]:
        return [line.person for line in self.lines if line.taken]

    def refuse_if_unclear(self, lenient: bool = False) -> None:
        """For callers who see no preview. Being lenient passes over bad rows, but settles no doubt about the whole."""
        if self.layout.grid.fault:
            raise BadList(self.layout.grid.fault)
        if self.layout.doubts:
            raise BadList(*map(_with_setting, self.layout.doubts))
        flagged = [line for line in self.lines if line.remark and line.person.row not in self.choices.skip]
        if not lenient and (bad := [line for line in flagged if line.verdict != Verdict.NOBODY and _unsettled(line)]):
            raise bad_rows([_with_advice(line) for line in bad])
        if not self.people:
            raise BadList(_("The list has nobody in it."))


def _unsettled(line: Line) -> bool:
    return not (line.verdict == Verdict.DOUBTFUL and line.taken)


def _with_setting(doubt: Doubt) -> str:
    return _("%(cause)s Settle it with ?%(setting)s=.") % {"cause": doubt.cause, "setting": doubt.setting}


def _with_advice(line: Line) -> str:
    problem = at_row(line.person.row, line.remark)
    if line.verdict != Verdict.DOUBTFUL:
        return problem
    return _("%(problem)s Settle it with ?skip=%(row)d or ?keep=%(row)d.") % {
        "problem": problem,
        "row": line.person.row,
    }


def at_row(row: int, problem: str) -> str:
    return _("Row %(row)d: %(problem)s") % {"row": row, "problem": problem}


def bad_rows(problems: list[str]) -> BadList:
    return BadList(*problems[:19], _("To import all that can be used, add ?lenient=true."))


def read_list(data: bytes, choices: Choices) -> EntrantList:
    """Raises BadList only for a file that can't be opened, or is past a limit."""
    document = read_document(data, choices.encoding)
    layout = propose(document, choices)
    lines: list[Line] = []
    rows, firsts, count = _Rows(layout, choices), _Firsts(), 0
    for index in rows.indexes if layout.name else []:
        line = rows.line(index, count)
        wanted = line.verdict == Verdict.PERSON or (line.person.row in choices.keep and line.verdict != Verdict.FAULTY)
        if wanted and line.person.row not in choices.skip:
            line = _checked(line, firsts)
        lines.append(line)
        if (count := count + (line.verdict != Verdict.NOBODY)) > MAX_PEOPLE:
            raise BadList(_("The list has more than %(limit)d people.") % {"limit": MAX_PEOPLE})
    return EntrantList(document, choices, layout, lines)


def read_people(data: bytes, choices: Choices | None = None) -> list[ListedPerson]:
    """Everyone in a list, or BadList with what must be mended or settled."""
    found = read_list(data, choices or Choices())
    found.refuse_if_unclear()
    return found.people


class _Rows:
    """Tells the people from whatever else stands under a header."""

    def __init__(self, layout: Layout, choices: Choices) -> None:
        self.layout, self.grid = layout, layout.grid
        self.indexes = self.grid.filled(layout.start)
        leading = [self.grid.cell(index, layout.name[0]) for index in self.indexes] if layout.name else []
        written = [cell for cell in leading if cell]
        self.numbered = any(map(cells.could_be_name, written)) and typed_lists.chain_start(written) is not None
        self.sectioned = 2 * sum(map(cells.is_section, written)) < len(written)
        self.of_words = 2 * sum(map(cells.could_be_name, written)) >= len(written)
        self.keeps_to_header = self.grid.kind == "separated" and bool(layout.header) and not choices.name
        self.family = layout.headed(Heading.FAMILY) or (layout.headed(Heading.GIVEN) and layout.headed(Heading.NAME))

    def line(self, index: int, people_above: int) -> Line:
        username, email = (self._optional(index, column) for column in (self.layout.username, self.layout.email))
        person = ListedPerson(index + 1, self._name(index), username, "" if cells.is_nothing(email) else email)
        if remark := self._why_nobody(index, person, people_above):
            return Line(person, Verdict.NOBODY, remark)
        if remark := _fault(person):
            return Line(person, Verdict.FAULTY, remark)
        if remark := self._doubt(index, person):
            return Line(person, Verdict.DOUBTFUL, remark)
        return Line(person)

    def _optional(self, index: int, column: int | None) -> str:
        text = "" if column is None else self.grid.cell(index, column)
        return "" if text == UNSAVED or not text.strip("-–—/无無") else text

    def _name(self, index: int) -> str:
        parts = {column: self.grid.cell(index, column) for column in self.layout.name}
        first = self.layout.name[0]
        if self.numbered:
            parts[first] = typed_lists.unnumbered(parts[first])
        if bullet := cells.BULLET.match(parts[first]):
            parts[first] = parts[first][bullet.end() :]
        if cells.is_han("".join(parts.values())):
            return "".join(parts[column] for column in sorted(parts, key=lambda column: column not in self.family))
        return " ".join(filter(None, parts.values()))

    def _why_nobody(self, index: int, person: ListedPerson, people_above: int) -> str:
        row = [cell for cell in self.grid.rows[index] if cell]
        if self._repeats_header(index):
            return _("the header again.")
        has_name = cells.could_be_name(person.name)
        is_tally = self.of_words and index == self.indexes[-1] and row == [str(people_above)] == [person.name]
        if is_tally or cells.is_count(person.name) or (not has_name and any(map(cells.is_count, row[:3]))):
            return _("a count, not a person.")
        if all(cells.is_note(cell) or not cells.could_be_name(cell) for cell in row) and any(map(cells.is_note, row)):
            return _("a note, not a person.")
        is_rule = len(person.name) > 1 and not person.name.strip("-–—_=:.… ")
        if is_rule or not (person.name or person.username or person.email or any(map(self._says_something, row))):
            return _("an empty row.")
        return ""

    def _says_something(self, cell: str) -> bool:
        """A row's number, an unticked box and a formula's zero are there before anyone signs up."""
        return not (cells.is_nothing(cell) or cell.casefold() == "false" or not typed_lists.unnumbered(cell))

    def _repeats_header(self, index: int) -> bool:
        header, first = self.layout.header, self.layout.name[0]
        cell, above = self.grid.cell(index, first), "".join(header[first : first + 1])
        if not cell or heading_of(cell) not in NAMES or not above:
            return False
        translated = heading_of(cell) in SURE_NAMES and not any(char.isdigit() for char in cell)
        return (translated or names.fold(cell) == names.fold(above)) and all(
            heading_of(self.grid.cell(index, column)) in (None, heading_of(header[column]))
            for column in (self.layout.username, self.layout.email)
            if column is not None and column < len(header)
        )

    def _doubt(self, index: int, person: ListedPerson) -> str:
        row = self.grid.rows[index]
        if self.keeps_to_header and any(row[len(self.layout.header) :]):
            return _("it has more cells than the header. Quote a name that has a comma, or choose its columns.")
        alone = sum(map(bool, row)) == len([column for column in self.layout.name if self.grid.cell(index, column)])
        headings = [heading for cell in row[:20] if (heading := heading_of(cell))]
        if (
            (len(headings) > 1 and SURE_NAMES & set(headings))
            or (self.numbered and not cells.NUMBERED.match(self.grid.cell(index, self.layout.name[0])))
            or (alone and (cells.is_aside(person.name) or (self.sectioned and cells.is_section(person.name))))
            or re.search(r"、|[+＋] ?\d$", person.name)
            or any(map(cells.is_example, [person.name, row[0]]))
            or (not self.layout.header and not any(unicodedata.category(char) in LETTERS for char in person.name))
            or (not self.layout.header and cells.ADDRESS.search(person.name))
        ):
            return _("“%(name)s” doesn't look like a person.") % {"name": person.name}
        return ""


LETTERS = ("Lu", "Ll", "Lt", "Lm", "Lo", "So")


def _fault(person: ListedPerson) -> str:
    text = person.name + person.username + person.email
    if not person.name:
        return _("the name is missing.")
    if UNSAVED in person.name:
        return _("a formula has no saved value. Type the text, or open the file in Excel and save it.")
    if cells.DATE.fullmatch(person.name):
        return _("a cell was saved as a date. Format it as text and type it again.")
    if cells.SHEET_ERROR.search(person.name):
        return _("“%(name)s” doesn't look like a person.") % {"name": person.name}
    if len(person.name) > names.NICKNAME_LENGTH:
        return _("the name is longer than %(limit)d characters.") % {"limit": names.NICKNAME_LENGTH}
    if "\ufffd" in text or any(unicodedata.category(character) == "Cc" for character in text):
        return _("it has characters that can't be read. Choose another encoding, or type it again.")
    return ""


class _Firsts:
    """The first row to have each name and each username."""

    def __init__(self) -> None:
        self.names: dict[str, ListedPerson] = {}
        self.usernames: dict[str, ListedPerson] = {}

    def clash(self, person: ListedPerson) -> str:
        namesake = self.names.setdefault(names.fold(person.name), person)
        holder = self.usernames.setdefault(names.fold(person.username), person) if person.username else person
        if holder is not person:
            problem = _("the username “%(username)s” is also in row %(other)d.")
            return problem % {"username": person.username, "other": holder.row}
        if namesake is not person and not (namesake.username and person.username):
            problem = _("“%(name)s” is also in row %(other)d. Remove one, or tell them apart, as with an initial.")
            return problem % {"name": person.name, "other": namesake.row}
        return ""


def _checked(line: Line, firsts: _Firsts) -> Line:
    person = line.person
    if problem := _fault(person) or firsts.clash(person):
        return Line(person, Verdict.FAULTY, problem)
    if person.email and not is_email(person.email):
        remark = _("“%(email)s” is not an email address.") % {"email": person.email}
        return Line(replace(person, email=""), Verdict.PERSON, remark, taken=True)
    return replace(line, taken=True)


def is_email(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= 254
