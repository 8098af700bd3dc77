"""Whether one name could pass for another."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from confusable_homoglyphs.confusables import confusables_data

from matches.accounts import names

_STROKES = str.maketrans("1i|0", "lllo")
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def is_among(name: str, others: Iterable[str]) -> bool:
    own = shapes(name)
    return any(own & shapes(other) for other in others)


def shapes(name: str) -> set[str]:
    """Two names are alike if they share one. Case, spacing, punctuation and look-alike letters make no difference.

    >>> bool(shapes("Аnn_Lee") & shapes("ann 1ee!")), bool(shapes("Ann") & shapes("Anna"))
    (True, False)
    """
    plain = _SELECTORS.sub("", unicodedata.normalize("NFKC", name))
    # A capital and its small letter may look like different Latin ones.
    return {_shape(plain), _shape(names.fold(plain))}


def _shape(name: str) -> str:
    latin = names.fold("".join(map(_drawn_as, name))).translate(_STROKES).replace("rn", "m")
    return "".join(char for char in latin if unicodedata.category(char)[0] in "LMN") or latin


@cache
def _drawn_as(char: str) -> str:
    if char.isascii():
        return char
    # Unicode's list gives a look-alike its one model, and a model all its look-alikes.
    twins: list[str] = [each["c"] for each in confusables_data.get(char, [])]
    if len(twins) != 1:
        return char
    is_a_pair = len(confusables_data.get(twins[0], [])) == 1
    return min(char, twins[0]) if is_a_pair else twins[0]
