"""The people in an entrant list, row by row, with what is wrong or doubtful about each."""

from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.tournaments.sheets.layout import Choices, Doubt, Layout
from matches.tournaments.sheets.limits import MAX_PEOPLE, BadList
from matches.tournaments.sheets.proposal import propose
from matches.tournaments.sheets.reading import Document, read_document
from matches.tournaments.sheets.rows import Line, ListedPerson, Rows, Verdict, fault_of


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
        bad = [line for line in self.lines if line.stops and line.person.row not in self.choices.skip]
        if bad and not lenient:
            raise bad_rows([_with_advice(line) for line in bad])
        if not self.people:
            raise BadList(_("The list has nobody in it."))


def _with_setting(doubt: Doubt) -> str:
    return _("%(cause)s Settle it with ?%(setting)s=.") % {"cause": doubt.cause, "setting": doubt.setting}


def _with_advice(line: Line) -> str:
    problem = at_row(line.person.row, line.remark)
    if line.verdict != Verdict.DOUBTFUL or line.taken:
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
    """Raises BadList only for a file that can't be opened, or choices that don't fit it."""
    document = read_document(data, choices.encoding)
    layout = propose(document, choices)
    lines: list[Line] = []
    rows, firsts, count = Rows(layout, choices), _Firsts(), 0
    for index in rows.indexes if layout.name else []:
        line = rows.line(index, count)
        if _is_wanted(line, choices):
            line = _checked(
                line, firsts, strict="email" in layout.standard or not layout.standard or bool(choices.email)
            )
        lines.append(line)
        if (count := count + (line.verdict != Verdict.NOBODY)) > MAX_PEOPLE:
            too_many = _("The list has more than %(limit)d people.") % {"limit": MAX_PEOPLE}
            layout.grid = replace(layout.grid, fault=too_many)
            break
    return EntrantList(document, choices, layout, lines)


def _is_wanted(line: Line, choices: Choices) -> bool:
    if line.verdict == Verdict.FAULTY or line.person.row in choices.skip:
        return False
    is_trusted = line.verdict == Verdict.DOUBTFUL and not (line.stops or choices.wary)
    return line.verdict == Verdict.PERSON or is_trusted or line.person.row in choices.keep


def read_people(data: bytes, choices: Choices | None = None) -> list[ListedPerson]:
    """Everyone in a list, or BadList with what must be mended or settled."""
    found = read_list(data, choices or Choices())
    found.refuse_if_unclear()
    return found.people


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


def _checked(line: Line, firsts: _Firsts, strict: bool) -> Line:
    """Unless `strict`, a bad address stops nothing: a standard list never said that its column holds addresses."""
    person = line.person
    if problem := fault_of(person) or firsts.clash(person):
        return Line(person, Verdict.FAULTY, problem, stops=True)
    if person.email and not is_email(person.email):
        remark = _("“%(email)s” is not an email address.") % {"email": person.email}
        return Line(
            replace(person, email=""), line.verdict, f"{line.remark} {remark}".strip(), taken=True, stops=strict
        )
    return replace(line, taken=True, stops=False)


def is_email(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= 254
