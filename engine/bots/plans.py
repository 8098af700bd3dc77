"""The ways in which a turn can go, following it on while Skips, Reverses and draw cards keep the move."""

from collections import deque
from typing import NamedTuple

from engine import legal
from engine.bots.house_sense import turn_order
from engine.cards import COLOURS, Card, Colour, colour_after, draws, is_reverse, is_skip, is_wild
from engine.house_rules import last_card
from engine.offers import Offer
from engine.rules import Rules
from engine.state import Hand
from engine.views import View

# These bound the time of a decision, however many action cards a hand holds.
MOST_PLANS = 60
MOST_BRANCHES = 40


class Plan(NamedTuple):
    """How the table stands after the move `first`, and after whatever this seat plays straight on from it."""

    first: Offer
    hand: Hand
    top: Card
    colour: Colour
    given: int  # cards that others must draw
    rival: int  # the seat that moves next
    idle: bool = False  # it ends with a draw or a pass


class Planner:
    def __init__(self, rules: Rules, seat: int, view: View) -> None:
        self.rules = rules
        self.seat = seat
        self.view = view
        self.turn_order = turn_order(view, seat)

    def plans(self, moves: list[Offer]) -> list[Plan]:
        """The shortest plans that begin with one of these moves, or only one, if it empties the hand."""
        view = self.view
        now = Plan({}, tuple(view["hand"] or ()), view["top"], view["colour"] or "", view["debt"], self.seat)
        found = [self._begin(now._replace(first=move)) for move in moves]
        plans: list[Plan] = []
        going_on: deque[Plan] = deque()
        for branches in range(MOST_BRANCHES + 1):
            for plan in found:
                if not plan.hand:
                    return [plan]
                (going_on if plan.rival == self.seat else plans).append(plan)
            if not going_on or len(plans) >= MOST_PLANS or branches == MOST_BRANCHES:
                break
            found = self._next_steps(going_on.popleft())
        return plans or [self._idle(plan) for plan in going_on]

    def _begin(self, plan: Plan) -> Plan:
        move = plan.first
        if "card" in move:
            return self._lay(plan, move["card"], move["count"], colour_after(move["card"], move.get("colour")))
        return self._idle(plan)

    def _next_steps(self, plan: Plan) -> list[Plan]:
        fits = sorted(legal.fitting(plan.top, plan.colour, self.rules.guard_draw_cards).intersection(plan.hand))
        steps = [
            self._lay(plan, card, plan.hand.count(card) if self.rules.twins else 1, colour)
            for card in fits
            for colour in (COLOURS if is_wild(card) else [colour_after(card, None)])
        ]
        steps = [step for step in steps if step.hand or not last_card.bars(self.rules, step.top)]
        if not steps or (not self.rules.must_play and all(map(is_wild, fits))):
            steps.append(self._idle(plan))
        return steps

    def _idle(self, plan: Plan) -> Plan:
        return plan._replace(rival=self.turn_order[1], idle=True)

    def _lay(self, plan: Plan, card: Card, count: int, colour: Colour) -> Plan:
        seats = len(self.turn_order)
        if is_skip(card):
            steps = 1 + min(count, seats - 1)
        elif is_reverse(card):
            steps = 0 if seats == 2 else (-1) ** count
        else:
            steps = 2 if draws(card) else 1
        at = plan.hand.index(card)
        hand = plan.hand[:at] + plan.hand[at + count :]
        return Plan(plan.first, hand, card, colour, plan.given + draws(card) * count, self.turn_order[steps % seats])
