"""Shuffles that anyone can derive again from a match's secret. docs/fairness.md gives the algorithm."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from engine.cards import Card

_WORDS = 1 << 32


def commitment(secret: str) -> str:
    """The hash that is shown before the first deal: SHA-256 of the secret's bytes."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


class Shuffler:
    """Derives each shuffle from the secret, the players' randomness and a label, and from nothing else."""

    __slots__ = ("_key",)

    def __init__(self, secret: str, entropy: Sequence[str] = ()) -> None:
        self._key = hmac.digest(bytes.fromhex(secret), ",".join(entropy).encode(), "sha256")

    def shuffle(self, cards: Iterable[Card], label: str) -> list[Card]:
        """Fisher-Yates over the sorted cards, so that the order in which they came doesn't matter."""
        order = sorted(cards)
        words = self._words(label)
        for last in range(len(order) - 1, 0, -1):
            other = _below(last + 1, words)
            order[last], order[other] = order[other], order[last]
        return order

    def pick(self, limit: int, label: str) -> int:
        """A number from 0 to `limit - 1`."""
        return _below(limit, self._words(label))

    def _words(self, label: str) -> Iterator[int]:
        for block in count():
            yield from struct.unpack(">8I", hmac.digest(self._key, f"{label}:{block}".encode(), "sha256"))


def _below(limit: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of `limit` would favour low numbers.
    fair = _WORDS - _WORDS % limit
    while (word := next(words)) >= fair:
        pass
    return word % limit
