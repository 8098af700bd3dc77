"""What a visitor is to a scorepad, and so what they may do there."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from django.conf import settings
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.scorepads.models import PadSeat, Scorepad
from matches.service import access


@dataclass(frozen=True)
class Role:
    pad: Scorepad
    user: access.Visitor
    seats: list[PadSeat]
    seat: int | None
    is_organiser: bool
    # An event can take the pen from one of its players.
    only_watches: bool = False

    @property
    def is_scorer(self) -> bool:
        return self.user.is_authenticated and self.pad.scorer_id == self.user.pk

    @property
    def actor(self) -> str:
        """As the log names them."""
        return str(self.seat) if self.seat is not None else "organiser" if self.is_organiser else "scorer"

    @property
    def may_write(self) -> bool:
        return self.may_stop or (self.seat is not None and not self.only_watches)

    @property
    def may_stop(self) -> bool:
        """End the game early, or let it go on."""
        return self.is_scorer or self.is_organiser

    @property
    def may_agree(self) -> bool:
        """Join, confirm and dispute, which are an account's acts."""
        return self.seat is not None and access.is_member(self.user)

    @property
    def may_decide(self) -> bool:
        return access.may_decide_scores(self.user, plays=self.seat is not None or self.is_scorer)


def event_of(pad: Scorepad) -> ModuleType | None:
    return import_module(settings.UNO_SCOREPAD_EVENTS[pad.event]) if pad.event else None


def find(user: access.Visitor, pad_id: str, share: str = "") -> Role:
    """A sheet that an outsider may not see is refused exactly as one that doesn't exist."""
    missing = Refused("not_found", _("There is no such scorepad."), 404)
    if not (pad := access.is_match_id(pad_id) and Scorepad.objects.filter(pk=pad_id).first()):
        raise missing
    seats, event = list(pad.seats.select_related("user")), event_of(pad)
    given = event.role_of(user, pad) if event and isinstance(user, User) else None
    own = (seat.number for seat in seats if user.is_authenticated and seat.user_id == user.pk)
    seat = given if isinstance(given, int) else next(own, None)
    role = Role(pad, user, seats, seat, given == "organiser", given == "watcher")
    has_key = share.isascii() and constant_time_compare(share, pad.share_key)
    if not (access.may_see_club(user) or role.may_write or role.only_watches or has_key):
        raise missing
    return role
