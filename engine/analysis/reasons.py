"""Why the best move was better. Each reason names a way in which the two moves differ, in the seat's own position."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Final

from engine import legal
from engine.analysis.moments import CALL, Sight, Slip
from engine.analysis.shapes import Reason
from engine.bots.house_sense import NEARLY_OUT, turn_order
from engine.cards import (
    CARDS,
    COLOURS,
    WILD_DRAW_FOUR,
    Card,
    colour_after,
    colour_of,
    draws,
    face_of,
    is_action,
    is_draw_two,
    is_reverse,
    is_skip,
    is_wild,
)
from engine.house_rules import last_card, seven_zero, teams
from engine.offers import Offer
from engine.sim.knowledge import WAIT

WRONG_CHALLENGE_CARDS: Final = 2
# One card is called likelier than another only if it is by this much.
LIKELIER: Final = 0.1

# The chance that a seat holds any of these cards, as far as the seat that chooses can tell.
HoldsChance = Callable[[int, Iterable[Card]], float]


class Effect:
    """What a move does at once, as far as the seat can tell."""

    def __init__(self, sight: Sight, move: Offer) -> None:
        view, rules = sight.view, sight.rules
        self.type: str = move["type"]
        self.card: Card = move.get("card", "")
        self.count: int = move.get("count", 0)
        self.kept = list((Counter(view["hand"]) - Counter({self.card: self.count})).elements())
        self.wild = bool(self.card) and is_wild(self.card)
        self.colour = colour_after(self.card, move.get("colour")) if self.card else move.get("colour")
        self.moves_hands = bool(self.card and self.kept) and seven_zero.moves_hands(rules, self.card)
        order = turn_order(view, sight.seat)
        self.held = view["counts"][move.get("target", order[-1])] if self.moves_hands else len(self.kept)
        self.stopped = self._stopped(order[1:]) if self.card else []
        self.plays_again = bool(self.card) and not draws(self.card) and self.stopped == order[1:]

    def _stopped(self, others: list[int]) -> list[int]:
        """The seats that would have played next, and now don't, or not freely."""
        if is_skip(self.card):
            return others[: self.count]
        turned = is_reverse(self.card) and (self.count % 2 == 1 or len(others) == 1)
        return others[:1] if turned or draws(self.card) else []

    def of_colour(self, colour: str | None) -> int:
        return sum(colour_of(card) == colour for card in self.kept)


Question = Callable[[Sight, Effect, Effect], Iterator[Reason]]


def explain(sight: Sight, played: Offer, best: Offer, odds: HoldsChance) -> Reason | None:
    """The most telling reason that holds, if any does."""
    ours, better = Effect(sight, played), Effect(sight, best)
    questions: tuple[Question, ...] = (*_QUESTIONS, partial(_replies, odds), _keeping)
    return next((reason for question in questions for reason in question(sight, ours, better)), None)


def explain_slip(slip: Slip) -> Reason:
    if slip.best == CALL:
        return _reason("forgot_call", cards=slip.cards)
    return _reason("did_not_fit", card=slip.played["card"], cards=slip.cards)


def _reason(code: str, **facts: Any) -> Reason:
    return {"code": code, "facts": facts}


def _next_player(sight: Sight) -> tuple[int, int, bool]:
    """Its seat, its cards, and whether it is a partner."""
    counts, seat = sight.view["counts"], turn_order(sight.view, sight.seat)[1]
    return seat, counts[seat], teams.together(sight.rules, len(counts), sight.seat, seat)


