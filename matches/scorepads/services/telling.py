"""Telling a sheet's members what it needs of them, and what came of it."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from matches.outbox import services as outbox
from matches.outbox.models import Kind
from matches.scorepads.models import ASKING, Call, PadSeat, Scorepad
from matches.scorepads.sheet import Sheet

CALLED_FOR = timedelta(days=7)


def asked_of(sheet: Sheet, seat: int) -> str:
    """What the sheet is waiting for this seat's member to do, if anything."""
    holds_up_rating = sheet.may_come_to_count and seat in sheet.yet_to_act
    if sheet.status == "running":
        return Call.JOIN if holds_up_rating else ""
    is_awaited = holds_up_rating or (sheet.status == "unconfirmed" and str(seat) != sheet.writer)
    return Call.CONFIRM if is_awaited and seat not in sheet.disputing else ""


def update_calls(pad: Scorepad, sheet: Sheet, actor: str, news: str = "") -> None:
    """After a row by `actor`. The other members are given `news` if there is any, and a notification of it."""
    if pad.event and not sheet.ladder and news != Call.DECIDED:
        return  # Its players are at the event, whose pages tell them.
    seats = list(PadSeat.objects.filter(pad=pad, user__is_guest=False, user__is_active=True))
    others = [seat for seat in seats if str(seat.number) != actor]
    for seat in seats:
        # Whoever was asked to confirm, and was not needed after all, has still to hear the result.
        unread = Call.ENDED if seat.call == Call.CONFIRM and sheet.ended else "" if seat.call in ASKING else seat.call
        call = asked_of(sheet, seat.number) or ((news or unread) if seat in others else "")
        if call != seat.call or (call and news):
            PadSeat.objects.filter(pk=seat.pk).update(call=call, called_at=timezone.now())
    if news:
        waiting = outbox.unsent().filter(kind=Kind.SCOREPAD, subject=pad.pk).values_list("user", flat=True)
        untold = {seat.user_id for seat in others} - set(waiting)
        outbox.tell(Kind.SCOREPAD, {user: pad.pk for user in untold if user})


def called() -> QuerySet[PadSeat]:
    return PadSeat.objects.exclude(call="").filter(called_at__gt=Now() - CALLED_FOR).order_by("-called_at", "pk")


def note_seen(seats: Collection[PadSeat], own: int | None) -> None:
    """News is over once its member has had the sheet before them."""
    for seat in seats:
        if seat.number == own and seat.call and seat.call not in ASKING:
            PadSeat.objects.filter(pk=seat.pk, called_at=seat.called_at).update(call="")
