"""Proposes where a list's people are: the sheet, the first row and the columns. What it can't tell is a doubt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from matches.tournaments.sheets import cells, typed_lists
from matches.tournaments.sheets.headings import NAMES, SURE_NAMES, Heading, heading_of
from matches.tournaments.sheets.limits import BadList
from matches.tournaments.sheets.reading import HEADER_WITHIN, Document, Grid

# Rows that are looked at to learn what a column holds.
SAMPLE = 60


@dataclass(frozen=True)
class Choices:
    """What the organiser has settled. Rows and columns count from 1; column 0 is none."""

    sheet: str = ""
    encoding: str = ""
    first_row: int | None = None
    name: Sequence[int] = ()
    username: int | None = None
    email: int | None = None
    skip: Collection[int] = ()
    keep: Collection[int] = ()


@dataclass(frozen=True)
class Doubt:
    """`setting` is the field of `Choices` that settles it."""

    cause: str
    setting: str


@dataclass
class Layout:
    """Rows and columns count from 0. `header` has the text above each column, and is empty if there is none."""

    grid: Grid
    start: int = 0
    header: list[str] = field(default_factory=list)
    name: list[int] = field(default_factory=list)
    username: int | None = None
    email: int | None = None
    doubts: list[Doubt] = field(default_factory=list)

    def headed(self, *headings: Heading | None) -> list[int]:
        return [column for column, text in enumerate(self.header) if heading_of(text) in headings]

    def sample(self, column: int) -> list[str]:
        found = (self.grid.cell(row, column) for row in range(self.start, len(self.grid.rows)))
        return [cell for cell in found if cell][:SAMPLE]

    def holds_names(self, column: int) -> bool:
        found = [cell for cell in self.sample(column) if not (cells.is_count(cell) or cells.is_nothing(cell))]
        return 2 * sum(cells.could_be_name(typed_lists.unnumbered(cell)) for cell in found) > len(found)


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


def _promise(layout: Layout) -> tuple[bool, bool, bool]:
    """A sheet with people under a sure heading is preferred to one under a vaguer heading, or none."""
    has_people = any(map(layout.sample, layout.name))
    return has_people, bool(layout.headed(*SURE_NAMES)), bool(layout.headed(*NAMES))


def _layout(grid: Grid, choices: Choices) -> Layout:
    layout = _below(grid, choices.first_row - 1) if choices.first_row else _find_start(grid)
    if choices.name:
        layout.name = [column - 1 for column in choices.name]
    else:
        layout.name = _headed_name(layout) or _unheaded_name(layout)
        _doubt_extra_cells(layout)
    if not (choices.first_row or layout.header):
        _doubt_the_first_row(layout)
    layout.username = _chosen(choices.username, _username(layout, choices))
    layout.email = _chosen(choices.email, _email(layout))
    return layout


def _chosen(number: int | None, proposed: int | None) -> int | None:
    return proposed if number is None else number - 1 if number else None


# Where the people start


def _headings(row: list[str]) -> list[Heading]:
    return [heading for cell in row if (heading := heading_of(cell))]


def _find_start(grid: Grid) -> Layout:
    top = grid.filled()[:HEADER_WITHIN]
    ends_in_count = len(top) > 1 and cells.is_count(" ".join(grid.rows[top[-1]]))
    header = _header_row(grid, top[:-1] if ends_in_count else top)
    chain = typed_lists.chain_start([grid.cell(row, 0) for row in range(len(grid.rows))]) if grid.width <= 3 else None
    if chain is not None and (grid.kind == "typed" or header is None):
        between = [] if header is None else [grid.cell(row, 0) for row in top if header < row < chain]
        is_headed = header is not None and SURE_NAMES & set(_headings(grid.rows[header]))
        if not (is_headed and any(map(_could_be_person, between))):
            return Layout(grid, chain)
    if header is None:
        return _without_name_heading(grid, top)
    below = next((row for row in top if row > header), None)
    layout = _below(grid, below + 1 if below is not None and _is_subheader(grid, header, below) else header + 1)
    above = [grid.cell(row, layout.headed(*NAMES)[0]) for row in top if row < header and layout.headed(*NAMES)]
    if not layout.headed(*SURE_NAMES) and sum(map(_could_be_person, above)) > (len(_headings(layout.header)) > 1):
        cause = _("Row %(row)d looks like a header, but there may be people above it.") % {"row": header + 1}
        layout.doubts.append(Doubt(cause, "first_row"))
    return layout


def _could_be_person(cell: str) -> bool:
    return cells.could_be_name(cell) and not (heading_of(cell) or cells.is_title(cell) or cells.is_aside(cell))


def _header_row(grid: Grid, top: list[int]) -> int | None:
    """The first row that heads a name, unless that is only a title or a label above the real header."""
    best = None
    for row in top:
        if NAMES & set(_headings(grid.rows[row])) and (best is None or _outdoes(grid, row, best)):
            best = row
    return best


def _outdoes(grid: Grid, later: int, earlier: int) -> bool:
    new, old = _headings(grid.rows[later]), _headings(grid.rows[earlier])
    column = next(at for at, cell in enumerate(grid.rows[earlier]) if heading_of(cell) in NAMES)
    people = sum(_could_be_person(grid.cell(row, column)) for row in range(earlier + 1, later))
    if not SURE_NAMES & set(old):
        return people < 3 and (bool(SURE_NAMES & set(new)) or len(new) > len(old) or Heading.SOME_NAME in old)
    is_label = grid.cell(earlier, column).endswith((":", "：")) and bool(grid.cell(earlier, column + 1))
    if people or Heading.SOME_NAME in new or (len(old) > 1 and not heading_of(grid.cell(later, column))):
        return False
    return (is_label and len(old) == 1) or len(new) > len(old) or {Heading.GIVEN, Heading.FAMILY} <= set(new)


def _is_subheader(grid: Grid, header: int, row: int) -> bool:
    """Under merged cells, the second row of a header has nothing in the name's column."""
    columns = [at for at, cell in enumerate(grid.rows[header]) if heading_of(cell) in NAMES]
    words = [cell for cell in grid.rows[row] if cell]
    has_gaps = any(cell and not grid.cell(header, at) for at, cell in enumerate(grid.rows[row]))
    is_heading = all(map(cells.could_be_name, words)) and (has_gaps or bool(_headings(words)))
    return row == header + 1 and is_heading and not any(grid.cell(row, column) for column in columns)


