"""Laying cards: on one's turn, by jumping in, or by mistake."""

from engine import legal
from engine.cards import REVERSE, SKIP, WILD_DRAW_FOUR, Card, draws, is_wild
from engine.commands import Command
from engine.decide import rounds
from engine.decide.draft import Draft
from engine.refusals import Refusal
from engine.state import State

PAID_MISTAKES = 3


def play(draft: Draft, seat: int, command: Command) -> Refusal | None:
    state, card = draft.state, command.card or ""
    if state.turn != seat:
        return Refusal("not_your_turn", "not_your_turn")
    twin = card == state.top and legal.may_jump(state, seat)
    if state.phase == "colour" and not twin:
        return Refusal("not_now", "colour_first")
    if refusal := _impossible(state, seat, command):
        return refusal
    rule = "drawn_card_only" if state.phase == "drawn" and card != state.drawn else legal.misfit(state, card)
    if rule and not twin:
        return _mistake(draft, seat, card, rule, jump=False)
    if state.phase == "drawn" and command.count > 1:
        return Refusal("invalid", "one_drawn_card")
    lay(draft, seat, command, jump=rule is not None or state.phase == "colour")
    return None


def jump_in(draft: Draft, seat: int, command: Command) -> Refusal | None:
    state, card = draft.state, command.card or ""
    if not state.rules.jump_in:
        return Refusal("not_now", "jump_in_off")
    if not legal.may_jump(state, seat):
        return Refusal("not_now", "own_card" if state.jump_open else "jump_closed")
    if refusal := _impossible(state, seat, command):
        return refusal
    if card != state.top:
        return _mistake(draft, seat, card, "not_a_twin", jump=True)
    lay(draft, seat, command, jump=True)
    return None


def _impossible(state: State, seat: int, command: Command) -> Refusal | None:
    card, count, target = command.card or "", command.count, command.target
    if count < 1 or (count > 1 and not state.rules.twins):
        return Refusal("invalid", "twins_off")
    if state.hands[seat].count(card) < count:
        return Refusal("not_held", "not_held")
    if is_wild(card) and command.colour is None:
        return Refusal("invalid", "colour_needed")
    if legal.swaps_hands(state, seat, card, count) and (target == seat or target not in state.staying):
        return Refusal("invalid", "swap_target_needed")
    return None


def _mistake(draft: Draft, seat: int, card: Card, rule: str, *, jump: bool) -> Refusal | None:
    state = draft.state
    cost = state.rules.mistake_penalty
    if not cost or not (state.pile or state.discards) or state.mistakes[seat] >= PAID_MISTAKES:
        return Refusal("no_match", rule)
    draft.add({"type": "mistaken", "seat": seat, "jump": jump, "card": card, "rule": rule})
    draft.penalise(seat, cost, "mistake")
    return None


def lay(draft: Draft, seat: int, command: Command, *, jump: bool) -> None:
    """Put down cards that are known to fit, with all that follows from them."""
    draft.table_moves()
    state, card, count = draft.state, command.card or "", command.count
    face, opponents = card[1], len(state.hands) - len(state.left) - 1
    last = len(state.hands[seat]) == count
    direction = -state.direction if face == REVERSE and count % 2 else state.direction
    skips = min(count, opponents) if face == SKIP else int(face == REVERSE and opponents == 1)
    may_be_challenged = card == WILD_DRAW_FOUR and state.rules.challenge and not last
    draft.add(
        {
            "type": "played",
            "seat": seat,
            "card": card,
            "count": count,
            "colour": command.colour if command.colour and is_wild(card) else card[0],
            "jump": jump,
            "direction": direction,
            "debt": state.debt + draws(card) * count,
            "skipped": _next_seats(state, seat, direction, skips) if skips and not last else [],
            "bluff": (not jump and _holds_colour(state, seat)) if may_be_challenged else None,
        }
    )
    if state.rules.seven_zero and not last:
        _move_hands(draft, seat, face, command.target)
    if command.uno and legal.owes_call(draft.state, seat):
        draft.add({"type": "called", "seat": seat})
    if state.winner is not None:
        rounds.go_out(draft, state.winner)
    elif last:
        rounds.go_out(draft, seat)
    else:
        draft.begin_turn(state.after(seat, direction, skips + 1))


def _next_seats(state: State, seat: int, direction: int, count: int) -> list[int]:
    return [state.after(seat, direction, step + 1) for step in range(count)]


def _holds_colour(state: State, seat: int) -> bool:
    return state.colour in [card[0] for card in legal.playable(state, seat)]


def _move_hands(draft: Draft, seat: int, face: str, target: int | None) -> None:
    state = draft.state
    if face == "7" and target is not None:
        draft.add({"type": "hands_moved", "seat": seat, "target": target, "moves": [[seat, target], [target, seat]]})
    elif face == "0":
        moves = [[giver, state.after(giver, state.direction)] for giver in state.staying]
        draft.add({"type": "hands_moved", "seat": seat, "target": None, "moves": moves})
