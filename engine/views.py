"""What a viewer may see of a state and of an event. Both are built from allowed fields, never by deleting any.

A viewer is a seat's number, or None for a spectator.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Final, TypedDict

from engine.cards import Card, Colour
from engine.events import PausedBy, Phase
from engine.house_rules import teams
from engine.offers import Offer, offers
from engine.rules import with_defaults
from engine.state import State

SeenEvent = dict[str, Any]


class View(TypedDict):
    seat: int | None
    hand: Sequence[Card] | None
    drawn: Card | None
    options: list[Offer]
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
    eliminated: Sequence[int]
    teams: Sequence[int] | None
    ready: Sequence[int]
    paused: PausedBy | None
    bell: bool
    winner: int | None
    points: Sequence[int] | None
    hands: Sequence[Sequence[Card]] | None


def view(state: State, viewer: int | None) -> View:
    """`points` and `hands` are set once a round has been scored. `now` is when the last row was written."""
    return {
        "seat": viewer,
        "hand": None if viewer is None else state.hands[viewer],
        "drawn": state.drawn if viewer == state.turn else None,
        "options": [] if viewer is None else offers(state, viewer),
        "counts": list(map(len, state.hands)),
        "top": state.top,
        "colour": state.colour,
        "turn": state.turn,
        "direction": state.direction,
        "debt": state.debt,
        "phase": state.phase,
        "totals": state.totals,
        "places": state.places,
        "round": state.round,
        "dealer": state.dealer,
        "pile": len(state.pile),
        "now": state.now,
        "deadline": None if state.paused else state.due,
        "called": state.called,
        "away": state.away,
        "left": state.left,
        "eliminated": sum(state.eliminated, ()) if state.eliminated else (),
        "teams": teams.of_seats(state.rules, len(state.hands)) if state.rules.team_size > 1 else None,
        "ready": state.ready,
        "paused": state.paused,
        "bell": state.bell,
        "winner": state.winner,
        "points": state.points,
        "hands": None if state.points is None else state.hands,
    }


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
        ("eliminated", "seats", ""),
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
    elif kind == "match_started":
        seen["rules"] = with_defaults(event["rules"])
    return seen
