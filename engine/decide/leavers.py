"""Leaving a match, by choice or not."""

from engine import scoring
from engine.commands import Command
from engine.decide import rounds
from engine.decide.draft import Draft
from engine.events import LeaveReason
from engine.refusals import Refusal


def resign(draft: Draft, seat: int, command: Command) -> Refusal | None:
    leave(draft, seat, "resigned")
    return None


def leave(draft: Draft, seat: int, reason: LeaveReason) -> None:
    rounds.shut_closing_window(draft)
    state = draft.state
    if state.phase == "match_over" or seat in state.out:
        return
    on_turn = state.turn == seat
    draft.add({"type": "left", "seat": seat, "reason": reason, "debt": 0 if on_turn else state.debt})
    if len(scoring.teams_staying(state.rules, scoring.score_of(state))) == 1:
        rounds.end_match(draft, "last_seat")
    elif on_turn:
        draft.begin_turn(state.after(seat, state.direction), "colour" if state.phase == "colour" else "turn")
