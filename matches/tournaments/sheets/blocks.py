"""A list made to fit one page, in blocks side by side under the same headings."""

from matches.tournaments.sheets import standard
from matches.tournaments.sheets.headings import NAMES, heading_of
from matches.tournaments.sheets.limits import HEADER_WITHIN


def stacked(rows: list[list[str]]) -> list[list[str]]:
    """The rows with each block under the one before it, or else as they are."""
    for at, header in enumerate(rows[:HEADER_WITHIN]):
        if width := _block_width(header):
            # Labels over the blocks, such as Child and Parent, may mean that only one of them plays.
            if (at and sum(map(bool, rows[at - 1])) > 1) or standard.header_row(rows) is not None:
                break
            starts = range(0, len(header), width)
            blocks = [row[start : start + width] for start in starts for row in rows[at + 1 :]]
            return [*rows[:at], header[:width], *blocks]
    return rows


def _block_width(header: list[str]) -> int:
    names = [column for column, cell in enumerate(header) if heading_of(cell) in NAMES]
    again = [column - names[0] for column in names[1:] if header[column] == header[names[0]]]
    # Two like headings that touch may be the halves of one name.
    if not again or (width := again[0]) == 1:
        return 0
    return width if all(cell == header[column % width] for column, cell in enumerate(header)) else 0
