"""The "may I?" questions. `decide` and the options in a view both ask them, so the two can't disagree."""

from engine.cards import WILD, WILD_DRAW_FOUR, Card
from engine.state import State

MOST_TWINS = 4


def misfit(state: State, card: Card) -> str | None:
    """The rule that keeps this card off the top card, or None if it is playable."""
    top = state.top
    if state.debt:
        return None if _stacks(state, card) else "stacking"
    # The guard bars a Wild on a draw card, and one kind of draw card on the other.
    guarded = top[1] == "D" and state.rules.guard_draw_cards
    if guarded and (card == WILD or (card[1] == "D" and (card == WILD_DRAW_FOUR) != (top == WILD_DRAW_FOUR))):
        return "guard"
    if card[0] == "W" or card[0] == state.colour or (card[1] == top[1] and top[0] != "W"):
        return None
    return "no_match"


def _stacks(state: State, card: Card) -> bool:
    stacking = state.rules.stacking
    if stacking == "none" or card[1] != "D":
        return False
    if card == WILD_DRAW_FOUR:
        return state.top == WILD_DRAW_FOUR or stacking != "same_kind"
    return state.top != WILD_DRAW_FOUR or (stacking == "any" and card[0] == state.colour)


def playable(state: State, seat: int) -> list[Card]:
    """The different cards in a hand that fit, in order."""
    return [card for card in dict.fromkeys(state.hands[seat]) if misfit(state, card) is None]


def must_play(state: State, seat: int) -> bool:
    return state.rules.must_play and not state.debt and bool(playable(state, seat))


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
    return [
        seat
        for seat, hand in enumerate(state.hands)
        if 0 < len(hand) <= most and state.exposed[seat] and not state.called[seat]
    ]


def grace_ends(state: State, seat: int) -> int:
    return state.changed_at[seat] + state.rules.catch_grace_ms
