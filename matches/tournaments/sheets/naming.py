"""A row's name: its parts joined, without the number, the bullet or the padding that the list gave it."""

from matches.tournaments.sheets import cells, typed_lists
from matches.tournaments.sheets.headings import Heading
from matches.tournaments.sheets.layout import Layout


class Naming:
    """In a standard list, a mark is part of the name unless the list as a whole bears out that it isn't."""

    def __init__(self, layout: Layout, written: list[str]) -> None:
        self.layout = layout
        self.of_words = any(map(cells.could_be_name, written))
        is_chain = typed_lists.counts_up(written) if layout.standard else typed_lists.chain_start(written) is not None
        self.numbered = self.of_words and is_chain
        bullets = sum(bool(cells.BULLET.match(cell)) for cell in written)
        self.bulleted = not layout.standard or 2 * bullets > len(written) + 1
        # Japanese sets every family name apart, however long.
        spaced = any(" " in cell and len(cell) > 3 and cells.is_han(cell.replace(" ", "")) for cell in written)
        self.padded = not spaced and (layout.grid.padded or self.numbered or not layout.standard)
        self.namesakes = set(written if layout.standard else ())
        self.family = layout.headed(Heading.FAMILY) or (layout.headed(Heading.GIVEN) and layout.headed(Heading.NAME))

    def at(self, row: int) -> str:
        parts = {column: self.layout.grid.cell(row, column) for column in self.layout.name}
        first = self.layout.name[0]
        if self.numbered:
            parts[first] = typed_lists.unnumbered(parts[first]).removeprefix("@")
        if self.bulleted and (bullet := cells.BULLET.match(parts[first])):
            parts[first] = parts[first][bullet.end() :]
        parts = {column: "" if self.of_words and cells.is_vacancy(part) else part for column, part in parts.items()}
        if cells.is_han("".join(parts.values())):
            return "".join(parts[column] for column in sorted(parts, key=lambda column: column not in self.family))
        name = " ".join(filter(None, parts.values()))
        return cells.unpadded(name) if self.padded and cells.unpadded(name) not in self.namesakes else name