def _going_out(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    if best.card and not best.kept and played.kept and sight.view["winner"] is None:
        yield _reason("missed_win", card=best.card)
    if played.card and played.kept and not (played.moves_hands or best.moves_hands):
        stuck = [all(last_card.bars(sight.rules, card) for card in each.kept) for each in (played, best)]
        if stuck == [True, False]:
            yield _reason("stranded", card=played.card)


def _challenges(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    if played.type == "challenge":
        yield _reason("bad_challenge", cards=sight.view["debt"] + WRONG_CHALLENGE_CARDS)
    if best.type == "challenge" and sight.knowledge.laid_by is not None:
        yield _reason("missed_challenge", seat=sight.knowledge.laid_by)


def _laying_nothing(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    if not best.card:
        return
    if played.type == WAIT["type"]:
        yield _reason("missed_jump", card=best.card)
    elif played.type == "pass":
        yield _reason("kept_drawn_card", card=best.card)
    elif played.type == "draw" and sight.view["debt"]:
        yield _reason("took_debt", cards=sight.view["debt"], card=best.card)
    elif played.type == "draw":
        yield _reason("drew_with_play", card=best.card)


def _swaps(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    if (played.moves_hands or best.moves_hands) and best.type != "draw" and played.held > best.held:
        yield _reason("bad_swap", held=best.held, other_held=played.held)


def _next_turn(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    seat, cards, partner = _next_player(sight)
    if not 0 < cards <= NEARLY_OUT or played.moves_hands:
        return
    if partner and seat in played.stopped and seat not in best.stopped:
        yield _reason("hit_partner", seat=seat, cards=cards)
    if not partner and seat in best.stopped and seat not in played.stopped:
        yield _reason("let_off", seat=seat, cards=cards, card=best.card)


def _wilds(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    if not played.wild or best.moves_hands:
        return
    view, (seat, cards, partner) = sight.view, _next_player(sight)
    open_to_challenge = sight.rules.challenge and played.type == "play" and not view["debt"]
    bluff = played.card == WILD_DRAW_FOUR != best.card and open_to_challenge and played.of_colour(view["colour"])
    if bluff and not partner:
        yield _reason("risky_bluff", colour=view["colour"])
    left, could_have = (sum(map(is_wild, each.kept)) for each in (played, best))
    if (left, could_have) == (0, 1) and 0 < cards <= NEARLY_OUT and not partner:
        yield _reason("spent_only_wild", card=played.card, seat=seat, cards=cards)
    if left < could_have:
        yield _reason("spent_wild", card=played.card)


def _tempo(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    if played.moves_hands:
        return
    if best.card and best.card == played.card and best.count > played.count:
        yield _reason("kept_twin", card=best.card, cards=best.count)
    if best.plays_again and not played.plays_again and not draws(played.card or best.card):
        fits = legal.fitting(best.card, best.colour, sight.rules.guard_draw_cards)
        if not fits.isdisjoint(best.kept):
            yield _reason("missed_extra_turn", card=best.card)


def _colours(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    if not (played.colour and best.colour) or played.colour == best.colour or played.moves_hands or best.moves_hands:
        return
    held, other_held = best.of_colour(best.colour), played.of_colour(played.colour)
    if other_held < held == max(map(best.of_colour, COLOURS)):
        facts = {"colour": best.colour, "held": held, "other_colour": played.colour, "other_held": other_held}
        yield _reason("left_longest_colour", **facts)
    seat, _, partner = _next_player(sight)
    if best.card and not partner and not best.stopped and sight.drew_on.get(seat) == best.colour:
        yield _reason("missed_weak_colour", seat=seat, colour=best.colour)


def _defence(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    if played.card and is_draw_two(played.card) and sight.rules.stacking != "none" and not best.moves_hands:
        passes_on = is_draw_two if sight.rules.stacking == "same_kind" else draws
        if not any(map(passes_on, played.kept)) and sum(bool(passes_on(card)) for card in best.kept) == 1:
            yield _reason("spent_draw_card", card=played.card)


def _attack(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    seat, cards, partner = _next_player(sight)
    if best.card and draws(best.card) and played.card and not (draws(played.card) or played.moves_hands or partner):
        yield _reason("missed_attack", card=best.card, seat=seat, cards=cards)


def _replies(odds: HoldsChance, sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    """What an opponent who is about to go out, or else about to play, is likely to hold."""
    if not (played.colour and best.colour) or any(each.moves_hands or each.plays_again for each in (played, best)):
        return
    counts, (_, *others) = sight.view["counts"], turn_order(sight.view, sight.seat)
    rivals = [seat for seat in others if not teams.together(sight.rules, len(counts), sight.seat, seat)]
    following = [seat for seat in rivals if seat == others[0]]
    for seat in [*sorted((each for each in rivals if counts[each] <= NEARLY_OUT), key=counts.__getitem__), *following]:
        ours, better = (odds(seat, [card for card in CARDS if colour_of(card) == e.colour]) for e in (played, best))
        if ours - better >= LIKELIER and seat not in played.stopped:
            facts = {"colour": best.colour, "other_colour": played.colour}
            yield _reason("likely_colour", seat=seat, cards=counts[seat], **facts)
    for seat in following if played.card and not (played.stopped or best.stopped) else ():
        guarded = sight.rules.guard_draw_cards
        ours, better = (odds(seat, legal.fitting(each.card, each.colour, guarded)) for each in (played, best))
        if ours - better >= LIKELIER:
            yield _reason("easy_reply", seat=seat, cards=counts[seat], card=best.card)


def _keeping(sight: Sight, played: Effect, best: Effect) -> Iterator[Reason]:
    """What the played card would have been good for, later."""
    if not played.card or played.wild or played.card == best.card or played.moves_hands or best.moves_hands:
        return
    if sight.rules.twins and played.card in played.kept:
        yield _reason("split_twins", card=played.card)
    if played.card in played.kept:
        return
    if is_action(played.card) and not (best.card and is_action(best.card)):
        yield _reason("spent_action", card=played.card)
    for card in best.kept:
        if face_of(card) == face_of(played.card) and card != played.card:
            yield _reason("spent_link", card=played.card, other_card=card)


_QUESTIONS: Final[tuple[Question, ...]] = (
    _going_out,
    _challenges,
    _laying_nothing,
    _swaps,
    _next_turn,
    _wilds,
    _tempo,
    _colours,
    _defence,
    _attack,
)
