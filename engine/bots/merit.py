"""How good a plan is: a weighted sum of its traits."""

from functools import cache
from math import sqrt
from operator import mul
from typing import NamedTuple

from engine import legal
from engine.bots.house_sense import Team
from engine.bots.memory import Memory, Odds
from engine.bots.plans import Plan
from engine.bots.weights import BARRED_CARD, CROWD, DUEL, DUEL_FORCED, PARTNER_FOLLOWS, STRANDED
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
from engine.house_rules import last_card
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
        self.team = Team(memory.rules, memory.seat, view)
        rivals = [self.counts[seat] for seat in self.team.order[1:] if seat not in self.team.partners]
        self.two_seats = len(self.team.order) == 2
        table = (DUEL_FORCED if memory.rules.must_play else DUEL) if self.two_seats else CROWD
        stage = (1, 2 / (min(rivals) + 1), 2 / len(self.hand))
        self.weights = {trait: sum(map(mul, weights, stage)) for trait, weights in table.items()}
        self._kept: dict[Hand, Kept] = {}
        self._odds: dict[int, Odds] = {}

    def merit(self, plan: Plan) -> float:
        if plan.hand not in self._kept:
            self._kept[plan.hand] = _describe_hand(plan.hand)
        traits = self._traits(plan, self._kept[plan.hand], self._odds_for(plan.rival))
        merit = self._for_partners(plan, traits) + self._for_last_card(plan)
        return merit + float(sum(map(mul, traits.values(), map(self.weights.__getitem__, traits))))

    def _odds_for(self, seat: int) -> Odds:
        if seat not in self._odds:
            self._odds[seat] = self.memory.odds(seat, self.view)
        return self._odds[seat]

    def _for_partners(self, plan: Plan, traits: dict[str, float]) -> float:
        """Also clears the traits that take the next seat for an opponent, if it is none."""
        if not self.team.partners:
            return 0
        partner = min(self.team.partners, key=self.counts.__getitem__)
        if plan.rival in self.team.partners:
            partner = plan.rival
            traits.update(threat=0, stuck=0, threat_stuck=0)
        fits = legal.fitting(plan.top, plan.colour, self.memory.rules.guard_draw_cards)
        follows = 1 - self._odds_for(partner).lacks(fits)
        return follows * PARTNER_FOLLOWS / max(1, self.counts[partner])

    def _for_last_card(self, plan: Plan) -> float:
        if self.memory.rules.last_card == "any":
            return 0
        barred = sum(last_card.bars(self.memory.rules, card) for card in plan.hand)
        return STRANDED if barred == len(plan.hand) else BARRED_CARD * barred / len(plan.hand)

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
