"""A match's results, derived from its log, for history, ladders and tournaments to read."""

from itertools import takewhile
from typing import Any

from django.db import transaction

from engine.house_rules import teams
from matches import store
from matches.common import server_time
from matches.models import LIVE, Match, Seat
from matches.service.faults import set_aside

COLUMNS = ("ended_at", "place", "total", "left", "rounds", "rounds_won", "best_round")
# About a second's work, so that a backlog doesn't hold up ratings and tournaments.
BATCH = 50


def record(match_id: str) -> None:
    """Write an ended match's results. Doing it again writes the same, and a match in play is left alone."""
    with transaction.atomic():
        match = Match.objects.select_for_update(no_key=True).get(id=match_id)
        if not match.over or not match.head:
            return
        state = store.state_at(match_id, match.head)
        events = store.events_of(match_id, "round_ended", "eliminated", "left")
        seats = list(match.seats.all())
        ended_at = server_time.as_datetime(state.now)
        for seat in seats:
            number = seat.number
            seat.ended_at = ended_at
            seat.place = state.places[number] if state.places else None
            seat.total = state.totals[number]
            seat.left = number in state.left
            endings = _endings_before(events, "eliminated", number)
            team = {number, *teams.partners(state.rules, len(state.hands), number)}
            seat.rounds = len(endings)
            seat.rounds_won = sum(ending["winner"] in team for ending in _endings_before(events, "left", number))
            seat.best_round = max((ending["points"][number] for ending in endings), default=0)
        Seat.objects.bulk_update(seats, COLUMNS)
        Match.objects.filter(id=match_id).update(ended_at=ended_at)


def _endings_before(events: list[Any], going: str, seat: int) -> list[Any]:
    """The ends of rounds, up to the seat's event of that type, if it has one."""
    before = takewhile(
        lambda event: event["type"] != going or seat not in event.get("seats", [event.get("seat")]), events
    )
    return [event for event in before if event["type"] == "round_ended"]


def forget(match_id: str) -> None:
    blank = Seat()
    Seat.objects.filter(match=match_id).update(**{name: getattr(blank, name) for name in COLUMNS})


def record_pending() -> None:
    pending = Match.objects.filter(ended_at=None, fault="").exclude(status__in=LIVE)
    for match_id in pending.order_by("created_at").values_list("id", flat=True)[:BATCH]:
        try:
            with transaction.atomic():
                # Another run may have it, or have done it.
                if pending.filter(id=match_id).select_for_update(no_key=True, skip_locked=True).exists():
                    record(match_id)
        except Exception as error:
            set_aside(match_id, error)
