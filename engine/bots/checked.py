"""Somebody's own bot, held to what `Bot` promises, so that a fault is named and is never played on."""

import traceback
from collections.abc import Callable, Iterable
from random import Random
from reprlib import repr as brief
from typing import Any, TypeVar

from engine.bots import bot_class
from engine.commands import Command, read_command
from engine.offers import Offer
from engine.refusals import Malformed
from engine.rules import Rules
from engine.views import SeenEvent, View

T = TypeVar("T")


class BotFailed(RuntimeError):
    """Its message tells all, since nothing else of it leaves a duel's process."""


class CheckedBot:
    def __init__(self, name: str, rules: Rules, seat: int, rng: Random) -> None:
        self.name, self.seat = name, seat
        self._bot = self._call(bot_class(name), rules, seat, rng)

    def observe(self, events: Iterable[SeenEvent]) -> None:
        self._call(self._bot.observe, list(events))

    def choose(self, view: View) -> Offer | None:
        # Copied first, since the bot may change its view.
        options, on_turn = [each.copy() for each in view["options"]], view["turn"] == self.seat
        choice = self._call(self._bot.choose, view)
        if choice is None:
            # The clock would move for it, and well enough to win rounds.
            if on_turn and any(each["type"] != "resign" for each in options):
                raise BotFailed(f"{self.name} chose None on its own turn. Its options were {options}")
            return None
        try:
            move = self._move(choice)
        except Malformed as error:
            raise BotFailed(f"{self.name} chose {brief(choice)}, but {error}. Its options were {options}") from None
        if move not in map(self._move, options):
            raise BotFailed(f"{self.name} chose {choice}, which is not one of its options: {options}")
        return choice

    def _move(self, option: object) -> Command:
        return read_command(option, self.seat)._replace(uno=False, seen=None)

    def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            theirs = error.__traceback__ and error.__traceback__.tb_next
            told = "".join(traceback.format_exception(type(error), error, theirs)).rstrip()
            raise BotFailed(f"{self.name} raised an error:\n{told}") from None
