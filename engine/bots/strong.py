"""The bot that plays to win."""

from collections.abc import Iterable
from random import Random

from engine.bots.base import Bot, draw_or_pass, sure_catch
from engine.bots.house_sense import Team
from engine.bots.memory import Memory
from engine.bots.merit import Evaluator
from engine.bots.plans import Plan, Planner
from engine.cards import OF_COLOUR, WILD_DRAW_FOUR, colour_of, is_wild
from engine.house_rules import seven_zero
from engine.offers import Offer
from engine.rules import Rules
from engine.views import SeenEvent, View

# How often a seat that holds the colour plays a Wild Draw Four anyway, by what its last challenge showed.
BLUFF_RATES = {None: 0.05, True: 0.4, False: 0.01}
WORTH_A_CHALLENGE = 0.4
# What each card is worth that a 7 or a 0 takes off this seat.
SWAPPED_CARD = 5.0
# The same for a team, in the units of `Team.swap_gain`.
TEAM_SWAP = 25.0


class StrongBot(Bot):
    """Remembers the round, lists the ways in which its turn can go, and takes the best."""

    def __init__(self, rules: Rules, seat: int, rng: Random) -> None:
        super().__init__(rules, seat, rng)
        self.memory = Memory(rules, seat)

    def observe(self, events: Iterable[SeenEvent]) -> None:
        for event in events:
            self.memory.note(event)

    def interrupt(self, view: View, offered: dict[str, list[Offer]]) -> Offer | None:
        if catch := sure_catch(view, offered):
            return catch
        if "jump_in" in offered and "play" not in offered:
            return self._best(view, offered["jump_in"])
        return None

    def move(self, view: View, offered: dict[str, list[Offer]]) -> Offer:
        if "choose_colour" in offered:
            colours = [colour_of(card) for card in view["hand"] or ()]
            return max(offered["choose_colour"], key=lambda choice: colours.count(choice["colour"]))
        plays = [play for play in offered.get("play", ()) if not self._is_risky_bluff(view, play)]
        if not plays:
            return (
                offered["challenge"][0]
                if "challenge" in offered and self._suspects_bluff(view)
                else draw_or_pass(offered)
            )
        # A draw can be worth it to keep a wild, but not from an empty pile, which could block the round.
        may_wait = ("draw" in offered or "pass" in offered) and not view["debt"] and view["pile"] > 0
        if may_wait and all(is_wild(play["card"]) for play in plays):
            plays.append(draw_or_pass(offered))
        return self._best(view, plays)

    def _is_risky_bluff(self, view: View, play: Offer) -> bool:
        """Whether this is a bluff at a table where somebody else has challenged this round."""
        if play["card"] != WILD_DRAW_FOUR or view["debt"] or not self.memory.challengers - {self.seat}:
            return False
        colour = OF_COLOUR[view["colour"] or ""]
        if view["drawn"]:
            return not colour.isdisjoint(view["hand"] or ())
        return any(option["type"] == "play" and option["card"] in colour for option in view["options"])

    def _suspects_bluff(self, view: View) -> bool:
        memory = self.memory
        if memory.laid_by is None or memory.covered_colour is None or memory.jumped:
            return False
        forced = memory.odds(memory.laid_by, view).lacks(OF_COLOUR[memory.covered_colour])
        bluffing = (1 - forced) * BLUFF_RATES[memory.bluffed.get(memory.laid_by)]
        return bluffing > WORTH_A_CHALLENGE * (bluffing + forced)

    def _best(self, view: View, moves: list[Offer]) -> Offer:
        if len(moves) == 1:
            return moves[0]
        planner, evaluator = Planner(self.rules, self.seat, view), Evaluator(self.memory, view)
        plans = planner.plans(moves)
        if len(plans) == 1:
            return plans[0].first
        previous = planner.turn_order[-1]
        return max(plans, key=lambda plan: evaluator.merit(plan) + self._swap_merit(view, plan, previous)).first

    def _swap_merit(self, view: View, plan: Plan, previous_seat: int) -> float:
        if "card" not in plan.first or not seven_zero.moves_hands(self.rules, plan.first["card"]):
            return 0
        if self.rules.team_size > 1:
            return TEAM_SWAP * Team(self.rules, self.seat, view).swap_gain(plan.first)
        return SWAPPED_CARD * (len(plan.hand) - view["counts"][plan.first.get("target", previous_seat)])
