from django.http import HttpRequest

from matches.accounts.services.lockout import address
from matches.common import limits


def spend(name: str, request: HttpRequest) -> None:
    limits.spend(name, sender(request))


def sender(request: HttpRequest) -> object:
    """Replays are open to visitors, who are told apart by address."""
    return request.user.pk or address(request)
