"""Where a list's people are, what the organiser has settled about that, and what is still in doubt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from matches.tournaments.sheets import cells, standard, typed_lists
from matches.tournaments.sheets.headings import Heading, heading_of
from matches.tournaments.sheets.reading import Grid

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
    # Leaves out the doubtful rows even of a standard list, as a preview does.
    wary: bool = False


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
    # Doubts that stop nothing.
    remarks: list[str] = field(default_factory=list)

    @cached_property
    def standard(self) -> dict[str, int]:
        """The columns that a standard header names. Empty for any other list."""
        return standard.columns(self.header)

    def heading(self, column: int) -> str:
        return "".join(self.header[column : column + 1])

    def headed(self, *headings: Heading | None) -> list[int]:
        return [column for column, text in enumerate(self.header) if heading_of(text) in headings]

    def sample(self, column: int) -> list[str]:
        found = (self.grid.cell(row, column) for row in range(self.start, len(self.grid.rows)))
        return [cell for cell in found if cell][:SAMPLE]

    def holds_names(self, column: int) -> bool:
        found = [cell for cell in self.sample(column) if not (cells.is_count(cell) or cells.is_nothing(cell))]
        return 2 * sum(cells.could_be_name(typed_lists.unnumbered(cell)) for cell in found) > len(found)
