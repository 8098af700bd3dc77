"""Finds which columns of a list hold the name, the username and the email address."""

import re

from django.utils.translation import gettext as _

from matches.tournaments.sheets import cells, typed_lists
from matches.tournaments.sheets.headings import SURE_NAMES, Heading, plain
from matches.tournaments.sheets.layout import SAMPLE, Choices, Doubt, Layout


def find_name(layout: Layout) -> list[int]:
    found = _headed_name(layout) or _unheaded_name(layout)
    _doubt_extra_cells(layout)
    return found


def _headed_name(layout: Layout) -> list[int]:
    def filled(*headings: Heading) -> list[int]:
        return [column for column in layout.headed(*headings) if layout.sample(column)]

    whole, given, family = filled(Heading.FULL_NAME, Heading.NAME), filled(Heading.GIVEN), filled(Heading.FAMILY)
    if layout.standard and layout.sample(column := layout.standard["name"]):
        return _standard_name(layout, column, whole, given, family)
    lacks_a_part = len(whole) == 1 and filled(Heading.NAME) and bool(given) != bool(family)
    if lacks_a_part and not _repeats_part(layout, whole[0], (given or family)[0]):
        whole, given, family = [], given or whole, family or whole
    if not whole and given and family:
        if len(given) > 1:
            _doubt_the_columns(layout, sorted(given + family))
        return [given[0], *filled(Heading.MIDDLE)[:1], *(family if len(given) == 1 else family[:1])][:3]
    if whole:
        # 名称 is as often the name of a team.
        rivals = filled(Heading.PLAYER) if layout.header[whole[0]] in ("名称", "名稱") else []
        return _one_of(
            layout, whole + [each for each in rivals if _varied(layout, each) and cells.is_han(layout.header[each])]
        )
    for heading in (Heading.PLAYER, Heading.NICKNAME, Heading.GIVEN, Heading.FAMILY, Heading.SOME_NAME):
        if found := list(filter(layout.holds_names, filled(heading))):
            sure = heading in (Heading.PLAYER, Heading.NICKNAME)
            rivals = layout.headed(Heading.SOME_NAME) if sure else layout.headed(None, Heading.SOME_NAME)
            return _one_of(layout, found + [each for each in rivals if each not in found and _varied(layout, each)])
    return layout.headed(*SURE_NAMES)[:1]


def _standard_name(layout: Layout, column: int, whole: list[int], given: list[int], family: list[int]) -> list[int]:
    """The standard column, joined to another only if it holds half of each name, as “Name” does beside “Vorname”."""
    halves = [other for other in given + family if other != column and _is_other_half(layout, column, other)]
    if len(halves) == 1 and column not in layout.headed(Heading.FULL_NAME):
        return [halves[0], column] if halves[0] in given else [column, halves[0]]
    if rivals := [other for other in whole if layout.sample(other) != layout.sample(column)]:
        layout.remarks.append(_several_columns(layout, sorted([column, *rivals])))
    return [column]


def _is_other_half(layout: Layout, column: int, other: int) -> bool:
    names, parts, words = layout.sample(column), layout.sample(other), plain(layout.heading(other)).split()
    # “Spouse first name” is someone else's, and a bare “Family” or “Last” may be anything.
    are_whole = 2 * sum(" " in name for name in names) > len(names)
    is_vague = len([word for word in words if word.isalpha()]) > 2 and "de" not in words
    if is_vague or (are_whole and words in (["first"], ["last"], ["family"])):
        return False
    are_answers = all(plain(part) in ("yes", "no", "y", "n", "true", "false", "是", "否") for part in parts)
    return any(map(cells.could_be_name, parts)) and not (are_answers or _repeats_part(layout, column, other))


def _repeats_part(layout: Layout, whole: int, part: int) -> bool:
    pairs = [(layout.grid.cell(row, whole), layout.grid.cell(row, part)) for row in layout.grid.filled(layout.start)]
    found = [piece.casefold() in name.casefold() for name, piece in pairs if piece]
    return 2 * sum(found) > len(found)


def _varied(layout: Layout, column: int) -> bool:
    found = layout.sample(column)
    return layout.holds_names(column) and 2 * len(set(found)) > len(found)


def _one_of(layout: Layout, columns: list[int]) -> list[int]:
    if len({tuple(layout.sample(column)) for column in columns}) > 1:
        _doubt_the_columns(layout, sorted(columns))
    return columns[:1]


def _doubt_the_columns(layout: Layout, columns: list[int]) -> None:
    layout.doubts.append(Doubt(_several_columns(layout, columns), "name"))


