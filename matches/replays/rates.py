from django.http import HttpRequest

from matches import limits
from matches.accounts.lockout import address


def spend(name: str, request: HttpRequest) -> None:
    """Replays are open to visitors, who are told apart by address."""
    limits.spend(name, request.user.pk or address(request))
