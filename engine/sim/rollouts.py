"""Playing a round out many times, from what one seat knows."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.bots.house_sense import turn_order
from engine.cards import CARDS, DECK, WILD_DRAW_FOUR, Card
from engine.offers import Offer
from engine.sim import codes as c
from engine.sim import deals, policy
from engine.sim import table as tb
from engine.sim.knowledge import Knowledge, same_option
from engine.sim.table import COUNT, DISCARDS, MAY, Array
from engine.views import View

# Steps of the chain for each held card, before the first deal. Between deals it takes half a step for each,
# within these bounds.
SETTLING = 12
STIRS = (4, 8)

_bits_of = lru_cache(4096)(c.bits_of)


class Outcomes(NamedTuple):
    """Each has a row for each candidate, and a column for each deal."""

    team: Array  # that won, or -1 if the round was blocked
    points: Array  # and a third axis, of seats
    won: Array  # by the seat's own team


def roll_out(knowledge: Knowledge, view: View, candidates: Sequence[Offer | None], seed: int, count: int) -> Outcomes:
    """Plays each candidate out on the same `count` deals. With None, the policy plays on from here."""
    return Position(knowledge, view, seed).roll_out(candidates, count)


def preferences(knowledge: Knowledge, view: View, candidates: Sequence[Offer]) -> list[float]:
    """The policy's score for each, with no rollout. It makes the move that scores highest."""
    return Position(knowledge, view, 0).preferences(candidates)


