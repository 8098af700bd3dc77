"""The "may I?" questions. `decide` and the options in a view both ask them, so the two can't disagree."""

from functools import cache

from engine.cards import CARDS, WILD, WILD_DRAW_FOUR, Card, Colour, draws, is_wild
from engine.state import State

MOST_TWINS = 4


def misfit(state: State, card: Card) -> str | None:
    """The rule that keeps this card off the top card, or None if it is playable."""
    if card in _fitting_now(state):
        return None
    if state.debt:
        return "stacking"
    return "guard" if state.rules.guard_draw_cards and _is_barred(card, state.top) else "no_match"


def _fitting_now(state: State) -> frozenset[Card]:
    if state.debt:
        return _stacking(state.top, state.colour, state.rules.stacking)
    return fitting(state.top, state.colour, state.rules.guard_draw_cards)


@cache
def fitting(top: Card, colour: Colour | None, guarded: bool) -> frozenset[Card]:
    """Every card that is playable when no debt stands."""
    matches = (card for card in CARDS if card[0] in ("W", colour) or (card[1] == top[1] and not is_wild(top)))
    return frozenset(card for card in matches if not (guarded and _is_barred(card, top)))


def _is_barred(card: Card, top: Card) -> bool:
    """The guard bars a Wild on a draw card, and one kind of draw card on the other."""
    return bool(draws(top)) and (card == WILD or draws(card) not in (0, draws(top)))


@cache
def _stacking(top: Card, colour: Colour | None, stacking: str) -> frozenset[Card]:
    """Every card that passes a debt on."""
    if stacking == "none":
        return frozenset()
    if top == WILD_DRAW_FOUR:
        return frozenset([top, f"{colour}D"] if stacking == "any" else [top])
    return frozenset(card for card in CARDS if draws(card) == 2 or (draws(card) and stacking != "same_kind"))


def playable(state: State, seat: int) -> list[Card]:
    """The different cards in a hand that fit, in order."""
    fits, cards = _fitting_now(state), []
    for card in state.hands[seat]:
        if card in fits and card not in cards:
            cards.append(card)
    return cards


def forces_play(state: State) -> bool:
    """Whether a seat that holds a card that fits must lay one."""
    return state.rules.must_play and not state.debt


def must_play(state: State, seat: int) -> bool:
    return forces_play(state) and not _fitting_now(state).isdisjoint(state.hands[seat])


def may_jump(state: State, seat: int) -> bool:
    """Whether a jump is open to this seat, whatever it holds."""
    return state.jump_open and state.rules.jump_in and seat != state.laid_by


def may_challenge(state: State) -> bool:
    return state.bluff is not None and state.debt > 0 and state.phase == "turn" and state.laid_by not in state.left


def swaps_hands(state: State, seat: int, card: Card, count: int) -> bool:
    return state.rules.seven_zero and card[1] == "7" and len(state.hands[seat]) > count


def owes_call(state: State, seat: int) -> bool:
    hand = state.hands[seat]
    return bool(hand) and not state.called[seat] and (len(hand) == 1 or (state.rules.twins and hand[0] == hand[-1]))


def catchable(state: State) -> list[int]:
    """The seats that may be tried, on public facts alone, and leaving the grace aside."""
    most = MOST_TWINS if state.rules.twins else 1
    seats, seat = [], 0
    for hand in state.hands:  # Every view asks this, and `enumerate` is slower.
        if len(hand) <= most and hand and state.exposed[seat] and not state.called[seat]:
            seats.append(seat)
        seat += 1  # noqa: SIM113
    return seats


def grace_ends(state: State, seat: int) -> int:
    return state.changed_at[seat] + state.rules.catch_grace_ms
