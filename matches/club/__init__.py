"""What staff have set for the club. Each process keeps a copy, so that no request has to ask."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matches.club.models import Club


def current() -> "Club":
    """The club's settings, to read and not to change. It asks the database only if the copy is out of date."""
    from matches.club import copy  # An app's package is imported before there are models.

    return copy.current()