def _below(grid: Grid, start: int) -> Layout:
    """The layout whose people start at this row, under the nearest header above it."""
    above = [row for row in grid.filled()[:HEADER_WITHIN] if row < start]
    named = [row for row in above if NAMES & set(_headings(grid.rows[row]))]
    if not above or (grid.kind == "typed" and not named):
        return Layout(grid, start)
    row = (named or above)[-1]
    upper, lower = grid.rows[row], list[str]()
    if row + 1 in above and _is_subheader(grid, row, row + 1):
        lower = grid.rows[row + 1]
    elif row - 1 in above and len(_headings(grid.rows[row - 1])) > 1:
        upper, lower = grid.rows[row - 1], grid.rows[row]
    width = max(len(upper), len(lower))
    return Layout(grid, start, ["".join(lower[at : at + 1]) or "".join(upper[at : at + 1]) for at in range(width)])


def _without_name_heading(grid: Grid, top: list[int]) -> Layout:
    """Passes over titles, and then over a header of unknown words, if what is under it gives it away."""
    filled = {row: [cell for cell in grid.rows[row] if cell] for row in top}
    while len(top) > 1 and (len(filled[top[0]]) == 1 or grid.kind == "typed"):
        text, is_table = " ".join(filled[top[0]]), all(len(filled[row]) > 2 for row in top[1:])
        if not (cells.is_title(text) or cells.is_aside(text) or (is_table and len(top) > 2)):
            break
        top = top[1:]
    if len(top) > 1 and _is_header(grid, top[0], top[1:]):
        return Layout(grid, top[0] + 1, grid.rows[top[0]])
    return Layout(grid, top[0] if top else 0)


