"""How good a plan is: a weighted sum of its traits."""

from functools import cache
from math import sqrt
from operator import mul
from typing import NamedTuple

from engine import legal
from engine.bots.memory import Memory, Odds
from engine.bots.plans import Plan
from engine.bots.weights import CROWD, DUEL, DUEL_FORCED
from engine.cards import (
    CARDS,
    COLOURS,
    OF_COLOUR,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    colour_of,
    face_of,
    is_draw_two,
    is_number,
    is_reverse,
    is_skip,
    is_wild,
)
from engine.state import Hand
from engine.views import View

_WILDS = frozenset([WILD, WILD_DRAW_FOUR])


class Kept(NamedTuple):
    """What a plan leaves in hand. Many plans leave the same."""

    traits: dict[str, float]
    lengths: dict[str, int]
    answers: frozenset[Card]  # the cards that it could follow with no wild


@cache
def _followed_by(card: Card) -> frozenset[Card]:
    return frozenset(
        other for other in CARDS - _WILDS if colour_of(other) == colour_of(card) or face_of(other) == face_of(card)
    )


def _describe_hand(hand: Hand) -> Kept:
    coloured = [card for card in hand if not is_wild(card)]
    colours, faces = [colour_of(card) for card in coloured], [face_of(card) for card in coloured]
    lengths = {colour: colours.count(colour) for colour in COLOURS}
    numbers = [colour_of(card) for card in coloured if is_number(card)]
    traits = {
        "wilds": hand.count(WILD),
        "draw_fours": hand.count(WILD_DRAW_FOUR),
        "any_wild": len(coloured) < len(hand),
        "skips": sum(is_skip(card) or is_reverse(card) for card in coloured),
        "draw_twos": sum(map(is_draw_two, coloured)),
        "colours": len(set(colours)),
        "spread": sum(map(sqrt, lengths.values())),
        "faces": len(set(faces)),
        "twins": len(coloured) - len(set(coloured)),
        "stranded": len(set(colours) - set(numbers)),
        "nearly_out": 1 / max(1, len(numbers) + hand.count(WILD)),
    }
    return Kept(traits, lengths, frozenset().union(*map(_followed_by, coloured)))


class Evaluator:
    """Weighs the plans of one decision. `weights` says what each trait means."""

    def __init__(self, memory: Memory, view: View) -> None:
        self.memory = memory
        self.view = view
        self.hand = view["hand"] or ()
        self.counts = view["counts"]
        rivals = [count for seat, count in enumerate(self.counts) if seat != memory.seat and seat not in view["left"]]
        self.two_seats = len(rivals) == 1
        table = (DUEL_FORCED if memory.rules.must_play else DUEL) if self.two_seats else CROWD
        stage = (1, 2 / (min(rivals) + 1), 2 / len(self.hand))
        self.weights = {trait: sum(map(mul, weights, stage)) for trait, weights in table.items()}
        self._kept: dict[Hand, Kept] = {}
        self._odds: dict[int, Odds] = {}

    def merit(self, plan: Plan) -> float:
        if plan.hand not in self._kept:
            self._kept[plan.hand] = _describe_hand(plan.hand)
        if plan.rival not in self._odds:
            self._odds[plan.rival] = self.memory.odds(plan.rival, self.view)
        traits = self._traits(plan, self._kept[plan.hand], self._odds[plan.rival])
        return float(sum(map(mul, traits.values(), map(self.weights.__getitem__, traits))))

    def _traits(self, plan: Plan, kept: Kept, rival: Odds) -> dict[str, float]:
        fits = legal.fitting(plan.top, plan.colour, self.memory.rules.guard_draw_cards)
        replies = fits - _WILDS
        stuck, likely = rival.lacks(fits), rival.holds(replies) or 1
        follow = (
            stuck * (not replies.isdisjoint(plan.hand)) + (1 - stuck) * rival.holds(replies & kept.answers) / likely
        )
        count = max(1, self.counts[plan.rival])
        threat = 1 / (count + plan.given * self.two_seats)
        wild = kept.traits["any_wild"]
        return {
            **kept.traits,
            "shed": len(self.hand) - len(plan.hand),
            "idle": plan.idle,
            "given": plan.given / 2,
            "threat": threat,
            "in_colour": sqrt(kept.lengths[plan.colour]),
            "has_colour": kept.lengths[plan.colour] > 0,
            "stuck": stuck,
            "threat_stuck": stuck * threat,
            "colour_stays": rival.holds(replies & OF_COLOUR[plan.colour]) / likely,
            "follow": follow,
            "follow_bare": 0 if wild else follow,
            "follow_out": kept.traits["nearly_out"] * (1 if wild else follow),
            "answers": rival.holds(kept.answers) / count,
        }
