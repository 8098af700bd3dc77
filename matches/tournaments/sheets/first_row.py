"""Finds the header of a list, if it has one, and the row where its people start."""

from django.utils.translation import gettext as _

from matches.tournaments.sheets import cells, standard, typed_lists
from matches.tournaments.sheets.headings import NAMES, SURE_NAMES, Heading, heading_of
from matches.tournaments.sheets.layout import SAMPLE, Doubt, Layout
from matches.tournaments.sheets.limits import HEADER_WITHIN
from matches.tournaments.sheets.reading import Grid


def _headings(row: list[str]) -> list[Heading]:
    return [heading for cell in row if (heading := heading_of(cell))]


def find_start(grid: Grid) -> Layout:
    if grid.kind != "typed" and (header := standard.header_row(grid.rows)) is not None:
        later = (row for row in grid.filled(header + 1)[:HEADER_WITHIN] if _replaces_standard(grid, row, header))
        return _under(grid, next(later, header))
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
    layout = _under(grid, header)
    above = [grid.cell(row, layout.headed(*NAMES)[0]) for row in top if row < header and layout.headed(*NAMES)]
    if not layout.headed(*SURE_NAMES) and sum(map(_could_be_person, above)) > (len(_headings(layout.header)) > 1):
        cause = _("Row %(row)d looks like a header, but there may be people above it.") % {"row": header + 1}
        layout.doubts.append(Doubt(cause, "first_row"))
    return layout


def _under(grid: Grid, header: int) -> Layout:
    return below(grid, header + 2 if _is_subheader(grid, header) else header + 1)


def _replaces_standard(grid: Grid, later: int, header: int) -> bool:
    """The real header, under a label such as “Name: Friday Cup” or under a name merged over its two parts."""
    new = set(_headings(grid.rows[later]))
    if later == header + 1 and {Heading.GIVEN, Heading.FAMILY} <= new:
        return True
    label, *beside = grid.rows[header]
    could_be_label = heading_of(label) in NAMES and sum(map(bool, beside)) <= 1 and not _headings(beside)
    is_set_apart = later > header + 1 and not _could_be_person(grid.cell(later - 1, 0))
    return could_be_label and is_set_apart and bool(NAMES & new) and _outdoes(grid, later, header)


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


def _is_subheader(grid: Grid, header: int) -> bool:
    """Under merged cells, the second row of a header has nothing in the name's column."""
    if (row := header + 1) == len(grid.rows):
        return False
    columns = [at for at, cell in enumerate(grid.rows[header]) if heading_of(cell) in NAMES]
    words = [cell for cell in grid.rows[row] if cell]
    has_gaps = any(cell and not grid.cell(header, at) for at, cell in enumerate(grid.rows[row]))
    is_heading = all(map(cells.could_be_name, words)) and (has_gaps or bool(_headings(words)))
    return is_heading and not any(grid.cell(row, column) for column in columns)


def below(grid: Grid, start: int) -> Layout:
    """The layout whose people start at this row, under the nearest header above it."""
    above = [row for row in grid.filled() if row < start][-HEADER_WITHIN:]
    named = [row for row in above if NAMES & set(_headings(grid.rows[row])) or standard.columns(grid.rows[row])]
    if not above or (grid.kind == "typed" and not named):
        return Layout(grid, start)
    row = (named or above)[-1]
    upper, lower = grid.rows[row], list[str]()
    if row + 1 in above and _is_subheader(grid, row):
        lower = grid.rows[row + 1]
    elif row - 1 in above and len(_headings(grid.rows[row - 1])) > 1 and not standard.columns(upper):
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


def doubt_the_first_row(layout: Layout) -> None:
    grid, rows = layout.grid, layout.grid.filled(layout.start)[:SAMPLE]
    if len(rows) < 3 or not layout.name or cells.NUMBERED.match(first := grid.cell(rows[0], layout.name[0])):
        return
    shapes = {cells.shape_of(cell) for cell in layout.sample(layout.name[0])[1:] if not cells.is_count(cell)}
    unlike = shapes in ({"words"}, {"short Chinese"}) and cells.shape_of(first) not in shapes
    unlike |= len(first.split()) > max((len(cell.split()) for cell in layout.sample(layout.name[0])[1:]), default=9) > 1
    if first and (unlike or (rows[1] > rows[0] + 1 and rows[2] == rows[1] + 1)):
        cause = _("“%(text)s” in row %(row)d could be a heading or a person.") % {"text": first, "row": rows[0] + 1}
        layout.doubts.append(Doubt(cause, "first_row"))
