"""This process's copy of the club's settings. A web process renews it when rung, and a worker for each task."""

from matches.club.models import Club

_club = Club()
_is_fresh = False


def current() -> Club:
    return _club if _is_fresh else renew()


def last_read() -> Club:
    """Never asks the database, which may be down, and which the event loop can't wait for."""
    return _club


def renew() -> Club:
    return keep(Club.objects.defer("logo").first() or Club())


def keep(club: Club) -> Club:
    global _club, _is_fresh
    _club, _is_fresh = club, True
    return club


def expire(**_: object) -> None:
    global _is_fresh
    _is_fresh = False
