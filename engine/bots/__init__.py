"""The built-in bots. Each knows only what its seat is shown.

>>> import random
>>> from engine import Rules, redact, start, view
>>> state, events = start(Rules(), seats=2, now=0, secret="00" * 32)
>>> bot = make_bot("strong", state.rules, state.turn, random.Random(1))
>>> bot.observe([redact(event, state.turn) for event in events])
>>> bot.choose(view(state, state.turn)) is not None
True
"""

from random import Random
from typing import Final

from engine.bots.base import Bot
from engine.bots.easy import EasyBot
from engine.bots.simple import BasicBot, RandomBot
from engine.bots.strong import StrongBot
from engine.rules import Rules

BOTS: Final[dict[str, type[Bot]]] = {"random": RandomBot, "basic": BasicBot, "strong": StrongBot, "easy": EasyBot}

__all__ = ["BOTS", "Bot", "make_bot"]


def make_bot(name: str, rules: Rules, seat: int, rng: Random) -> Bot:
    """Raises `KeyError` for a name that is not in `BOTS`."""
    return BOTS[name](rules, seat, rng)
