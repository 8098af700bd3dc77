"""What a table's scorepad asks of its tournament. The settings name this module."""

from typing import Literal

from matches.accounts.models import User
from matches.scorepads.models import Scorepad
from matches.service import access
from matches.tournaments.models import EntryStatus, Table


def _table(pad: Scorepad) -> Table | None:
    """None once its round has been taken back."""
    return Table.objects.select_related("round__tournament").filter(scorepad=pad).first()


def role_of(user: User, pad: Scorepad) -> int | Literal["organiser", "watcher"] | None:
    if not (table := _table(pad)):
        return None
    tournament = table.round.tournament
    if access.may_organise(user, tournament):
        return "organiser"
    own = table.sittings.filter(entrant__user=user).exclude(entrant__status=EntryStatus.DISQUALIFIED)
    seat = own.values_list("pad_seat", flat=True).first()
    if seat is not None:
        return seat
    return "watcher" if tournament.entrants.filter(user=user).exists() else None


def title_of(pad: Scorepad) -> str:
    return f"{table.round} · {table}" if (table := _table(pad)) else pad.title
