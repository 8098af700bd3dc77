"""Judging a command: the checks that all commands share, then the one for its kind."""

from collections.abc import Callable
from typing import NamedTuple

from engine.commands import NEVER_LATE, Command
from engine.decide import calls, challenges, clock, leavers, organisers, plays, rounds, turns
from engine.decide.draft import Draft
from engine.events import Event
from engine.refusals import Refusal
from engine.shuffle import Shuffler
from engine.state import State

MAX_SEQ = 50_000

_BY_SEAT: dict[str, Callable[[Draft, int, Command], Refusal | None]] = {
    "play": plays.play,
    "jump_in": plays.jump_in,
    "draw": turns.draw,
    "pass": turns.pass_turn,
    "challenge": challenges.challenge,
    "choose_colour": turns.choose_colour,
    "uno": calls.uno,
    "catch": calls.catch,
    "ready": rounds.ready,
    "resign": leavers.resign,
}
_BY_SERVER: dict[str, Callable[[Draft, Command], Refusal | None]] = {
    "timeout": clock.timeout,
    "fresh_clock": clock.fresh_clock,
    "pause": organisers.pause,
    "resume": organisers.resume,
    "add_time": organisers.add_time,
    "disqualify": organisers.remove,
    "no_show": organisers.remove,
    "bell": organisers.bell,
    "end": organisers.end,
}


class Accepted(NamedTuple):
    """A command's events, and the state that replaying them gives."""

    state: State
    events: list[Event]


def decide(state: State, command: Command, now: int, shuffler: Shuffler) -> Accepted | Refusal:
    """Judge one command. It does not look at the deadline: send `timeout` first if `state.due` has passed."""
    seat = command.seat
    if command.type not in (_BY_SERVER if seat is None else _BY_SEAT):
        return Refusal("invalid", "unknown_command")
    if seat is not None and (refusal := _too_late(state, command) or _cannot_act(state, seat, command.type)):
        return refusal
    if state.phase == "match_over":
        return Refusal("not_now", "match_over")
    draft = Draft(state, now, shuffler)
    if seat is None:
        refusal = _BY_SERVER[command.type](draft, command)
    else:
        if state.timeouts[seat] and command.type != "resign":
            clock.come_back(draft, seat)
        refusal = _BY_SEAT[command.type](draft, seat, command)
    if refusal:
        return refusal
    _after_any_command(draft)
    return Accepted(draft.state.frozen_copy(), draft.events)


def _too_late(state: State, command: Command) -> Refusal | None:
    seen, target = command.seen, command.target
    if seen is None or command.type in NEVER_LATE:
        return None
    if seen > state.seq:
        return Refusal("invalid", "seen_ahead")
    if command.type != "catch":
        return Refusal("too_late", "table_moved") if seen < state.moved_seq else None
    if target is not None and 0 <= target < len(state.hands) and seen < state.changed_seq[target]:
        return Refusal("too_late", "hand_changed")
    return None


def _cannot_act(state: State, seat: int, kind: str) -> Refusal | None:
    if not 0 <= seat < len(state.hands):
        return Refusal("invalid", "no_such_seat")
    if seat in state.left:
        return Refusal("not_now", "left")
    if state.eliminated and seat in state.out:
        return Refusal("not_now", "eliminated")
    if kind == "resign":
        return None
    if state.paused == "organiser" or (state.paused and seat in state.bots):
        return Refusal("not_now", "paused")
    if state.phase == "round_over" and kind != "ready":
        return Refusal("not_now", "round_over")
    # An away seat's `ready` isn't a move, and must be able to lift a pause that fell in the closing window.
    if state.phase == "closing" and kind != "jump_in" and not (kind == "ready" and state.away[seat]):
        return Refusal("not_now", "closing")
    return None


def _after_any_command(draft: Draft) -> None:
    if draft.state.phase == "match_over":
        return
    if draft.state.seq >= MAX_SEQ:
        rounds.end_match(draft, "length")
        return
    if draft.state.paused or True in draft.state.away:
        clock.pause_if_all_away(draft)
    if draft.state.ready:
        rounds.deal_if_all_ready(draft)
