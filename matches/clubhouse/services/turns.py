"""Where a member is awaited."""

from collections.abc import Collection

from matches import store
from matches.models import Seat, Status


def on_turn(users: Collection[int]) -> dict[int, list[str]]:
    """For each of these users, the matches in which it is their turn. One query."""
    playing = Seat.objects.filter(user__in=users, ended_at=None, match__status=Status.RUNNING, match__untimed=False)
    rows = (
        playing.order_by("match")
        .annotate(events=store.last_turn_row())
        .values_list("user", "match", "number", "events")
    )
    found: dict[int, list[str]] = {}
    for user, match, number, events in rows:
        if store.turn_after(events) == number:
            found.setdefault(user, []).append(match)
    return found