def _is_header(grid: Grid, first: int, rest: list[int]) -> bool:
    if len(grid.rows[first]) > 1 and all(map(cells.is_column_label, grid.rows[first])):
        return True
    for column, cell in enumerate(grid.rows[first]):
        under = [text for row in rest if (text := grid.cell(row, column))]
        if heading_of(cell) and not any(map(heading_of, under)) and not any(char.isdigit() for char in cell):
            return True
        is_word = cells.could_be_name(cell) and not cells.is_nothing(cell) and grid.kind != "typed"
        if is_word and under and all(cells.shape_of(text) == "data" for text in under):
            return True
    return False


def _doubt_the_first_row(layout: Layout) -> None:
    grid, rows = layout.grid, layout.grid.filled(layout.start)[:SAMPLE]
    if len(rows) < 3 or not layout.name or cells.NUMBERED.match(first := grid.cell(rows[0], layout.name[0])):
        return
    shapes = {cells.shape_of(cell) for cell in layout.sample(layout.name[0])[1:] if not cells.is_count(cell)}
    unlike = shapes in ({"words"}, {"short Chinese"}) and cells.shape_of(first) not in shapes
    unlike |= len(first.split()) > max((len(cell.split()) for cell in layout.sample(layout.name[0])[1:]), default=9) > 1
    if first and (unlike or (rows[1] > rows[0] + 1 and rows[2] == rows[1] + 1)):
        cause = _("“%(text)s” in row %(row)d could be a heading or a person.") % {"text": first, "row": rows[0] + 1}
        layout.doubts.append(Doubt(cause, "first_row"))


# Which column is which


def _headed_name(layout: Layout) -> list[int]:
    def filled(*headings: Heading) -> list[int]:
        return [column for column in layout.headed(*headings) if layout.sample(column)]

    whole, given, family = filled(Heading.FULL_NAME, Heading.NAME), filled(Heading.GIVEN), filled(Heading.FAMILY)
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
    shown = ", ".join(f"{at + 1} ({''.join(layout.header[at : at + 1]) or layout.sample(at)[0]})" for at in columns[:6])
    layout.doubts.append(Doubt(_("Several columns could hold the name: %(columns)s.") % {"columns": shown}, "name"))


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
    if len(columns) > 1 and not layout.header and _stands_out(layout, likeliest[0], columns):
        return likeliest
    if len(columns) > 1:
        _doubt_the_columns(layout, columns)
    elif grid.filled(layout.start) and (layout.header or not columns):
        layout.doubts.append(Doubt(_("No column is headed “name”, “姓名” or the like."), "name"))
    return likeliest


def _stands_out(layout: Layout, column: int, columns: list[int]) -> bool:
    """Whole names, all different, beside columns that repeat themselves as teams and departments do."""
    found, others = layout.sample(column), [layout.sample(other) for other in columns if other != column]
    is_whole = all(cells.shape_of(cell) in ("words", "short Chinese") and len(cell) > 1 for cell in found)
    repeat = all(len(set(other)) < len(other) and min(map(len, other)) > 1 for other in others)
    return is_whole and len(set(found)) == len(found) and repeat


def _typed_name(layout: Layout) -> list[int]:
    grid = layout.grid
    for row in grid.filled(layout.start):
        remark = grid.cell(row, 1)
        if remark and not (typed_lists.is_contact(remark) or cells.is_aside(grid.cell(row, 0))):
            cause = _("“%(text)s” in row %(row)d could be a remark, or part of the name.")
            layout.doubts.append(Doubt(cause % {"text": remark, "row": row + 1}, "name"))
            break
    return [0] if grid.width else []


def _username(layout: Layout, choices: Choices) -> int | None:
    columns = [column for column in layout.headed(Heading.USERNAME) if column not in layout.name]
    if len(columns) > 1 and choices.username is None:
        layout.doubts.append(Doubt(_("Several columns could hold the username."), "username"))
    return columns[0] if columns else None


def _email(layout: Layout) -> int | None:
    def addresses(column: int) -> int:
        return sum(bool(cells.ADDRESS.fullmatch(cell)) for cell in layout.sample(column))

    if layout.header and layout.grid.kind != "typed":
        columns = layout.headed(Heading.EMAIL)
        columns = [at for at in columns if addresses(at) or len(layout.header[at]) <= len("email address")]
    else:
        columns = [at for at in range(layout.grid.width) if addresses(at) == len(layout.sample(at)) > 0]
    return max((column for column in columns if column not in layout.name), key=addresses, default=None)
