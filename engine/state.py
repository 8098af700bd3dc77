"""All that is true of a match at one sequence number, hidden cards included."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import Any, Final, Literal, NoReturn

from engine.cards import Card, Colour
from engine.events import PausedBy, Phase
from engine.rules import PRESETS, Rules

Hand = tuple[Card, ...]


@dataclass(slots=True, eq=False)
class State:
    """Every state that the engine hands out is frozen, and can be shared. Only its own thawed copies change.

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
    dry: int = 0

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

    def thaw(self) -> "State":
        """A copy that can be changed. Spelt out because every command makes one, and a loop is four times slower."""
        copy = object.__new__(State)
        copy.rules = self.rules
        copy.seq = self.seq
        copy.now = self.now
        copy.bots = self.bots
        copy.round = self.round
        copy.dealer = self.dealer
        copy.totals = self.totals
        copy.left = self.left
        copy.timeouts = self.timeouts
        copy.away = self.away
        copy.blocked = self.blocked
        copy.bell = self.bell
        copy.paused = self.paused
        copy.abandon_at = self.abandon_at
        copy.places = self.places
        copy.hands = self.hands
        copy.pile = self.pile
        copy.discards = self.discards
        copy.top = self.top
        copy.colour = self.colour
        copy.reshuffles = self.reshuffles
        copy.phase = self.phase
        copy.turn = self.turn
        copy.direction = self.direction
        copy.debt = self.debt
        copy.drawn = self.drawn
        copy.deadline = self.deadline
        copy.clock_set_at = self.clock_set_at
        copy.moved_seq = self.moved_seq
        copy.dry = self.dry
        copy.laid_by = self.laid_by
        copy.jump_open = self.jump_open
        copy.bluff = self.bluff
        copy.kept = self.kept
        copy.called = self.called
        copy.exposed = self.exposed
        copy.changed_at = self.changed_at
        copy.changed_seq = self.changed_seq
        copy.mistakes = self.mistakes
        copy.winner = self.winner
        copy.points = self.points
        copy.ready = self.ready
        return copy

    def freeze(self) -> "State":
        """This very state, which from now on refuses changes."""
        self.__class__ = _Frozen
        return self

    def _replace(self, **changes: Any) -> "State":
        return replace(self.thaw(), **changes).freeze()

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(FIELDS, _values(self), strict=True))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and _values(self) == _values(other)

    def __hash__(self) -> int:
        return hash(_values(self))

    @property
    def staying(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.left]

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
        """The seat `steps` on from this one, passing over leavers."""
        seats = len(self.hands)
        if not self.left:
            return (seat + direction * steps) % seats
        while steps:
            seat = (seat + direction) % seats
            steps -= seat not in self.left
        return seat


class _Frozen(State):
    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name}: this state is frozen")

    def __reduce__(self) -> tuple[Any, ...]:
        return State.freeze, (self.thaw(),)


FIELDS: Final = tuple(field.name for field in fields(State))
_values: Final = attrgetter(*FIELDS)
