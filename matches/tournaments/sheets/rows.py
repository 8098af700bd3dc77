"""Tells the people in a list from whatever else stands under its header."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum, auto

from django.utils.translation import gettext as _

from matches.accounts import names
from matches.tournaments.sheets import cells, typed_lists
from matches.tournaments.sheets.headings import NAMES, SURE_NAMES, Heading, heading_of, plain
from matches.tournaments.sheets.layout import Choices, Layout
from matches.tournaments.sheets.naming import Naming
from matches.tournaments.sheets.workbooks import UNSAVED

FIGURE = re.compile(r"[1-9][\d.,]*")
# An emoji will do for a letter.
LETTERS = ("Lu", "Ll", "Lt", "Lm", "Lo", "So")


@dataclass(frozen=True)
class ListedPerson:
    row: int
    name: str
    username: str = ""
    email: str = ""


class Verdict(StrEnum):
    PERSON = auto()
    NOBODY = auto()  # Plainly not a person, as a count at the foot.
    DOUBTFUL = auto()  # Left out unless it is kept, or stands in a standard list.
    FAULTY = auto()  # Can't be entered as it stands.


@dataclass(frozen=True)
class Line:
    """A row under the header. One that `stops` the list must be settled by a caller who has no preview."""

    person: ListedPerson
    verdict: Verdict = Verdict.PERSON
    remark: str = ""
    taken: bool = False
    stops: bool = False


class Rows:
    def __init__(self, layout: Layout, choices: Choices) -> None:
        self.layout, self.grid = layout, layout.grid
        self.indexes = self.grid.filled(layout.start)
        written = [cell for row in self.indexes for at in layout.name[:1] if (cell := self.grid.cell(row, at))]
        self.names = Naming(layout, written)
        self.of_words = any(map(cells.could_be_name, written))
        sections = list(filter(cells.is_section, written))
        self.sectioned = 2 * len(sections) < len(written)
        kinds = {section[-1] if cells.is_han(section[-1]) else section.split()[0] for section in sections}
        self.in_sections = self.sectioned and len(sections) > len(kinds) and sections[0] == written[0]
        self.all_headings = all(map(heading_of, written))
        self.keeps_to_header = self.grid.kind == "separated" and bool(layout.header) and not choices.name

    def line(self, index: int, people_above: int) -> Line:
        username, email = (self._optional(index, column) for column in (self.layout.username, self.layout.email))
        name = self.names.at(index)
        if cells.has_address(name):
            name, address = typed_lists.without_contact(name)
            email = email or address
        person = ListedPerson(
            index + 1, name, username, "" if cells.is_nothing(email) else email.removeprefix("mailto:")
        )
        if remark := self._why_nobody(index, person, people_above):
            return Line(person, Verdict.NOBODY, remark)
        if remark := fault_of(person):
            return Line(person, Verdict.FAULTY, remark, stops=True)
        if self.keeps_to_header and any(self.grid.rows[index][len(self.layout.header) :]):
            remark = _("it has more cells than the header. Quote a name that has a comma, or choose its columns.")
            return Line(person, Verdict.DOUBTFUL, remark, stops=True)
        if remark := self._doubt(index, person):
            return Line(person, Verdict.DOUBTFUL, remark, stops=not self.layout.standard or self._divides(person.name))
        return Line(person)

    def _optional(self, index: int, column: int | None) -> str:
        text = "" if column is None else self.grid.cell(index, column)
        return "" if text == UNSAVED or not text.strip("-–—/无無") else text

    def _why_nobody(self, index: int, person: ListedPerson, people_above: int) -> str:
        row = [cell for cell in self.grid.rows[index] if cell]
        if self._repeats_header(index):
            return _("the header again.")
        if self._is_count(index, person, people_above):
            return _("a count, not a person.")
        words = [typed_lists.unnumbered(cell) for cell in row if cells.could_be_name(cell) or cells.is_note(cell)]
        parts = [self.grid.cell(index, column) for column in self.layout.name]
        is_one_word = row[0].isalpha() and row[0] in (person.name, *parts)
        is_note = words and all(map(cells.is_note, words)) and (not person.name or cells.is_note(person.name))
        if is_note or (index == self.indexes[0] and cells.is_example(row[0]) and not is_one_word):
            return _("a note, not a person.")
        if not (person.name or person.username or person.email or self._says_something(index)):
            return _("an empty row.")
        return ""

    def _is_count(self, index: int, person: ListedPerson, people_above: int) -> bool:
        row = [cell for cell in self.grid.rows[index] if cell]
        if cells.is_count(person.name):
            return True
        parts = [self.grid.cell(index, column) for column in self.layout.name]
        label = row[: row.index(figure)] if (figure := next(filter(FIGURE.fullmatch, parts), "")) else []
        label = [cell for cell in label if not cell[-1].isdigit()] if person.name else row[:3]
        if any(map(cells.mentions_total, label)):
            return True
        tally = re.fullmatch(rf"({cells.TOTALS} ?)?{people_above}", plain(" ".join(row)))
        return self.of_words and index == self.indexes[-1] and bool(tally)

    def _says_something(self, index: int) -> bool:
        """A row's number, an unticked box and whatever was filled down are there before anyone signs up."""
        return any(
            typed_lists.unnumbered(cell)
            and not (cells.is_nothing(cell) or cells.is_vacancy(cell) or cell.casefold() == "false")
            and cell != self.grid.cell(index - 1, column)
            for column, cell in enumerate(self.grid.rows[index])
        )

    def _repeats_header(self, index: int) -> bool:
        """In the same words, or in another language."""
        cell, above = self.grid.cell(index, self.layout.name[0]), self.layout.heading(self.layout.name[0])
        if not above or heading_of(cell) not in NAMES or any(map(cells.has_address, self.grid.rows[index])):
            return False
        if heading_of(cell) == Heading.FULL_NAME or names.fold(cell) in ("name", names.fold(above)):
            return True
        beside = [column for column in self.layout.headed(*Heading) if column != self.layout.name[0]]
        pairs = [(self.grid.cell(index, column), self.layout.heading(column)) for column in beside]
        alike = [heading_of(text) == heading_of(heading) and not text[-1:].isdigit() for text, heading in pairs]
        return bool(alike) and all(alike) and index == self.layout.start and heading_of(cell) in SURE_NAMES

    def _doubt(self, index: int, person: ListedPerson) -> str:
        for column, answer in enumerate(self.grid.rows[index]):
            if answer and cells.says_not_coming(self.layout.heading(column), answer):
                return _("“%(answer)s” may mean that they aren't coming.") % {"answer": answer}
        if self._is_heading(index) or self._is_stray(index, person.name) or self._is_odd_one_out(index, person.name):
            return _("“%(name)s” doesn't look like a person.") % {"name": person.name}
        return ""

    def _divides(self, name: str) -> bool:
        """Such a row is nobody, but those under it may not be meant to play."""
        return cells.is_waiting_list(name) or (self.in_sections and cells.is_section(name))

    def _is_heading(self, index: int) -> bool:
        """The header of another table, or the side of a table that runs across."""
        headings = [heading for cell in self.grid.rows[index][:20] if (heading := heading_of(cell))]
        runs_across = len(self.layout.header) > 1 and len(self.layout.headed(*Heading)) == 1 and self.all_headings
        is_headed = heading_of(self.grid.cell(index, self.layout.name[0])) not in (None, Heading.SOME_NAME)
        return runs_across or (is_headed and len(headings) > 1 and bool(SURE_NAMES & set(headings)))

    def _is_stray(self, index: int, name: str) -> bool:
        row = self.grid.rows[index]
        is_alone = sum(map(bool, row)) == sum(bool(self.grid.cell(index, column)) for column in self.layout.name)
        if is_alone and (cells.is_aside(name) or (self.sectioned and cells.is_section(name))):
            return True
        if cells.is_nothing(name) and not re.search("[A-Za-z]", name) and self.of_words:
            return True
        return bool(re.search(r"、|[+＋] ?\d$", name)) or cells.is_example(name) or cells.is_example(row[0])

    def _is_odd_one_out(self, index: int, name: str) -> bool:
        if self.names.numbered and not cells.NUMBERED.match(self.grid.cell(index, self.layout.name[0])):
            return True
        if self.layout.header:
            return bool(FIGURE.fullmatch(name)) and self.of_words and index == self.indexes[-1]
        has_letters = any(unicodedata.category(char) in LETTERS for char in name)
        is_at_an_end = len(self.indexes) > 1 and index in (self.indexes[0], self.indexes[-1])
        return not has_letters or cells.has_address(name) or (is_at_an_end and cells.is_title(name))


def fault_of(person: ListedPerson) -> str:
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
