"""Calling UNO, and catching a seat that didn't."""

from engine import legal
from engine.commands import Command
from engine.decide.draft import Draft
from engine.house_rules import teams
from engine.refusals import Refusal


def uno(draft: Draft, seat: int, command: Command) -> Refusal | None:
    if not legal.owes_call(draft.state, seat):
        return Refusal("not_owed", "already_called" if draft.state.called[seat] else "not_owed")
    draft.add({"type": "called", "seat": seat})
    return None


def catch(draft: Draft, seat: int, command: Command) -> Refusal | None:
    state, target = draft.state, command.target
    if target is None or target == seat or not 0 <= target < len(state.hands):
        return Refusal("invalid", "other_seat_needed")
    if teams.together(state.rules, len(state.hands), seat, target):
        return Refusal("not_catchable", "partner")
    if target not in legal.catchable(state):
        return Refusal("not_catchable", "not_catchable")
    if state.now < legal.grace_ends(state, target):
        return Refusal("too_early", "too_early")
    owed = legal.owes_call(state, target)
    draft.add({"type": "accused", "seat": seat, "target": target, "owed": owed})
    if owed:
        draft.penalise(target, state.rules.uno_penalty, "caught")
    else:
        draft.penalise(seat, max(1, state.rules.mistake_penalty), "wrong_catch")
    draft.add({"type": "catch_closed", "seats": [target]})
    return None
