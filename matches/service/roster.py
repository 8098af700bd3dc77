"""Who sits at a table and who is there now: all that clients show but that the log doesn't hold."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, TypedDict

from django.db.models.functions import Coalesce
from django.utils import timezone

from engine import Rules
from engine.bots import BOTS
from matches.built_in_bots import free_character
from matches.common import doorbell
from matches.common.built_once import BuiltOnce
from matches.models import Match, Seat, Status
from matches.service import arrivals
from matches.service.access import Viewer, Visitor
from matches.service.namesakes import told_apart

ONLINE_FOR = timedelta(seconds=25)

seats_at = BuiltOnce(lambda matches: Seat.objects.filter(match__in=matches).select_related("user"), "text")


class Player(TypedDict):
    seat: int
    name: str
    short_name: str
    username: str | None
    face: str | None
    bot: str | None
    bot_label: str | None
    always_calls: bool
    is_bot: bool
    is_guest: bool
    online: bool


class Waiting(TypedDict):
    """What holds up the deal of seats that a tournament or the queue gave out."""

    until: int | None
    paused: bool
    absent: list[int]
    left: list[int]


class Table(TypedDict):
    """Pages, sockets and the API all send this, and the API's schema is derived from it."""

    size: int
    rules: dict[str, Any]
    preset: str | None
    hints: bool
    public: bool
    rated: bool
    race: bool
    untimed: bool
    ladder: str | None
    commitment: str
    home_url: str
    rematch: str | None
    host: int | None
    you: int | None
    waiting: Waiting | None
    players: list[Player]


def describe(match: Match, user: Visitor, seats: list[Seat] | None = None) -> Table:
    seats = seats_at([match.pk]) if seats is None else seats
    numbers = {seat.user_id: seat.number for seat in seats if seat.user_id}
    names = zip(told_apart([s.name for s in seats]), told_apart([s.short_name for s in seats]), strict=True)
    return {
        "size": match.size,
        "rules": match.rules,
        "preset": Rules(**match.rules).preset,
        "hints": match.hints,
        "public": match.public,
        "rated": bool(match.ladder) if match.head else match.rated,
        "race": match.is_race,
        "untimed": match.untimed,
        "ladder": match.ladder or None,
        "commitment": match.commitment,
        "home_url": match.home_url,
        "rematch": match.rematch_id,
        "host": numbers.get(match.host_id or 0),
        "you": numbers.get(user.pk or 0),
        "waiting": _waiting(match, seats),
        "players": [
            player(seat) | {"name": name, "short_name": short} for seat, (name, short) in zip(seats, names, strict=True)
        ],
    }


def _waiting(match: Match, seats: list[Seat]) -> Waiting | None:
    if match.status != Status.OPEN or match.origin not in arrivals.GIVEN_OUT:
        return None
    return {
        "until": int(match.wait_ends_at.timestamp() * 1000) if match.wait_ends_at else None,
        "paused": match.on_hold,
        "absent": [seat.number for seat in seats if arrivals.is_missed(seat)],
        "left": [seat.number for seat in seats if seat.leaves_by],
    }


def player(seat: Seat) -> Player:
    user = seat.user
    return {
        "seat": seat.number,
        "name": seat.name,
        "short_name": seat.short_name,
        "username": user.username if user and user.has_profile else None,
        "face": seat.face or None,
        "bot": seat.bot or None,
        "bot_label": seat.name if seat.bot else None,
        "always_calls": seat.bot in BOTS and BOTS[seat.bot].always_calls,
        "is_bot": user is None or user.is_bot,
        "is_guest": user is not None and user.is_guest,
        "online": user is None or (seat.online_until is not None and seat.online_until > timezone.now()),
    }


def name_bots(new: list[Seat], beside: Iterable[Seat] = ()) -> list[Seat]:
    """Gives each built-in bot among the new seats a character of its own, which it keeps if it changes seats."""
    taken = {seat.character for seat in beside if seat.bot}
    for seat in new:
        if seat.bot:
            seat.shown_as = free_character(seat.bot, taken)
            taken.add(seat.shown_as)
    return new


def mark_present(viewer: Viewer) -> None:
    """For players who use HTTP alone. A socket's presence is kept by its process's heartbeat."""
    if viewer.seat is not None and not viewer.match.over:
        now = timezone.now()
        seat = Seat.objects.filter(match=viewer.match, number=viewer.seat)
        fading = seat.exclude(online_until__gt=now + ONLINE_FOR / 2)
        if fading.update(online_until=now + ONLINE_FOR, arrived_at=Coalesce("arrived_at", now)):
            doorbell.seating_changed(viewer.match.id)
