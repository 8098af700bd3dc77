"""What the log records. Events are plain JSON, and hold consequences, so that replay needs no rules.

Times are milliseconds since 1970. Piles are top first. These are the full events: see `redact` for what a
viewer gets of them.
"""

from typing import Any, Final, Literal, TypedDict

from engine.cards import Card, Colour

# The version of these shapes, written in every log's first row and in every export's header.
FORMAT: Final = 1

Phase = Literal["turn", "drawn", "colour", "closing", "round_over", "match_over"]
PausedBy = Literal["absence", "organiser"]
LeaveReason = Literal["resigned", "disqualified", "no_show"]
EndReason = Literal["target", "last_seat", "blocked", "length", "bell", "organiser", "rounds", "elimination"]
PenaltyReason = Literal["mistake", "caught", "wrong_catch", "bluff", "fair_play", "last_card"]
ClockReason = Literal["outage", "resumed", "returned", "added"]


class Branch(TypedDict):
    match: str
    seq: int


class Carried(TypedDict, total=False):
    """What only some rules carry from round to round. Each is left out while there is nothing to carry."""

    eliminated: list[list[int]]
    unscored: int


class Position(Carried):
    """A round in progress, apart from its clocks."""

    round: int
    dealer: int
    totals: list[int]
    left: list[int]
    hands: list[list[Card]]
    pile: list[Card]
    discards: list[Card]
    top: Card
    colour: Colour | None
    phase: Phase
    turn: int | None
    direction: int
    debt: int
    drawn: Card | None
    laid_by: int | None
    jump_open: bool
    bluff: bool | None
    kept: list[Card]
    called: list[bool]
    exposed: list[bool]
    winner: int | None
    points: list[int] | None


class MatchStarted(TypedDict):
    type: Literal["match_started"]
    format: int
    revision: int
    seats: int
    rules: dict[str, Any]
    bots: list[int]
    ladder: str | None
    commitment: str
    entropy: list[str]
    branch: Branch | None


class RoundDealt(Carried):
    """Holds all that survives between rounds, so that replay can begin here."""

    type: Literal["round_dealt"]
    round: int
    dealer: int
    totals: list[int]
    left: list[int]
    timeouts: list[int]
    away: list[bool]
    blocked: int
    hands: list[list[Card]]
    pile: list[Card]


class PositionSet(TypedDict):
    type: Literal["position_set"]
    position: Position
    deadline: int


class StarterReturned(TypedDict):
    """The top of the pile went back into it, under `place` cards."""

    type: Literal["starter_returned"]
    card: Card
    place: int


class StarterTurned(TypedDict):
    type: Literal["starter_turned"]
    card: Card
    colour: Colour | None
    direction: int
    debt: int


class TurnBegan(TypedDict):
    type: Literal["turn_began"]
    seat: int
    phase: Literal["turn", "colour"]
    deadline: int


class ColourChosen(TypedDict):
    type: Literal["colour_chosen"]
    seat: int
    colour: Colour


class Played(TypedDict):
    """`direction` and `debt` are as they stand afterwards. `bluff` is None if the play can't be challenged."""

    type: Literal["played"]
    seat: int
    card: Card
    count: int
    colour: Colour
    jump: bool
    direction: int
    debt: int
    skipped: list[int]
    bluff: bool | None


class HandsMoved(TypedDict):
    """Each of `moves` is [from, to]. `target` is the seat that a 7 swapped with, and None for a 0."""

    type: Literal["hands_moved"]
    seat: int
    target: int | None
    moves: list[list[int]]


class Reshuffled(TypedDict):
    """The discards went under the pile, in this order."""

    type: Literal["reshuffled"]
    cards: list[Card]


class Drew(TypedDict):
    """A draw on one's turn, which settles any `debt`. `dry` counts the turns in a row that got no card."""

    type: Literal["drew"]
    seat: int
    cards: list[Card]
    debt: int
    dry: int


class ChoiceOffered(TypedDict):
    type: Literal["choice_offered"]
    seat: int
    card: Card


class Passed(TypedDict):
    type: Literal["passed"]
    seat: int


class Challenged(TypedDict):
    type: Literal["challenged"]
    seat: int
    target: int
    bluff: bool
    hand: list[Card]


class Penalised(TypedDict):
    """`debt` is what is still owed afterwards."""

    type: Literal["penalised"]
    seat: int
    cards: list[Card]
    reason: PenaltyReason
    debt: int


class Mistaken(TypedDict):
    type: Literal["mistaken"]
    seat: int
    jump: bool
    card: Card
    rule: str


class Called(TypedDict):
    type: Literal["called"]
    seat: int


class Accused(TypedDict):
    """A catch. `owed` says whether it was right."""

    type: Literal["accused"]
    seat: int
    target: int
    owed: bool


class CatchClosed(TypedDict):
    type: Literal["catch_closed"]
    seats: list[int]


class ClosingOpened(TypedDict):
    type: Literal["closing_opened"]
    winner: int
    deadline: int


class RoundEnded(TypedDict):
    """`winner` is None for a blocked round, and `blocked` counts those in a row."""

    type: Literal["round_ended"]
    round: int
    winner: int | None
    hands: list[list[Card]]
    points: list[int]
    totals: list[int]
    blocked: int
    deadline: int


class Eliminated(TypedDict):
    """Their hands stay until the next deal."""

    type: Literal["eliminated"]
    seats: list[int]


class Readied(TypedDict):
    type: Literal["readied"]
    seat: int


class TimedOut(TypedDict):
    type: Literal["timed_out"]
    seat: int
    timeouts: int
    away: bool


class Returned(TypedDict):
    """A seat that had timed out has acted again."""

    type: Literal["returned"]
    seat: int
    was_away: bool


class Left(TypedDict):
    type: Literal["left"]
    seat: int
    reason: LeaveReason
    debt: int


class Paused(TypedDict):
    type: Literal["paused"]
    by: PausedBy
    abandon_at: int | None


class Resumed(TypedDict):
    type: Literal["resumed"]


class ClockSet(TypedDict):
    type: Literal["clock_set"]
    deadline: int
    reason: ClockReason


class BellRung(TypedDict):
    type: Literal["bell_rung"]


class MatchEnded(TypedDict):
    type: Literal["match_ended"]
    reason: EndReason
    totals: list[int]
    places: list[int]


class MatchAbandoned(TypedDict):
    type: Literal["match_abandoned"]


Event = (
    MatchStarted
    | RoundDealt
    | PositionSet
    | StarterReturned
    | StarterTurned
    | TurnBegan
    | ColourChosen
    | Played
    | HandsMoved
    | Reshuffled
    | Drew
    | ChoiceOffered
    | Passed
    | Challenged
    | Penalised
    | Mistaken
    | Called
    | Accused
    | CatchClosed
    | ClosingOpened
    | RoundEnded
    | Eliminated
    | Readied
    | TimedOut
    | Returned
    | Left
    | Paused
    | Resumed
    | ClockSet
    | BellRung
    | MatchEnded
    | MatchAbandoned
)