class Position:
    """One seat's knowledge as arrays. Each call of `roll_out` goes on to new deals."""

    def __init__(self, knowledge: Knowledge, view: View, seed: int) -> None:
        if view["phase"] not in c.PHASES[: c.OVER]:
            raise ValueError("the round is over")
        self.knowledge, self.view, self.seat = knowledge, view, knowledge.seat
        self.seats = len(view["counts"])
        self.weights = policy.network(self.seats, knowledge.rules.must_play)
        self.mind = np.zeros(1, policy.MIND)
        self.seen = np.array(knowledge.seen, np.int64).reshape(-1, 4)
        self.past = self._followed(seed)
        self._set_present(self.past[-1])
        self._hidden: tuple[Array, Array] | None = None

    def preferences(self, candidates: Sequence[Offer]) -> list[float]:
        scores = np.zeros(len(candidates))
        policy.score_all(self.past, self.seat, self._moves(candidates), self.weights, self.mind, scores)
        return list(scores.tolist())

    def roll_out(self, candidates: Sequence[Offer | None], count: int) -> Outcomes:
        moves, tables = self._moves(candidates), np.zeros(1, tb.TABLE)
        team = np.zeros((len(moves), count), np.int8)
        points = np.zeros((*team.shape, self.seats), np.int16)
        # A few deals at a time stay in the processor's cache.
        for first in range(0, count, 256):
            dealt = self.deal(min(256, count - first))
            policy.play_all_out(dealt, tables, self.seat, moves, self.weights, self.mind, team, points, first)
        return Outcomes(team, points, team == self.seat % (self.seats // self.knowledge.rules.team_size))

    def deal(self, count: int) -> Array:
        """That many tables, with every card in place."""
        settling = 0 if self._hidden else SETTLING
        hidden, hands = self._hidden = self._hidden or self._unseen()
        stirs = min(max(int(hidden["held"][0]) // 2, STIRS[0]), STIRS[1])
        dealt = np.empty(count, tb.TABLE)
        deals.deal(self.past, self.seen, hidden, hands, self.weights, self.mind, settling, stirs, dealt)
        return dealt

    def _moves(self, candidates: Sequence[Offer | None]) -> Array:
        moves = []
        for candidate in candidates:
            known = candidate is None or candidate in self.view["options"]
            option = candidate if known or candidate is None else same_option(self.view, candidate)
            if candidate is not None and (option is None or option["type"] in ("uno", "catch", "ready", "resign")):
                raise ValueError(f"{candidate} is not a table move that this seat can make")
            moves.append(c.PLAY_ON if option is None else c.move_of(option))
        return np.array(moves, np.int64)

    def _followed(self, seed: int) -> Array:
        past = np.empty(len(self.seen) + 1, tb.TABLE)
        past[:1].view(np.uint8)[:] = tb.new_table(self.knowledge.rules, self.seats, seed).view(np.uint8)
        counts = self.knowledge.dealt or self.view["counts"]
        past["hands"][0, : self.seats, COUNT : MAY + 4] = np.array(counts)[:, None]
        leavers = {seat for code, seat, _, _ in self.knowledge.seen if code == c.LEFT}
        past["out"][0] = sum(1 << seat for seat in self._out() - leavers)
        past["dealer"][0] = self.view["dealer"]
        deals.follow(past, self.seen)
        return past

    def _out(self) -> set[int]:
        return {*self.view["left"], *self.view["eliminated"]}

    def _set_present(self, t: np.void) -> None:
        """The view has the last word, since a round that began from a given position has only half a past."""
        view, knowledge = self.view, self.knowledge
        offered = {option["type"] for option in view["options"]}
        t["top"], t["colour"] = c.NUMBER_OF[view["top"]], c.colour_number(view["colour"])
        t["phase"], t["direction"], t["debt"] = c.PHASES.index(view["phase"]), view["direction"], view["debt"]
        t["turn"], t["winner"] = (c.NOBODY if seat is None else seat for seat in (view["turn"], view["winner"]))
        t["drawn"] = c.NUMBER_OF[view["drawn"]] if view["drawn"] else 0
        t["jump_open"] = knowledge.jump_open or "jump_in" in offered
        t["empty_draws"] = knowledge.empty_draws
        if knowledge.laid_by is None and ("challenge" in offered or view["phase"] == "closing"):
            t["laid_by"] = turn_order(view, self.seat)[-1] if view["winner"] is None else view["winner"]
            t["bluff"], t["honest_without"] = 0, c.REDS
        if view["top"] == WILD_DRAW_FOUR and t["bluff"] != tb.NO_BLUFF and not knowledge.jumped:
            t["bluff"] = bool(knowledge.own_bluff) if t["laid_by"] == self.seat else tb.UNKNOWN_BLUFF
        hands = t["hands"]
        hands[: self.seats, COUNT] = view["counts"]
        hands[self.seat, :COUNT] = _layers(view["hand"] or ())
        hands[DISCARDS, :COUNT] = _layers(knowledge.played or [view["top"]])

    def _unseen(self) -> tuple[Array, Array]:
        view, knowledge = self.view, self.knowledge
        unseen = Counter(DECK) - Counter([*(view["hand"] or ()), *(knowledge.played or [view["top"]])])
        others = [seat for seat, count in enumerate(view["counts"]) if count and seat != self.seat]
        hands, allowed, owners = np.zeros(len(others), deals.HAND), list[int](), list[int]()
        for number, seat in enumerate(others):
            hand, size = hands[number], view["counts"][seat]
            hand["seat"], hand["first"], hand["size"] = seat, len(allowed), size
            # A seat that has called with several cards holds only twins.
            hand["twins"] = size > 1 and view["called"][seat]
            allowed += map(_bits_of, knowledge.hands[seat] if knowledge.hands else [CARDS] * size)
            owners += [number] * size
            if knowledge.hands:
                self._recall(hand, seat)
        hidden = np.zeros(1, deals.HIDDEN)
        cards = [c.NUMBER_OF[card] for card in unseen.elements()]
        hidden["held"], hidden["pile"], hidden["unseen"] = len(allowed), view["pile"], len(cards)
        for name, values in (("cards", cards), ("allowed", allowed), ("owners", owners)):
            hidden[name][0, : len(values)] = values
        return hidden, hands

    def _recall(self, hand: np.void, seat: int) -> None:
        history = self.knowledge.histories[seat]
        places = history.choices[::-1][: deals.MOST_MOMENTS]
        laid = [each for each in history.laid if places and each[2] >= places[-1]]
        if len(laid) > deals.MOST_LAID:
            return
        hand["moments"], hand["laid"] = len(places), len(laid)
        for name, values in (
            ("places", places),
            ("arrivals", history.arrivals + [arrival for _, arrival, _ in laid]),
            ("laid_cards", [card for card, _, _ in laid]),
            ("laid_at", [place for _, _, place in laid]),
        ):
            hand[name][: len(values)] = values


def _layers(cards: Sequence[Card]) -> list[int]:
    layers = [0] * COUNT
    for card, count in Counter(cards).items():
        for layer in range(min(count, COUNT)):
            layers[layer] |= 1 << c.NUMBER_OF[card]
    return layers
