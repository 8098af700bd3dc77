"""Players at one table who share a name, as built-in bots of one level and careless guests do."""

from collections.abc import Sequence
from itertools import count


def told_apart(names: Sequence[str]) -> list[str]:
    """The names in seat order, with a number on each that is shared."""
    shown: list[str] = []
    for name in names:
        numbered = (f"{name} {number}" for number in count(1))
        free = (each for each in numbered if each not in names and each not in shown)
        shown.append(name if names.count(name) == 1 else next(free))
    return shown
