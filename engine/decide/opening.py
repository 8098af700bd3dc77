"""Row 1: how a match begins."""

from collections.abc import Sequence
from typing import TypedDict

from engine.decide import rounds
from engine.decide.draft import Draft
from engine.events import FORMAT, Branch, Event, Position
from engine.rules import REVISION, Rules
from engine.shuffle import Shuffler, commitment
from engine.state import State


class Opening(TypedDict, total=False):
    """A start other than from nothing. `bell` makes the first round the last."""

    totals: list[int]
    bell: bool
    position: Position
    branch: Branch


def start(
    rules: Rules,
    seats: int,
    now: int,
    secret: str,
    *,
    entropy: Sequence[str] = (),
    bots: Sequence[int] = (),
    ladder: str | None = None,
    opening: Opening | None = None,
    revision: int = REVISION,
) -> tuple[State, list[Event]]:
    """Begin a match. Later commands are judged with `Shuffler(secret, entropy)`. Only `verify` gives a `revision`.

    >>> state, events = start(Rules(), 4, now=0, secret="00" * 32)
    >>> state.seq, [len(hand) for hand in state.hands]
    (1, [7, 7, 7, 7])
    """
    opening = opening or {}
    draft = Draft(State(), now, Shuffler(secret, entropy))
    draft.add(
        {
            "type": "match_started",
            "format": FORMAT,
            "revision": revision,
            "seats": seats,
            "rules": rules.as_json(),
            "bots": list(bots),
            "ladder": ladder,
            "commitment": commitment(secret),
            "entropy": list(entropy),
            "branch": opening.get("branch"),
        }
    )
    if "position" in opening:
        set_position(draft, opening["position"])
    else:
        rounds.deal_first(draft, opening.get("totals", [0] * seats))
    if opening.get("bell"):
        draft.add({"type": "bell_rung"})
    return draft.state.frozen_copy(), draft.events


def set_position(draft: Draft, position: Position) -> None:
    deadline = draft.fresh_deadline(position["phase"], position["turn"])
    draft.add({"type": "position_set", "position": position, "deadline": deadline})


def position_of(state: State) -> Position:
    """A position from which another match can play on. The match must not be over."""
    if state.phase == "match_over":
        raise ValueError("a match that is over has no position to play on from")
    return {
        "round": state.round,
        "dealer": state.dealer,
        "totals": list(state.totals),
        "left": list(state.left),
        "hands": [list(hand) for hand in state.hands],
        "pile": list(state.pile),
        "discards": list(state.discards),
        "top": state.top,
        "colour": state.colour,
        "phase": state.phase,
        "turn": state.turn,
        "direction": state.direction,
        "debt": state.debt,
        "drawn": state.drawn,
        "laid_by": state.laid_by,
        "jump_open": state.jump_open,
        "bluff": state.bluff,
        "kept": list(state.kept),
        "called": list(state.called),
        "exposed": list(state.exposed),
        "winner": state.winner,
        "points": None if state.points is None else list(state.points),
        **rounds.carried(state),
    }
