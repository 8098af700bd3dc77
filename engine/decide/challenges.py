"""Under `challenge`: what makes a Wild Draw Four a bluff, and what challenging it costs."""

from engine import legal
from engine.cards import WILD_DRAW_FOUR, Card, colour_of
from engine.commands import Command
from engine.decide import turns
from engine.decide.draft import Draft
from engine.refusals import Refusal
from engine.state import State

FAIR_PLAY_PENALTY = 2


def is_bluff(state: State, seat: int, card: Card, *, jump: bool) -> bool | None:
    """Asked before the card is laid. None if it can't be challenged."""
    if card != WILD_DRAW_FOUR or not state.rules.challenge:
        return None
    return not jump and any(colour_of(other) == state.colour for other in legal.playable(state, seat))


def challenge(draft: Draft, seat: int, command: Command) -> Refusal | None:
    state = draft.state
    if not state.rules.challenge:
        return Refusal("not_now", "challenge_off")
    if refusal := turns.out_of_turn(state, seat, "turn", "nothing_to_challenge"):
        return refusal
    if not legal.may_challenge(state) or state.laid_by is None:
        return Refusal("not_now", "nothing_to_challenge")
    draft.before_table_move()
    bluff = bool(state.bluff)
    draft.add({"type": "challenged", "seat": seat, "target": state.laid_by, "bluff": bluff, "hand": list(state.kept)})
    if bluff:
        draft.penalise(state.laid_by, state.debt, "bluff", settles_debt=True)
        draft.begin_turn(seat)
    else:
        draft.penalise(seat, state.debt + FAIR_PLAY_PENALTY, "fair_play", settles_debt=True)
        draft.end_turn(seat)
    return None
