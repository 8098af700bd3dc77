"""Laying cards: on one's turn, by jumping in, or by mistake."""

from engine import legal
from engine.cards import Card, colour_after, draws, is_reverse, is_skip, is_wild
from engine.commands import Command
from engine.decide import challenges, rounds
from engine.decide.draft import Draft
from engine.house_rules import last_card, seven_zero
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
    if count == len(state.hands[seat]) and last_card.bars(state.rules, card):
        return Refusal("not_now", state.rules.last_card)
    if is_wild(card) and command.colour is None:
        return Refusal("invalid", "colour_needed")
    swaps = state.rules.seven_zero and seven_zero.needs_target(state, seat, card, count)
    if swaps and target not in seven_zero.targets(state, seat):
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
    draft.before_table_move()
    state, card, count = draft.state, command.card or "", command.count
    last = len(state.hands[seat]) == count
    direction = -state.direction if is_reverse(card) and count % 2 else state.direction
    skips = min(count, _others(state)) if is_skip(card) else int(is_reverse(card) and _others(state) == 1)
    draft.add(
        {
            "type": "played",
            "seat": seat,
            "card": card,
            "count": count,
            "colour": colour_after(card, command.colour),
            "jump": jump,
            "direction": direction,
            "debt": state.debt + draws(card) * count,
            "skipped": _next_seats(state, seat, direction, skips) if skips and not last else [],
            "bluff": None if last else challenges.is_bluff(state, seat, card, jump=jump),
        }
    )
    if state.rules.seven_zero and (moved := seven_zero.hands_moved(state, seat, card, command.target)):
        draft.add(moved)
    if command.uno and legal.owes_call(draft.state, seat):
        draft.add({"type": "called", "seat": seat})
    if state.winner is not None:
        rounds.go_out(draft, state.winner)
    elif last:
        rounds.go_out(draft, seat)
    else:
        draft.begin_turn(state.after(seat, direction, skips + 1))


def _others(state: State) -> int:
    return len(state.hands) - len(state.out) - 1


def _next_seats(state: State, seat: int, direction: int, count: int) -> list[int]:
    return [state.after(seat, direction, step + 1) for step in range(count)]