def _several_columns(layout: Layout, columns: list[int]) -> str:
    shown = ", ".join(f"{at + 1} ({layout.heading(at) or layout.sample(at)[0]})" for at in columns[:6])
    return _("Several columns could hold the name: %(columns)s.") % {"columns": shown}


def _doubt_extra_cells(layout: Layout) -> None:
    rows = layout.grid.filled(layout.start)
    longer = [row for row in rows if any(layout.grid.rows[row][len(layout.header) :])]
    if layout.header and layout.grid.kind == "separated" and 2 * len(longer) > len(rows):
        cause = _("Row %(row)d: it has more cells than the header, perhaps from a comma in the name.")
        layout.doubts.append(Doubt(cause % {"row": longer[0] + 1}, "name"))


def _unheaded_name(layout: Layout) -> list[int]:
    grid = layout.grid
    if grid.kind == "typed":
        return _typed_name(layout)
    columns = list(filter(layout.holds_names, range(grid.width)))
    likeliest = sorted(columns, key=lambda at: (at in layout.headed(*Heading), -len(set(layout.sample(at)))))[:1]
    if len(columns) > 1 and not layout.header:
        if _are_halves(layout, columns):
            return columns
        chinese = [at for at in columns if any(map(cells.is_chinese_name, layout.sample(at)))]
        if len(chinese) == 1 and all(map(cells.is_chinese_name, layout.sample(chinese[0]))):
            return chinese
        if _stands_out(layout, likeliest[0], columns):
            return likeliest
    if len(columns) > 1:
        _doubt_the_columns(layout, columns)
    elif grid.filled(layout.start) and (layout.header or not columns):
        layout.doubts.append(Doubt(_("No column is headed “name”, “姓名” or the like."), "name"))
    return likeliest


def _are_halves(layout: Layout, columns: list[int]) -> bool:
    """A Chinese family name and the rest, or two words that the row's address spells out in the same order."""

    def is_split(row: int) -> bool:
        first, second = (plain(layout.grid.cell(row, column)) for column in columns)
        if len(first) == 1 and first in cells.SURNAMES:
            return cells.is_chinese_name(first + second) and second not in "男女"
        spelt = re.compile(rf"{re.escape(first)}[._-]?{re.escape(second)}\d*@")
        return bool(first and second) and any(spelt.match(plain(cell)) for cell in layout.grid.rows[row])

    rows = layout.grid.filled(layout.start)[:SAMPLE]
    return len(columns) == 2 and 2 * sum(map(is_split, rows)) > len(rows)


def _stands_out(layout: Layout, column: int, columns: list[int]) -> bool:
    """Whole names, all different, beside columns that repeat themselves as teams and departments do."""
    found, others = layout.sample(column), [layout.sample(other) for other in columns if other != column]
    is_whole = all(cells.shape_of(cell) in ("words", "short Chinese") and len(cell) > 1 for cell in found)
    repeat = all(len(set(other)) < len(other) and min(map(len, other)) > 1 for other in others)
    return is_whole and len(set(found)) == len(found) and repeat


def _typed_name(layout: Layout) -> list[int]:
    grid = layout.grid
    for row in grid.filled(layout.start):
        entry, remark = grid.cell(row, 0), grid.cell(row, 1)
        if remark and not (
            typed_lists.is_contact(remark) or cells.is_aside(entry) or typed_lists.is_remark(entry, remark)
        ):
            cause = _("“%(text)s” in row %(row)d could be a remark, or part of the name.")
            layout.doubts.append(Doubt(cause % {"text": remark, "row": row + 1}, "name"))
            break
    return [0] if grid.width else []


def find_username(layout: Layout, choices: Choices) -> int | None:
    if layout.standard:
        return None if layout.standard.get("username") in layout.name else layout.standard.get("username")
    columns = [column for column in layout.headed(Heading.USERNAME) if column not in layout.name]
    if len(columns) > 1 and choices.username is None:
        layout.doubts.append(Doubt(_("Several columns could hold the username."), "username"))
    return columns[0] if columns else None


def find_email(layout: Layout) -> int | None:
    def addresses(column: int) -> int:
        return sum(bool(cells.ADDRESS.fullmatch(cell)) for cell in layout.sample(column))

    if "email" in layout.standard:
        columns = [layout.standard["email"]]
    elif layout.header and layout.grid.kind != "typed":
        columns = layout.headed(Heading.EMAIL)
        columns = [at for at in columns if addresses(at) or len(layout.header[at]) <= len("email address")]
    else:
        columns = [at for at in range(layout.grid.width) if addresses(at) == len(layout.sample(at)) > 0]
    return max((column for column in columns if column not in layout.name), key=addresses, default=None)
