"""Moves that no sensible player makes with a partner, or with a last card that is barred."""

from math import log

from engine.cards import draws, is_reverse, is_skip
from engine.house_rules import last_card, seven_zero, teams
from engine.offers import Offer
from engine.rules import Rules
from engine.views import View

# A partner with no more cards than this is about to go out.
NEARLY_OUT = 2


def turn_order(view: View, seat: int) -> list[int]:
    """The seats in play, from this one on."""
    seats = len(view["counts"])
    in_turn = ((seat + step * view["direction"]) % seats for step in range(seats))
    return [each for each in in_turn if each not in view["left"] and each not in view["eliminated"]]


def sensible(rules: Rules, seat: int, view: View) -> list[Offer]:
    """The view's options without those moves. A seat on turn always keeps a move."""
    options = view["options"]
    if rules.team_size > 1:
        options = Team(rules, seat, view).spare_partners(options)
    if rules.last_card != "any":
        stranding = [play for play in options if play["type"] == "play" and _strands(rules, view, play)]
        if len(stranding) < sum(option["type"] == "play" for option in options):
            options = [option for option in options if option not in stranding]
    return options


def _strands(rules: Rules, view: View, play: Offer) -> bool:
    """Whether it spends the last card on which the hand could go out."""
    hand = view["hand"] or ()
    allowed = [card for card in hand if not last_card.bars(rules, card)]
    return len(hand) > play["count"] and allowed == [play["card"]] * play["count"]


class Team:
    """One seat's team, as the table stands."""

    def __init__(self, rules: Rules, seat: int, view: View) -> None:
        self.rules = rules
        self.seat = seat
        self.counts = view["counts"]
        self.order = turn_order(view, seat)
        self.partners = [each for each in teams.partners(rules, len(self.counts), seat) if each in self.order]

    def spare_partners(self, options: list[Offer]) -> list[Offer]:
        swaps = [option for option in options if "card" in option and "target" in option]
        kept = [
            option
            for option in options
            if option not in swaps
            or self.swap_gain(option) == max(self.swap_gain({**option, "target": each["target"]}) for each in swaps)
        ]
        if self.order[-1] in self.partners:
            # A challenge can only cost the team cards if it is the partner's play.
            kept = [option for option in kept if option["type"] != "challenge"]
        harmless = [option for option in kept if "card" not in option or not self._harms_partner(option)]
        if any(option["type"] in ("play", "draw", "pass") for option in harmless):
            return harmless
        return [option for option in kept if option in harmless or option["type"] == "play"]

    def _harms_partner(self, lay: Offer) -> bool:
        card, count = lay["card"], lay["count"]
        nearly_out = {each for each in self.partners if 0 < self.counts[each] <= NEARLY_OUT}
        if count == self.counts[self.seat] or not nearly_out:
            return False
        if seven_zero.passes_hands(self.rules, card):
            return self.swap_gain(lay) < 0
        passed_over = count if is_skip(card) else int(bool(draws(card)) or (is_reverse(card) and count % 2 == 1))
        return not nearly_out.isdisjoint(self.order[1 : 1 + passed_over])

    def swap_gain(self, lay: Offer) -> float:
        """How much a 7 or a 0 shortens the team's hands against the others'. A card counts most in a short hand."""
        counts = {each: self.counts[each] for each in self.order}
        counts[self.seat] -= lay["count"]
        if not counts[self.seat]:
            return 0
        if "target" in lay:
            takers = {self.seat: lay["target"], lay["target"]: self.seat}
        else:
            takers = dict(zip(self.order, [*self.order[1:], self.seat], strict=True))
        ours = {self.seat, *self.partners}
        return sum(((giver in ours) - (taker in ours)) * log(counts[giver]) for giver, taker in takers.items())
