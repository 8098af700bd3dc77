"""What a viewer may see of a state and of an event. Both are built from allowed fields, never by deleting any.

A viewer is a seat's number, or None for a spectator.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Final, TypedDict, cast

from engine.cards import Card, Colour
from engine.events import PausedBy, Phase
from engine.options import Option, options
from engine.state import State

SeenEvent = dict[str, Any]


class View(TypedDict):
    seat: int | None
    hand: Sequence[Card] | None
    drawn: Card | None
    options: list[Option]
    counts: list[int]
    top: Card
    colour: Colour | None
    turn: int | None
    direction: int
    debt: int
    phase: Phase
    totals: Sequence[int]
    places: Sequence[int] | None
    round: int
    dealer: int
    pile: int
    now: int
    deadline: int | None
    called: Sequence[bool]
    away: Sequence[bool]
    left: Sequence[int]
    ready: Sequence[int]
    paused: PausedBy | None
    bell: bool
    winner: int | None
    points: Sequence[int] | None
    hands: Sequence[Sequence[Card]] | None


# Every frame has a view, and filling in a copy of this is quicker than a literal, which is resized as it grows.
_BLANK: Final = cast(View, dict.fromkeys(View.__annotations__))


def view(state: State, viewer: int | None) -> View:
    """`points` and `hands` are set once a round has been scored. `now` is when the last row was written."""
    seen = _BLANK.copy()
    seen["seat"] = viewer
    seen["hand"] = None if viewer is None else state.hands[viewer]
    seen["drawn"] = state.drawn if viewer == state.turn else None
    seen["options"] = [] if viewer is None else options(state, viewer)
    seen["counts"] = list(map(len, state.hands))
    seen["top"] = state.top
    seen["colour"] = state.colour
    seen["turn"] = state.turn
    seen["direction"] = state.direction
    seen["debt"] = state.debt
    seen["phase"] = state.phase
    seen["totals"] = state.totals
    seen["places"] = state.places
    seen["round"] = state.round
    seen["dealer"] = state.dealer
    seen["pile"] = len(state.pile)
    seen["now"] = state.now
    seen["deadline"] = None if state.paused else state.due
    seen["called"] = state.called
    seen["away"] = state.away
    seen["left"] = state.left
    seen["ready"] = state.ready
    seen["paused"] = state.paused
    seen["bell"] = state.bell
    seen["winner"] = state.winner
    seen["points"] = state.points
    seen["hands"] = None if state.points is None else state.hands
    return seen


# For each event: the fields that everyone sees, and those that only the event's own seat sees.
_FIELDS: Final[dict[str, tuple[tuple[str, ...], tuple[str, ...]]]] = {
    kind: (("type", *public.split()), tuple(own.split()))
    for kind, public, own in (
        ("match_started", "format revision seats rules bots ladder commitment entropy branch", ""),
        ("round_dealt", "round dealer totals left", ""),
        ("position_set", "deadline", ""),
        ("starter_returned", "card", ""),
        ("starter_turned", "card colour direction debt", ""),
        ("turn_began", "seat phase deadline", ""),
        ("colour_chosen", "seat colour", ""),
        ("played", "seat card count colour jump direction debt skipped", "bluff"),
        ("hands_moved", "seat target moves", ""),
        ("reshuffled", "", ""),
        ("drew", "seat debt", "cards"),
        ("choice_offered", "seat", "card"),
        ("passed", "seat", ""),
        ("challenged", "seat target bluff", "hand"),
        ("penalised", "seat reason debt", "cards"),
        ("mistaken", "seat jump", "card rule"),
        ("called", "seat", ""),
        ("accused", "seat target owed", ""),
        ("catch_closed", "seats", ""),
        ("closing_opened", "winner deadline", ""),
        ("round_ended", "round winner hands points totals blocked deadline", ""),
        ("readied", "seat", ""),
        ("timed_out", "seat timeouts away", ""),
        ("returned", "seat was_away", ""),
        ("left", "seat reason debt", ""),
        ("paused", "by abandon_at", ""),
        ("resumed", "", ""),
        ("clock_set", "deadline reason", ""),
        ("bell_rung", "", ""),
        ("match_ended", "reason totals places", ""),
        ("match_abandoned", "", ""),
    )
}


def redact(event: Mapping[str, Any], viewer: int | None) -> SeenEvent:
    """Hidden `cards` come with their `count`, and a deal gives `counts` and the viewer's own `hand`."""
    kind = event["type"]
    public, own = _FIELDS[kind]
    seen = {}
    for name in public + own if own and event["seat"] == viewer else public:
        seen[name] = event[name]
    if "cards" in event:
        seen["count"] = len(event["cards"])
    elif kind == "round_dealt" or kind == "position_set":
        hands = event.get("position", event)["hands"]
        seen["counts"] = list(map(len, hands))
        seen["hand"] = None if viewer is None else hands[viewer]
    return seen
