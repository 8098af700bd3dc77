"""The "may I?" questions. `decide` and the options in a view both ask them, so the two can't disagree."""

from functools import cache

from engine.cards import CARDS, Card, Colour, colour_of, face_of, is_wild
from engine.house_rules import guard_draw_cards, last_card, stacking, teams
from engine.state import State

MOST_TWINS = 4


def misfit(state: State, card: Card) -> str | None:
    """The rule that keeps this card off the top card, or None if it is playable."""
    if card in _fitting_now(state):
        return None
    if state.debt:
        return "stacking"
    return "guard" if state.rules.guard_draw_cards and guard_draw_cards.bars(card, state.top) else "no_match"


def _fitting_now(state: State) -> frozenset[Card]:
    if state.debt:
        return stacking.fitting(state.top, state.colour, state.rules.stacking)
    return fitting(state.top, state.colour, state.rules.guard_draw_cards)


@cache
def fitting(top: Card, colour: Colour | None, guarded: bool) -> frozenset[Card]:
    """Every card that is playable when no debt stands."""
    matches = (card for card in CARDS if _matches(card, top, colour))
    return frozenset(card for card in matches if not (guarded and guard_draw_cards.bars(card, top)))


def _matches(card: Card, top: Card, colour: Colour | None) -> bool:
    return is_wild(card) or colour_of(card) == colour or face_of(card) == face_of(top)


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
    hand = state.hands[seat]
    if not forces_play(state) or _fitting_now(state).isdisjoint(hand):
        return False
    return len(hand) > 1 or not last_card.bars(state.rules, hand[0])


def may_jump(state: State, seat: int) -> bool:
    """Whether a jump is open to this seat, whatever it holds."""
    return state.jump_open and state.rules.jump_in and seat != state.laid_by


def may_challenge(state: State) -> bool:
    return state.bluff is not None and state.debt > 0 and state.phase == "turn" and state.laid_by not in state.left


def owes_call(state: State, seat: int) -> bool:
    hand = state.hands[seat]
    return bool(hand) and not state.called[seat] and (len(hand) == 1 or (state.rules.twins and hand[0] == hand[-1]))


def catchable(state: State) -> list[int]:
    """The seats that may be tried, on public facts alone, and leaving the grace aside."""
    most = MOST_TWINS if state.rules.twins else 1
    return [
        seat
        for seat, hand in enumerate(state.hands)
        if 0 < len(hand) <= most and state.exposed[seat] and not state.called[seat]
    ]


def catchable_by(state: State, seat: int) -> list[int]:
    """Nobody catches themselves or a partner."""
    targets = catchable(state)
    if state.rules.team_size > 1:
        return [each for each in targets if not teams.together(state.rules, len(state.hands), seat, each)]
    if seat in targets:
        targets.remove(seat)
    return targets


def grace_ends(state: State, seat: int) -> int:
    return state.changed_at[seat] + state.rules.catch_grace_ms
