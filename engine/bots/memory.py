"""What one seat can work out about the other hands from the events of a round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum, prod

from engine import legal
from engine.cards import CARDS, DECK, Card, Colour
from engine.house_rules import last_card
from engine.rules import Rules
from engine.views import SeenEvent, View

# A hidden card is the set of cards that it may be.
Hidden = frozenset[Card]

_COPIES = Counter(DECK)


class Memory:
    """Each hand is a list of hidden cards, the oldest first. A draw narrows them: none of them fitted."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules = rules
        self.seat = seat
        self._begin([])

    def _begin(self, counts: Iterable[int]) -> None:
        self.hands: list[list[Hidden]] = [[CARDS] * count for count in counts]
        self.played: list[Card] = []  # since the last reshuffle, the top card last
        self.colour: Colour | None = None
        self.covered_colour: Colour | None = None  # in force before the last play
        self.laid_by: int | None = None
        self.jumped = False
        self.challengers: set[int] = set()
        self.bluffed: dict[int, bool] = {}  # what each seat's last challenged play turned out to be

    def note(self, event: SeenEvent) -> None:
        match event["type"]:
            case "round_dealt" | "position_set":
                self._begin(event["counts"])
                self._show(self.seat, event["hand"])
            case "starter_turned":
                self.played, self.colour = [event["card"]], event["colour"]
            case "colour_chosen":
                self.colour = event["colour"]
            case "played":
                self._played(event)
            case "drew":
                self._drew(event)
            case "penalised":
                self._gained(event)
            case "passed" if event["seat"] != self.seat:
                self._rule_out(event["seat"], slice(-1, None))
            case "reshuffled":
                del self.played[:-1]
            case "hands_moved":
                before = list(self.hands)
                for giver, taker in event["moves"]:
                    self.hands[taker] = before[giver]
            case "challenged":
                self._challenged(event)
            case "left":
                self.hands[event["seat"]] = []

    def _show(self, seat: int, hand: Sequence[Card]) -> None:
        """Cards that a seat gained after it held `hand` stay hidden."""
        self.hands[seat][: len(hand)] = [frozenset([card]) for card in hand]

    def _played(self, event: SeenEvent) -> None:
        card, hand = event["card"], self.hands[event["seat"]]
        for _ in range(event["count"]):
            possible = [hidden for hidden in hand if card in hidden]
            if possible:
                hand.remove(min(possible, key=len))
            else:
                # The seat once drew by choice, so its draws proved nothing.
                hand[:] = [CARDS] * (len(hand) - 1)
            self.played.append(card)
        self.covered_colour, self.colour = self.colour, event["colour"]
        self.laid_by, self.jumped = event["seat"], event["jump"]

    def _drew(self, event: SeenEvent) -> None:
        self._gained(event)
        if not event["debt"] and event["seat"] != self.seat:
            self._rule_out(event["seat"], slice(-1 if event["count"] else None))

    def _gained(self, event: SeenEvent) -> None:
        known = [frozenset([card]) for card in event.get("cards", ())]
        self.hands[event["seat"]] += known or [CARDS] * event["count"]

    def _rule_out(self, seat: int, which: slice) -> None:
        if self.played:
            fits = legal.fitting(self.played[-1], self.colour, self.rules.guard_draw_cards)
            hand = self.hands[seat]
            if self.rules.last_card != "any" and len(hand[which]) == 1 and which.start is None:
                fits = frozenset(card for card in fits if not last_card.bars(self.rules, card))
            narrowed = {hidden: hidden - fits or hidden for hidden in set(hand[which])}
            hand[which] = [narrowed[hidden] for hidden in hand[which]]

    def _challenged(self, event: SeenEvent) -> None:
        self.challengers.add(event["seat"])
        self.bluffed[event["target"]] = event["bluff"]
        if "hand" in event:
            self._show(event["target"], event["hand"])

    def odds(self, seat: int, view: View) -> "Odds":
        unseen = dict(_COPIES)
        for card in (*(view["hand"] or ()), *self.played):
            unseen[card] -= 1
        # A bot that was shown no deal still plays, knowing nothing.
        return Odds(self.hands[seat] if self.hands else [CARDS] * view["counts"][seat], unseen)


class Odds:
    """The chances for one hand, taking its hidden cards as independent draws from the unseen cards."""

    def __init__(self, hand: Sequence[Hidden], unseen: dict[Card, int]) -> None:
        self._unseen = unseen
        self._kinds = [
            (hidden, count, total) for hidden, count in Counter(hand).items() if (total := self._total(hidden)) > 0
        ]
        self._expected = dict.fromkeys(CARDS, 0.0)
        for hidden, count, total in self._kinds:
            for card in hidden:
                self._expected[card] += unseen[card] * count / total
        self._lacks: dict[frozenset[Card], float] = {}

    def _total(self, cards: Iterable[Card]) -> int:
        return sum(map(self._unseen.__getitem__, cards))

    def lacks(self, cards: frozenset[Card]) -> float:
        """The chance that the hand holds none of these cards."""
        if cards not in self._lacks:
            chances = ((1 - self._total(hidden & cards) / total) ** count for hidden, count, total in self._kinds)
            self._lacks[cards] = prod(chances)
        return self._lacks[cards]

    def holds(self, cards: Iterable[Card]) -> float:
        """How many of these cards the hand is expected to hold."""
        # The order of a set differs between processes, and only `fsum` gives the same sum in any order.
        return fsum(map(self._expected.__getitem__, cards))
