"""The only reader and writer of scorepads' logs, and of the columns that are derived from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from matches.common import server_time
from matches.scorepads.models import PadEntry, PadSeat, Scorepad
from matches.scorepads.sheet import Sheet

PAD_COLUMNS = ["head", "status", "ladder", "rounds", "closed", "disputed", "ended_at", "counted_at", "voided_at"]
SEAT_COLUMNS = ["place", "total", "rounds_won", "points_left"]


def rows(pad: Scorepad) -> list[PadEntry]:
    return list(PadEntry.objects.filter(pad=pad).order_by("seq"))


def replay(entries: list[PadEntry]) -> Sheet:
    first, *rest = entries
    sheet = Sheet.opened(first.actor, first.data)
    for row in rest:
        sheet.apply(row.at, row.actor, row.type, row.data)
    return sheet


def read(pad: Scorepad) -> Sheet:
    return replay(rows(pad))


def has(pad: Scorepad, actor: str, command_id: str) -> bool:
    return PadEntry.objects.filter(pad=pad, actor=actor, command_id=command_id).exists()


@contextmanager
def locked(pad: Scorepad) -> Iterator[Sheet]:
    """A transaction in which nobody else appends, with the sheet as it stands."""
    with transaction.atomic():
        Scorepad.objects.select_for_update(no_key=True).only("pk").get(pk=pad.pk)
        yield read(pad)


def begin(pad: Scorepad, actor: str, data: dict[str, Any]) -> Sheet:
    PadEntry.objects.create(pad=pad, seq=1, at=server_time.now(), actor=actor, type="open", data=data)
    store(pad, sheet := Sheet.opened(actor, data))
    return sheet


def append(pad: Scorepad, sheet: Sheet, actor: str, type: str, command_id: str | None = None, **data: Any) -> None:
    """Brings `sheet` and `pad` up to date. The caller holds `locked`."""
    at = server_time.now()
    sheet.apply(at, actor, type, data)
    PadEntry.objects.create(pad=pad, seq=sheet.seq, at=at, actor=actor, command_id=command_id, type=type, data=data)
    store(pad, sheet)


def store(pad: Scorepad, sheet: Sheet) -> None:
    pad.head, pad.status, pad.ladder, pad.rounds = sheet.seq, sheet.status, sheet.ladder, len(sheet.rounds)
    pad.closed, pad.disputed = sheet.closed, bool(sheet.disputing)
    pad.ended_at, pad.counted_at, pad.voided_at = (
        server_time.as_datetime(at) if at else None for at in (sheet.ended_at, sheet.counted_at, sheet.voided_at)
    )
    pad.save(update_fields=PAD_COLUMNS)
    seats, teams = list(PadSeat.objects.filter(pad=pad)), sheet.teams
    for seat in seats:
        seat.place = sheet.places[seat.number] if sheet.places else None
        seat.total = sheet.totals[seat.number]
        seat.rounds_won = sum(teams[each["winner"]] == teams[seat.number] for each in sheet.rounds)
        seat.points_left = sum(each["values"][seat.number] for each in sheet.rounds)
    PadSeat.objects.bulk_update(seats, SEAT_COLUMNS)
