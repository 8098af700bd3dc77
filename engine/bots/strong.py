"""The bot that plays to win."""

from collections.abc import Iterable
from random import Random

from engine.bots.base import Bot, give_way, sure_catch
from engine.bots.judging import Judge
from engine.bots.memory import Memory
from engine.bots.plans import Plan, Planner
from engine.cards import OF_COLOUR, WILD_DRAW_FOUR, is_wild
from engine.options import Option
from engine.rules import Rules
from engine.views import SeenEvent, View

# How often a seat that holds the colour plays a Wild Draw Four anyway, by what its last challenge showed.
BLUFF_RATES = {None: 0.05, True: 0.4, False: 0.01}
WORTH_A_CHALLENGE = 0.4
# What each card is worth that a 7 or a 0 takes off this seat.
SWAPPED_CARD = 5.0


class StrongBot(Bot):
    """Remembers the round, lists the ways in which its turn can go, and takes the best."""

    def __init__(self, rules: Rules, seat: int, rng: Random) -> None:
        super().__init__(rules, seat, rng)
        self.memory = Memory(rules, seat)

    def observe(self, events: Iterable[SeenEvent]) -> None:
        for event in events:
            self.memory.note(event)

    def interrupt(self, view: View, offered: dict[str, list[Option]]) -> Option | None:
        if catch := sure_catch(view, offered):
            return catch
        if "jump_in" in offered and "play" not in offered:
            return self._best(view, offered["jump_in"])
        return None

    def move(self, view: View, offered: dict[str, list[Option]]) -> Option:
        if "choose_colour" in offered:
            colours = [card[0] for card in view["hand"] or ()]
            return max(offered["choose_colour"], key=lambda choice: colours.count(choice["colour"]))
        plays = [play for play in offered.get("play", ()) if not self._is_rash(view, play)]
        if not plays:
            return offered["challenge"][0] if "challenge" in offered and self._suspects(view) else give_way(offered)
        # A draw can be worth it to keep a wild, but not from an empty pile, which could block the round.
        may_wait = ("draw" in offered or "pass" in offered) and not view["debt"] and view["pile"] > 0
        if may_wait and all(is_wild(play["card"]) for play in plays):
            plays.append(give_way(offered))
        return self._best(view, plays)

    def _is_rash(self, view: View, play: Option) -> bool:
        """Whether this is a bluff at a table where somebody else has challenged this round."""
        if play["card"] != WILD_DRAW_FOUR or view["debt"] or not self.memory.challengers - {self.seat}:
            return False
        colour = OF_COLOUR[view["colour"] or ""]
        if view["drawn"]:
            return not colour.isdisjoint(view["hand"] or ())
        return any(option["type"] == "play" and option["card"] in colour for option in view["options"])

    def _suspects(self, view: View) -> bool:
        memory = self.memory
        if memory.laid_by is None or memory.covered_colour is None or memory.jumped:
            return False
        forced = memory.odds(memory.laid_by, view).lacks(OF_COLOUR[memory.covered_colour])
        bluffing = (1 - forced) * BLUFF_RATES[memory.bluffed.get(memory.laid_by)]
        return bluffing > WORTH_A_CHALLENGE * (bluffing + forced)

    def _best(self, view: View, moves: list[Option]) -> Option:
        if len(moves) == 1:
            return moves[0]
        planner, judge = Planner(self.rules, self.seat, view), Judge(self.memory, view)
        plans = planner.plans(moves)
        if len(plans) == 1:
            return plans[0].first
        return max(plans, key=lambda plan: judge.merit(plan) + self._swap_merit(view, plan, planner.circle[-1])).first

    def _swap_merit(self, view: View, plan: Plan, previous_seat: int) -> float:
        if not self.rules.seven_zero or plan.first.get("card", "  ")[1] not in "07":
            return 0
        return SWAPPED_CARD * (len(plan.hand) - view["counts"][plan.first.get("target", previous_seat)])
