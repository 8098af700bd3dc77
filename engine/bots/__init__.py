"""The built-in bots. Each knows only what its seat is shown.

>>> import random
>>> from engine import Rules, redact, start, view
>>> state, events = start(Rules(), seats=2, now=0, secret="00" * 32)
>>> bot = make_bot("strong", state.rules, state.turn, random.Random(1))
>>> bot.observe([redact(event, state.turn) for event in events])
>>> bot.choose(view(state, state.turn)) is not None
True
"""

from importlib import import_module
from random import Random
from typing import Final

from engine.bots.base import Bot
from engine.bots.easy import EasyBot
from engine.bots.expert import ExpertBot
from engine.bots.simple import BasicBot, RandomBot
from engine.bots.strong import StrongBot
from engine.rules import Rules

BOTS: Final[dict[str, type[Bot]]] = {
    "random": RandomBot,
    "basic": BasicBot,
    "strong": StrongBot,
    "easy": EasyBot,
    "expert": ExpertBot,
}

__all__ = ["BOTS", "Bot", "bot_class", "make_bot"]


def make_bot(name: str, rules: Rules, seat: int, rng: Random) -> Bot:
    """Raises `KeyError` for a name that is not in `BOTS`."""
    return BOTS[name](rules, seat, rng)


def bot_class(name: str) -> type[Bot]:
    """One of `BOTS`, or `module:Class`, which is imported: never pass it a name from a stranger."""
    module, colon, attribute = name.partition(":")
    if not colon:
        return BOTS[name]
    found = getattr(import_module(module), attribute)
    if not (isinstance(found, type) and issubclass(found, Bot)):
        raise TypeError(f"{attribute} is not a subclass of engine.bots.Bot")
    return found
