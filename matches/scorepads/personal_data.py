"""What scorepads keep about a user, for the download of their data and the deletion of their account."""

from matches.accounts.models import User
from matches.scorepads.models import PadSeat, Reason, Scorepad
from matches.scorepads.services import listing


def download(user: User) -> dict[str, object]:
    return {
        "sheets": [_sheet(user, pad) for pad in listing.own(user).prefetch_related("seats__user", "entries")],
        "reasons": list(Reason.objects.filter(by=user).order_by("pk").values("pad", "seq", "text")),
    }


def _sheet(user: User, pad: Scorepad) -> dict[str, object]:
    rows = sorted(pad.entries.all(), key=lambda row: row.seq)
    return {
        **{field: getattr(pad, field) for field in ("id", "title", "created_at", "status")},
        "opened_by_you": pad.scorer_id == user.pk,
        "seat": next((seat.number for seat in pad.seats.all() if seat.user_id == user.pk), None),
        "players": [seat.name for seat in pad.seats.all()],
        "log": [{field: getattr(row, field) for field in ("seq", "at", "actor", "type", "data")} for row in rows],
    }


def erase(user: User) -> None:
    """The log names nobody, so it stays. The names that they typed go with their own words."""
    PadSeat.objects.filter(user=user).update(shown_as="", call="")
    PadSeat.objects.filter(pad__scorer=user, user=None).update(shown_as="")
    Reason.objects.filter(by=user).delete()
