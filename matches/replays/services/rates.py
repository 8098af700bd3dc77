from django.http import HttpRequest

from matches.accounts.services.lockout import address
from matches.common import limits


def spend(name: str, request: HttpRequest) -> None:
    """Replays are open to visitors, who are told apart by address."""
    limits.spend(name, request.user.pk or address(request))
