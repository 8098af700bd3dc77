"""What the home page and the waiting room follow."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Count, Max

from matches.chat.models import Message
from matches.live.topics import Key, Topic
from matches.models import ClubLadder, Seat, Status
from matches.service import roster
from matches.tables.services import listing


def _public_tables(keys: Collection[Key]) -> dict[Key, object]:
    return {
        (): [_seating(matches.values_list("pk", flat=True)) for matches in listing.open_and_live(listing.unended())]
    }


def _own_matches(keys: Collection[Key]) -> dict[Key, object]:
    """By user."""
    seats = Seat.objects.filter(user__in=[user for (user,) in keys], ended_at=None, match__ended_at=None)
    rows = list(seats.order_by("match").values_list("user", "match"))
    seating = _seating({match for _, match in rows})
    facts: defaultdict[Key, list[object]] = defaultdict(list)
    for user, match in rows:
        facts[user,].append(seating.get(match))
    return dict(facts)


def _waiting_rooms(keys: Collection[Key]) -> dict[Key, object]:
    """By match and user."""
    seating = _seating({match for match, _ in keys})
    return {key: seating.get(key[0]) for key in keys}


def _room_chats(keys: Collection[Key]) -> dict[Key, object]:
    """By match."""
    said = Message.objects.filter(match__in=[match for (match,) in keys]).values_list("match")
    return {(match,): facts for match, *facts in said.annotate(Count("pk"), Max("pk")).order_by()}


def _seating(matches: Iterable[str]) -> dict[str, list[object]]:
    seats = Seat.objects.filter(match__in=matches).order_by("match", "number")
    found: defaultdict[str, list[object]] = defaultdict(list)
    # A table that is waiting says whether it will be rated.
    offered = ArraySubquery(ClubLadder.objects.filter(retired_at=None).values("name"))
    columns = ("match", "match__status", "match__size", "match__host", "pk", "user__display_name")
    settings = (f"match__{name}" for name in ("rules", "public", "hints", "rated", "on_hold"))
    for row in seats.values_list(*columns, "number", *settings, offered):
        found[row[0]].append(row)
    return dict(found)


def _still_waiting(keys: Collection[Key], asked_at: datetime) -> None:
    seats = Seat.objects.filter(match__in={match for match, _ in keys}, match__status=Status.OPEN, user__isnull=False)
    wanted = set(keys)
    theirs = [pk for pk, match, user in seats.values_list("pk", "match", "user") if (match, user) in wanted]
    Seat.objects.filter(pk__in=theirs).update(online_until=asked_at + roster.ONLINE_FOR)


PUBLIC_TABLES = Topic("public_tables", _public_tables, gap_seconds=1)
OWN_MATCHES = Topic("own_matches", _own_matches, gap_seconds=1)
WAITING_ROOM = Topic("waiting_room", _waiting_rooms, present=_still_waiting)
ROOM_CHAT = Topic("room_chat", _room_chats)
