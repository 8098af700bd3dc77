"""A table at a set position, with one person, by default in seat 0. It is stored nowhere, and has no clock."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from engine import Accepted, Command, Refusal, Rules, State, decide, redact, start, view
from engine.cards import Card, colour_of
from engine.events import Position
from engine.shuffle import Shuffler
from matches.live import for_browsers

SEAT: Final = 0
_SECRET: Final = "00" * 32


def position(hands: Sequence[str], top: Card, pile: str, **changes: Any) -> Position:
    """Seat 0 is on turn, and nobody can be caught. Hands and the pile are written as "R1 G2"."""
    seats = len(hands)
    usual: Position = {
        "round": 1,
        "dealer": seats - 1,
        "totals": [0] * seats,
        "left": [],
        "hands": [sorted(hand.split()) for hand in hands],
        "pile": pile.split(),
        "discards": [],
        "top": top,
        "colour": colour_of(top),
        "phase": "turn",
        "turn": SEAT,
        "direction": 1,
        "debt": 0,
        "drawn": None,
        "laid_by": None,
        "jump_open": False,
        "bluff": None,
        "kept": [],
        "called": [False] * seats,
        "exposed": [False] * seats,
        "winner": None,
        "points": None,
    }
    return usual | changes  # type: ignore[return-value]


def begin(rules: Rules, opening: Position, seat: int = SEAT) -> Accepted:
    """Time stands still here, so a catch has no grace to wait for."""
    seats = len(opening["hands"])
    untimed = replace(rules, catch_grace_ms=0, closing_ms=0)
    bots = [other for other in range(seats) if other != seat]
    return Accepted(*start(untimed, seats, 0, _SECRET, bots=bots, opening={"position": opening}))


def move(state: State, command: Command) -> Accepted | Refusal:
    return decide(state, command, state.now, Shuffler(_SECRET))


def frame(step: Accepted, names: Sequence[str], seat: int = SEAT) -> dict[str, Any]:
    """As a match's socket would send it to that seat."""
    state, events = step
    seen = [redact(event, seat) for event in events]
    shown = {"seq": state.seq, "events": seen, "view": view(state, seat)}
    return shown | for_browsers.additions(state, seen, seat, names)
