"""The scorepads' part in merging two people, and in renaming one."""

from matches.accounts.models import User
from matches.scorepads.models import PadSeat, Scorepad


def rename(users: list[int], old_name: str, name: str, by: User) -> None:
    """A seat that is shown under some other name keeps it."""
    PadSeat.objects.filter(user__in=users, shown_as=old_name).update(shown_as="")


def merge(guest: User, into: User, by: User) -> None:
    """A sheet that names them both keeps its two players."""
    shared = PadSeat.objects.filter(user=into).values("pad")
    PadSeat.objects.filter(user=guest).exclude(pad__in=shared).update(user=into)
    Scorepad.objects.filter(scorer=guest).update(scorer=into)
