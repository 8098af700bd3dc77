"""All that is true of a match at one sequence number, hidden cards included."""

from dataclasses import dataclass
from typing import Any, Literal, NoReturn

from engine.cards import Card, Colour
from engine.events import PausedBy, Phase
from engine.rules import PRESETS, REVISION, Rules

Hand = tuple[Card, ...]


@dataclass(eq=False)
class State:
    """Every state that the engine hands out is frozen, and can be shared. Only its own mutable copies change.

    A tuple that is named in the plural has one item a seat, unless its comment says otherwise.
    """

    rules: Rules = PRESETS["party"]
    seq: int = 0
    now: int = 0
    bots: tuple[int, ...] = ()  # the seats of built-in bots

    # The match.
    round: int = 0
    dealer: int = 0
    totals: tuple[int, ...] = ()
    left: tuple[int, ...] = ()  # the seats that have left, the earliest first
    eliminated: tuple[tuple[int, ...], ...] = ()  # the seats that each elimination put out, the earliest first
    unscored: int = 0  # the blocked rounds, which don't count towards a set number of rounds
    timeouts: tuple[int, ...] = ()
    away: tuple[bool, ...] = ()
    blocked: int = 0
    bell: bool = False
    paused: PausedBy | None = None
    abandon_at: int | None = None
    places: tuple[int, ...] | None = None

    # The cards. Hands are sorted, so that their order tells nothing.
    hands: tuple[Hand, ...] = ()
    pile: tuple[Card, ...] = ()  # top first
    discards: tuple[Card, ...] = ()  # under the top card
    top: Card = ""
    colour: Colour | None = None
    reshuffles: int = 0

    # The turn.
    phase: Phase = "turn"
    turn: int | None = None
    direction: int = 1
    debt: int = 0
    drawn: Card | None = None
    deadline: int = 0
    clock_set_at: int = 0
    moved_seq: int = 0
    empty_draws: int = 0  # turns in a row whose draw got no card

    # The last play. `kept` is the hand that a challenge would show.
    laid_by: int | None = None
    jump_open: bool = False
    bluff: bool | None = None
    kept: Hand = ()

    # Calls and catches. A seat is exposed while its catch window is open.
    called: tuple[bool, ...] = ()
    exposed: tuple[bool, ...] = ()
    changed_at: tuple[int, ...] = ()
    changed_seq: tuple[int, ...] = ()
    mistakes: tuple[int, ...] = ()

    # The round's end.
    winner: int | None = None
    points: tuple[int, ...] | None = None
    ready: tuple[int, ...] = ()  # the seats that are ready

    # The rulings that this match is played under, from its first row to its last.
    revision: int = REVISION

    def mutable_copy(self) -> "State":
        copy = object.__new__(State)
        copy.__dict__ = vars(self).copy()
        return copy

    def frozen_copy(self) -> "State":
        copy = object.__new__(FrozenState)
        object.__setattr__(copy, "__dict__", vars(self).copy())
        return copy

    def _replace(self, **changes: Any) -> "State":
        return State(**vars(self) | changes).frozen_copy()

    def _asdict(self) -> dict[str, Any]:
        return dict(vars(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have left or are eliminated."""
        return sum(self.eliminated, self.left)

    @property
    def staying(self) -> list[int]:
        out = self.out
        return [seat for seat in range(len(self.hands)) if seat not in out]

    @property
    def humans(self) -> list[int]:
        return [seat for seat in self.staying if seat not in self.bots]

    @property
    def status(self) -> Literal["running", "paused", "finished", "abandoned"]:
        if self.phase == "match_over":
            return "finished" if self.places else "abandoned"
        return "paused" if self.paused else "running"

    @property
    def due(self) -> int | None:
        """When a `timeout` command falls due."""
        if self.phase == "match_over":
            return None
        return self.abandon_at if self.paused else self.deadline

    def after(self, seat: int, direction: int, steps: int = 1) -> int:
        """The seat `steps` on from this one, passing over those that are out."""
        seats = len(self.hands)
        if not (self.left or self.eliminated):
            return (seat + direction * steps) % seats
        out = self.out
        while steps:
            seat = (seat + direction) % seats
            steps -= seat not in out
        return seat


class FrozenState(State):
    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name}: this state is frozen")
