"""Guests: users with a nickname, a generated username and no password."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.accounts.services.lockout import address
from matches.common import doorbell, limits
from matches.common.errors import Refused


def check_allowed() -> None:
    if not settings.UNO_GUESTS:
        raise Refused("no_guests", _("This club has no guests: every player needs an account."), 403)


def create_guest(nickname: str) -> User:
    """Raises ValidationError for a nickname that `names.clean_nickname` refuses."""
    check_allowed()
    return User.objects.create_user(
        names.generated("guest"), display_name=names.clean_nickname(nickname), is_guest=True
    )


def sign_in(request: HttpRequest, user: User) -> None:
    """Sign the browser in as a user who has proved who they are by other means than a password."""
    if user.is_guest:
        check_allowed()
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def sign_out_everywhere(guest: User) -> None:
    # A session is tied to the password field, and each unusable password is a new one.
    guest.set_unusable_password()
    guest.save(update_fields=["password"])
    doorbell.recheck(guest.pk)


def sign_in_as_guest(request: HttpRequest, nickname: str) -> User:
    """Make a guest and sign the browser in. Raises ValidationError for a bad nickname, and Refused past the limit."""
    limits.spend("guest", address(request))
    guest = create_guest(nickname)
    sign_in(request, guest)
    return guest
