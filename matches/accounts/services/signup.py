"""Making an account, from nothing or from a guest."""

from itertools import count

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import Invitation, User
from matches.accounts.services import security
from matches.common.errors import Refused

PASSWORD_LENGTH = 256


def _usable(code: str) -> QuerySet[Invitation]:
    if not names.storable(code):
        return Invitation.objects.none()
    return Invitation.objects.filter(code=code, uses_left__gt=0, expires_at__gt=timezone.now())


def _uninvited(code: str) -> Refused:
    if code:
        return Refused("invitation_needed", _("This invitation is unknown, used up or expired."), 403)
    return Refused("invitation_needed", _("Sign-up is by invitation. Ask this site's staff for a link."), 403)


def obstacle(mode: str, invitation: str) -> Refused | None:
    if mode == "closed":
        return Refused("signup_closed", _("Sign-up is closed. Ask this site's staff for an account."), 403)
    if mode == "invitation" and not _usable(invitation).exists():
        return _uninvited(invitation)
    return None


def check_open(invitation: str) -> None:
    """Raises Refused unless the bearer of this invitation, or of none, may sign up with a password."""
    if not settings.UNO_PASSWORDS:
        raise security.no_passwords()
    if refusal := obstacle(settings.UNO_SIGNUP, invitation):
        raise refusal


def admit(mode: str, invitation: str) -> None:
    """Uses the invitation, if one is needed. Call it in the transaction that makes the account."""
    if refusal := obstacle(mode, invitation):
        raise refusal
    if mode == "invitation" and not _usable(invitation).update(uses_left=F("uses_left") - 1):
        raise _uninvited(invitation)


def _is_free(username: str) -> bool:
    try:
        User(username=username).clean()
    except ValidationError:
        return False
    return True


def free_username(wish: str) -> str:
    """A valid username like the wish that sign-up will take, or nothing if no part of the wish will do."""
    username = stem = names.username_from(wish)
    numbers = count(2)
    while stem and not _is_free(username):
        number = str(next(numbers))
        username = stem[: names.USERNAME_LENGTH - len(number)] + number
    return username


def sign_up(
    username: str, password: str, *, email: str = "", bot: bool = False, invitation: str = "", guest: User | None = None
) -> User:
    """A guest keeps their id, and so their matches. Raises Refused, or a ValidationError by field."""
    check_open(invitation)
    user = User.objects.get(pk=guest.pk) if guest else User()
    user.username, user.display_name = User.normalize_username(username), ""
    user.email, user.is_bot, user.is_guest = email, bot, False
    user.full_clean(exclude=["password", "folded"], validate_unique=False)
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise ValidationError({"password": error.error_list}) from None
    user.set_password(password)
    try:
        with transaction.atomic():
            admit(settings.UNO_SIGNUP, invitation)
            user.save()
    except IntegrityError:
        # Somebody took the name since it was checked.
        raise ValidationError({"username": ValidationError(_("That username is taken."), "unique")}) from None
    return user
