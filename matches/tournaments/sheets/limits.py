"""How large an entrant list may be, and the error for one that can't be used."""

MAX_BYTES = 1024 * 1024
MAX_SHEETS = 20
MAX_ROWS = 10_000
MAX_COLUMNS = 100
HEADER_WITHIN = 50
MAX_CELL = 300
MAX_PEOPLE = 1000
MAX_PROBLEMS = 20


class BadList(Exception):
    """The list can't be used. Each problem is a sentence for the organiser."""

    def __init__(self, *problems: str) -> None:
        self.problems = problems[:MAX_PROBLEMS]
        super().__init__(" ".join(self.problems))
