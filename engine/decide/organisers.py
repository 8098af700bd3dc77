"""An organiser's commands."""

from engine.commands import Command
from engine.decide import clock, leavers, rounds
from engine.decide.draft import Draft
from engine.refusals import Refusal


def pause(draft: Draft, command: Command) -> Refusal | None:
    if draft.state.paused == "organiser":
        return Refusal("not_now", "paused")
    draft.add({"type": "paused", "by": "organiser", "abandon_at": None})
    return None


def resume(draft: Draft, command: Command) -> Refusal | None:
    if draft.state.paused != "organiser":
        return Refusal("not_now", "not_paused")
    clock.resume(draft)
    return None


def add_time(draft: Draft, command: Command) -> Refusal | None:
    if draft.state.paused:
        return Refusal("not_now", "paused")
    draft.add({"type": "clock_set", "deadline": draft.state.deadline + (command.ms or 0), "reason": "added"})
    return None


def remove(draft: Draft, command: Command) -> Refusal | None:
    if command.target is None or command.target not in draft.state.staying:
        return Refusal("invalid", "other_seat_needed")
    leavers.leave(draft, command.target, "no_show" if command.type == "no_show" else "disqualified")
    return None


def bell(draft: Draft, command: Command) -> Refusal | None:
    if draft.state.bell:
        return Refusal("not_now", "bell_rung")
    draft.add({"type": "bell_rung"})
    if draft.state.phase == "round_over":
        rounds.end_match(draft, "bell")
    return None


def end(draft: Draft, command: Command) -> Refusal | None:
    rounds.shut_closing_window(draft)
    if draft.state.phase != "match_over":
        rounds.end_match(draft, "organiser")
    return None
