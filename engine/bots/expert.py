"""The bot that searches. Importing it does not load the simulator."""

from collections.abc import Iterable
from itertools import chain
from random import Random

from engine.bots.base import sure_catch
from engine.bots.strong import StrongBot
from engine.offers import Offer
from engine.rules import Rules
from engine.sim import knowledge, warming  # as modules, because `knowledge` imports this package
from engine.views import SeenEvent, View


class ExpertBot(StrongBot):
    """Deals the hidden cards many times, and plays its options out. If it may not wait to load, it is `strong`."""

    def __init__(self, rules: Rules, seat: int, rng: Random) -> None:
        super().__init__(rules, seat, rng)
        self.knowledge = knowledge.Knowledge(rules, seat)

    def observe(self, events: Iterable[SeenEvent]) -> None:
        for event in events:
            self.memory.note(event)
            self.knowledge.note(event)

    def interrupt(self, view: View, offered: dict[str, list[Offer]]) -> Offer | None:
        if not self._can_search():
            return super().interrupt(view, offered)
        if (catch := sure_catch(view, offered)) or view["turn"] == self.seat or "jump_in" not in offered:
            return catch
        choice = self._search(view, offered)
        return None if choice is knowledge.WAIT else choice

    def move(self, view: View, offered: dict[str, list[Offer]]) -> Offer:
        return self._search(view, offered) if self._can_search() else super().move(view, offered)

    def _can_search(self) -> bool:
        return self.may_wait or warming.ready()

    def _search(self, view: View, offered: dict[str, list[Offer]]) -> Offer:
        options = knowledge.real_options({**view, "options": list(chain(*offered.values()))})
        if len(options) == 1:
            return options[0]
        warming.load()
        from engine.sim.search import best_option

        return best_option(self.knowledge, view, options, self.rng.getrandbits(64))
