"""The log's only reader and writer. These are the reads for ordinary, blocking code."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any

import orjson
from django.db import connection
from django.db.models import CharField, Exists, F, OuterRef, Q, Subquery, Value
from django.db.models.functions import Cast, JSONArray, JSONObject

from engine import Row, State
from engine.log import Step
from matches.models import Entry
from matches.store import loading
from matches.store.blocking import run
from matches.store.statements import LATEST

PAGE = 500
_TURN_EVENTS = ("turn_began", "position_set", "closing_opened", "round_ended")
# One JSON text a page costs far less to read than a row of five columns for each.
_ROWS = """
SELECT '[' || string_agg(
    concat('[', seq, ',', at, ',', to_json(actor), ',', command, ',', events, ']'), ',' ORDER BY seq) || ']'
FROM (SELECT * FROM matches_entry WHERE match_id = %s AND seq > %s AND seq <= %s ORDER BY seq LIMIT %s) page
"""


def rows(match_id: str, after: int = 0, until: int | None = None) -> Iterator[Row]:
    while True:
        with connection.cursor() as cursor:
            cursor.execute(_ROWS, [match_id, after, LATEST if until is None else until, PAGE])
            page = orjson.loads(cursor.fetchone()[0] or "[]")
        yield from map(Row._make, page)
        if len(page) < PAGE:
            return
        after = page[-1][0]


def state_at(match_id: str, seq: int) -> State:
    """Replays one round at most, so it costs no more late in a match than early. `seq` is from 1 to the head."""
    state = run(loading.state_at(match_id, seq))
    if state is None:
        raise LookupError(f"match {match_id} has no row {seq}")
    return state


def steps(match_id: str, after: int, limit: int) -> list[Step]:
    return run(loading.steps(match_id, after, limit))


def round_endings(match_id: str) -> list[Any]:
    """The score sheet: every `round_ended` event, in order."""
    return events_of(match_id, "round_ended")


def events_of(match_id: str, *kinds: str) -> list[Any]:
    found = Entry.objects.filter(_has_any(kinds), match_id=match_id).order_by("seq").values_list("events", flat=True)
    return [event for events in found for event in events if event["type"] in kinds]


def _has_any(kinds: Iterable[str]) -> Q:
    return reduce(or_, (Q(events__contains=[{"type": kind}]) for kind in kinds))


def end_reasons(match_ids: Iterable[str]) -> dict[str, str]:
    """Why each of these matches finished, if it has."""
    last_rows = Entry.objects.filter(match__in=match_ids, seq=F("match__head")).values_list("match", "events")
    return {match: events[-1]["reason"] for match, events in last_rows if events[-1]["type"] == "match_ended"}


def deals(match_id: str) -> list[int]:
    """The sequence numbers at which rounds begin."""
    return list(Entry.objects.filter(match_id=match_id, deals=True).order_by("seq").values_list("seq", flat=True))


def resigned() -> Exists:
    """For a query of seats: whether the seat has resigned, which its row says only once the match is over."""
    own = Entry.objects.filter(match=OuterRef("match"), actor=Cast(OuterRef("number"), CharField()))
    return Exists(own.filter(command__type="resign"))


def eliminated() -> Q:
    """For a query of seats: whether the seat is eliminated. Only under those rules is the log searched."""
    event = JSONObject(type=Value("eliminated"), seats=JSONArray(OuterRef("number")))
    rows = Entry.objects.filter(match=OuterRef("match"), events__contains=JSONArray(event))
    return Q(Exists(rows), match__rules__contains={"scoring": "elimination"})


def still_playing() -> Q:
    """For a query of seats at matches that are not over."""
    return Q(~resigned(), ~eliminated(), leaves_by="")


def has_acted() -> Exists:
    """For a query of seats: whether the log has any command of the seat's."""
    return Exists(Entry.objects.filter(match=OuterRef("match"), actor=Cast(OuterRef("number"), CharField())))


def last_turn_row() -> Subquery:
    """For a query of seats: the events of the match's last row that began or ended a turn, for `turn_after`."""
    rows = Entry.objects.filter(_has_any(_TURN_EVENTS), match=OuterRef("match")).order_by("-seq")
    return Subquery(rows.values("events")[:1])


def turn_after(events: list[Any] | None) -> int | None:
    """Whose turn it is, without the cost of a replay."""
    for event in reversed(events or []):
        if event["type"] in _TURN_EVENTS:
            turn: int | None = event["seat"] if event["type"] == "turn_began" else event.get("position", {}).get("turn")
            return turn
    return None


def dealt_at(match: OuterRef) -> Subquery:
    """The time of a match's first deal, for another model's query."""
    return Subquery(Entry.objects.filter(match=match, seq=1).values("at"))
