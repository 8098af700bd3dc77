"""Judging one choice by rollouts. Every option gets the same deals, so they are compared deal by deal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import cached_property
from hashlib import sha256
from math import sqrt
from random import Random
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.moments import Choice, Sight, Slip
from engine.analysis.reasons import explain, explain_slip
from engine.analysis.shapes import MARKS, Z95, Judgement, Mark, Option, rounded
from engine.cards import DECK, Card
from engine.house_rules import teams
from engine.offers import Offer
from engine.sim.codes import bits_of
from engine.sim.knowledge import real_options
from engine.sim.rollouts import Position
from engine.views import View

# Neighbouring deals are alike, so errors come from the wins in blocks of this many, or in runs of blocks.
BLOCK: Final = 16
FEWEST_BLOCKS: Final = 4
RUNS: Final = 32
# Deals for each sifting of the options, and the most that go on from it besides the played one and the policy's.
SIFTINGS: Final = ((128, 3), (256, 2), (512, 0))
CHANCE_DEALS: Final = 256
# Deals that measure a loss: one that looks small, and the range for one that looks as if it could be marked.
SMALL_LOSS_DEALS: Final = 384
COSTLY_DEALS: Final = (1536, 3072)
# In standard errors: the lead that overrules the policy, and the loss that can be marked.
OVERRULES: Final = 1.5
CLEAR: Final = 3.0
# The loss that earns each mark between two sides.
THRESHOLDS: Final = (0.05, 0.10, 0.15)
# Accuracy, between two sides: the loss that leaves none, and what 1 in the policy's score is worth.
WHOLE_FAULT: Final = 0.20
LOSS_FOR_A_SCORE: Final = 0.01
# The rest is the rollouts', whose few large losses would swamp a short record.
POLICYS_SHARE: Final = 2 / 3
BLUNDERS_ACCURACY: Final = 0.5
PENALTY_HANDS: Final = 32
ODDS_DEALS: Final = 1024

Wins = NDArray[np.int64]


class Lead(NamedTuple):
    size: float
    error: float  # its standard error


def lead(ahead: Wins, behind: Wins) -> Lead:
    """From two moves' wins in each block, as far as both go. Sums of whole numbers are the same on every machine."""
    gaps = (ahead[: len(behind)] - behind[: len(ahead)]).tolist()
    length = max(1, len(gaps) // RUNS)
    runs = [sum(gaps[first : first + length]) for first in range(0, len(gaps) - length + 1, length)]
    count = len(runs)
    variance = (count * sum(run * run for run in runs) - sum(runs) ** 2) / (count * (count - 1))
    return Lead(sum(gaps) / len(gaps) / BLOCK, sqrt(variance / count) / length / BLOCK)


def chance_of(wins: Wins) -> float:
    return int(wins.sum()) / (wins.size * BLOCK)


def sides(sight: Sight) -> int:
    """The seats or teams that are in the round."""
    view = sight.view
    of_seats = teams.of_seats(sight.rules, len(view["counts"]))
    return len({team for seat, team in enumerate(of_seats) if seat not in (*view["left"], *view["eliminated"])})


def thresholds(sides: int) -> list[float]:
    """Chances are smaller with more sides, and so are losses.

    >>> thresholds(2), thresholds(4), thresholds(10)
    ([0.05, 0.1, 0.15], [0.0354, 0.0707, 0.1061], [0.0224, 0.0447, 0.0671])
    """
    return [rounded(threshold * sqrt(2 / sides)) for threshold in THRESHOLDS]


def mark_for(loss: Lead, sides: int) -> Mark | None:
    earned = [mark for mark, least in zip(MARKS, thresholds(sides), strict=True) if loss.size >= least]
    return earned[-1] if earned and loss.size >= CLEAR * loss.error else None


def accuracy_of(loss: float, sides: int, mark: Mark | None, doubt: float | None = None) -> float:
    """`doubt` is how far the policy scores the move below its favourite, if it has a view.

    >>> accuracy_of(0, 2, None, 0), accuracy_of(0, 10, None, 30), accuracy_of(0.1, 2, "mistake", 10)
    (1.0, 0.8333, 0.5)
    >>> accuracy_of(0.15, 2, "blunder", 0), accuracy_of(0.4, 2, "blunder", 30)
    (0.5, 0.0)
    """
    by_rollouts = loss * sqrt(sides / 2)
    by_policy = by_rollouts if doubt is None else min(doubt * LOSS_FOR_A_SCORE, by_rollouts + THRESHOLDS[0])
    fault = POLICYS_SHARE * min(by_policy, WHOLE_FAULT) + (1 - POLICYS_SHARE) * min(by_rollouts, WHOLE_FAULT)
    return rounded(min(1 - fault / WHOLE_FAULT, BLUNDERS_ACCURACY if mark == "blunder" else 1))


class Judge:
    """Rollouts from one position. `name` seeds them, and `effort` scales their number."""

    def __init__(self, sight: Sight, name: str, effort: float = 1) -> None:
        self.sight, self.name, self.effort = sight, name, effort
        self.sides = sides(sight)

    @cached_property
    def _position(self) -> Position:
        return Position(self.sight.knowledge, self.sight.view, self._seed("deals"))

    @cached_property
    def _held(self) -> NDArray[np.int64]:
        """For each of some deals and each seat, the set of cards that it holds."""
        dealt = Position(self.sight.knowledge, self.sight.view, self._seed("odds")).deal(ODDS_DEALS)
        return np.asarray(dealt["hands"][:, :, 0], np.int64)

    def odds(self, seat: int, cards: Iterable[Card]) -> float:
        """That the seat holds any of these."""
        return int(np.count_nonzero(self._held[:, seat] & bits_of(cards))) / ODDS_DEALS

    def _seed(self, purpose: str) -> int:
        return int.from_bytes(sha256(f"{self.name}:{purpose}".encode()).digest()[:7], "big")

    def wins(self, moves: Sequence[Offer | None], deals: int) -> Wins:
        """Each move's wins in each block of deals. Every call has new deals."""
        blocks = max(FEWEST_BLOCKS, round(deals * self.effort / BLOCK))
        won = self._position.roll_out(moves, blocks * BLOCK).won
        return np.asarray(won.reshape(len(moves), blocks, BLOCK).sum(axis=2), np.int64)

    def preferences(self, moves: Sequence[Offer]) -> list[float]:
        """The policy's score for each, with no rollout."""
        return self._position.preferences(moves)

    def chance(self, deals: int = CHANCE_DEALS) -> float:
        return rounded(chance_of(self.wins([None], deals)[0]))

    def choice(self, choice: Choice) -> Judgement:
        """The best of noisy estimates is too high. So the best is chosen on some deals, and measured on others."""
        moves = real_options(self.sight.view)
        played = moves.index(choice.played)
        scores = self.preferences(moves)
        favourite = max(range(len(moves)), key=lambda place: (scores[place], place == played))
        sifted, best = self._sift(moves, scores, played, favourite)
        upset = lead(sifted[played], sifted[favourite])
        doubt = 0 if upset.size >= OVERRULES * upset.error else scores[favourite] - scores[played]
        seeming = {place: lead(wins, sifted[played]) for place, wins in enumerate(sifted)}
        # A chain of its own, so that these deals owe nothing to those that chose the best.
        fresh = Judge(self.sight, f"{self.name}:measure", self.effort)
        deals = CHANCE_DEALS if best == played else self._deals_to_measure(seeming[best].size)
        measured = fresh._wins_of(moves, sorted({played, best}), deals)
        loss = lead(measured[best], measured[played])
        if loss.size <= 0:
            best, loss = played, Lead(0, 0)
        if (mark := mark_for(loss, self.sides)) and len(moves) > len(measured):
            # Whoever tries it again may pick any of the others. The same seed gives them the same deals.
            others = [place for place in seeming if place not in measured]
            measured |= Judge(self.sight, fresh.name, self.effort)._wins_of(moves, others, COSTLY_DEALS[0] // 2)
        seeming |= {place: lead(wins, measured[played]) for place, wins in measured.items()}
        chance_played = rounded(chance_of(measured[played]))
        chance_best = rounded(chance_of(measured[best]))
        best_sent = choice.sent if best == played else as_offered(self.sight.view, moves[best])
        return {
            "played": choice.sent,
            "best": best_sent,
            "chance_played": chance_played,
            "chance_best": chance_best,
            "loss": rounded(chance_best - chance_played),
            "error": rounded(Z95 * loss.error),
            "accuracy": accuracy_of(chance_best - chance_played, self.sides, mark, doubt),
            "mark": mark,
            "reason": explain(self.sight, choice.played, moves[best], self.odds) if mark else None,
            "options": self._options(moves, seeming, played, best, (chance_played, chance_best), marked=bool(mark)),
        }

    def _sift(self, moves: list[Offer], scores: list[float], played: int, favourite: int) -> tuple[list[Wins], int]:
        """Each move's wins for as long as it stayed in, and the best. It goes on while the choice looks costly."""
        sifted = [np.zeros(0, np.int64) for _ in moves]
        staying, best = list(range(len(moves))), played
        for deals, most in SIFTINGS:
            for place, wins in self._wins_of(moves, staying, deals).items():
                sifted[place] = np.concatenate([sifted[place], wins])
            ranked = sorted(staying, key=lambda place: (-sifted[place].sum(), -scores[place]))
            # The policy has learned from far more rounds than these, so it takes a clear lead to overrule it.
            upset = lead(sifted[ranked[0]], sifted[favourite])
            best = ranked[0] if upset.size > OVERRULES * upset.error else favourite
            loss = lead(sifted[best], sifted[played])
            if loss.size + loss.error < thresholds(self.sides)[0]:
                break
            staying = sorted({*ranked[:most], favourite, played})
        return sifted, best if lead(sifted[best], sifted[played]).size > 0 else played

    def _deals_to_measure(self, seeming: float) -> int:
        least = thresholds(self.sides)[0]
        if seeming < least * 0.75:
            return SMALL_LOSS_DEALS
        return COSTLY_DEALS[seeming < least * 2]

    def _wins_of(self, moves: list[Offer], places: list[int], deals: int) -> dict[int, Wins]:
        return dict(zip(places, self.wins([moves[place] for place in places], deals), strict=True))

    def _options(
        self,
        moves: list[Offer],
        leads: dict[int, Lead],
        played: int,
        best: int,
        chances: tuple[float, float],
        *,
        marked: bool,
    ) -> list[Option]:
        """Each option's chance follows from its lead over the played move. None is put above the best."""
        chance_played, chance_best = chances
        options: list[Option] = []
        for place in sorted(leads, key=lambda place: (place != best, -leads[place].size)):
            chance = chance_best if place == best else min(max(chance_played + leads[place].size, 0), chance_best)
            behind = Lead(chance_best - chance, 0 if marked else leads[place].error)
            good = not marked if place == played else mark_for(behind, self.sides) is None
            # After a mark, a move is no answer unless it wins back most of the loss.
            good = good and not (marked and 2 * behind.size > chance_best - chance_played)
            options.append({"move": moves[place], "chance": rounded(chance), "good": good})
        return options

    def slip(self, slip: Slip) -> Judgement:
        """What penalty cards cost, whichever of the unseen cards they were."""
        sight, rng = self.sight, Random(self._seed("penalty"))
        unseen = sorted((Counter(DECK) - Counter([*(sight.view["hand"] or ()), *sight.knowledge.played])).elements())
        # A penalty that empties the pile is judged by the cards that the pile had.
        count, hands = min(slip.cards, sight.view["pile"]), max(FEWEST_BLOCKS, round(PENALTY_HANDS * self.effort))
        spared, burdened = [], []
        for number in range(hands):
            pair = (sight, _penalised(sight, rng.sample(unseen, count)))
            without, with_cards = (Judge(each, f"{self.name}:{number}").wins([None], 0)[0] for each in pair)
            spared.append(int(without.sum()))
            burdened.append(int(with_cards.sum()))
        size, error = (each / FEWEST_BLOCKS for each in lead(np.array(spared), np.array(burdened)))
        chance_best = rounded(chance_of(np.array(spared)) / FEWEST_BLOCKS)
        chance_played = rounded(chance_best - max(size, 0))
        mark = mark_for(Lead(size, error), self.sides)
        return {
            "played": slip.played,
            "best": slip.best,
            "chance_played": chance_played,
            "chance_best": chance_best,
            "loss": rounded(chance_best - chance_played),
            "error": rounded(Z95 * error),
            "accuracy": accuracy_of(chance_best - chance_played, self.sides, mark),
            "mark": mark,
            "reason": explain_slip(slip) if mark else None,
            "options": [
                {"move": slip.best, "chance": chance_best, "good": True},
                {"move": slip.played, "chance": chance_played, "good": not mark},
            ],
        }


def as_offered(view: View, move: Offer) -> Offer:
    """On one's own turn, a twin that fits is simply played."""
    play = {**move, "type": "play"}
    return play if move["type"] == "jump_in" and play in view["options"] else move


def _penalised(sight: Sight, cards: list[str]) -> Sight:
    sight = deepcopy(sight)
    view: Any = sight.view
    sight.knowledge.note({"type": "penalised", "seat": sight.seat, "cards": cards, "count": len(cards), "debt": 0})
    view["hand"] = sorted([*view["hand"], *cards])
    view["counts"][sight.seat] += len(cards)
    view["pile"] -= len(cards)
    return sight
