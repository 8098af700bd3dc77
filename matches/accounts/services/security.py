"""Granting and withdrawing access. Whatever withdraws it also closes the sockets that relied on it."""

from axes.utils import reset as forget_failures
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from matches.accounts.models import Token, User
from matches.accounts.services import tokens
from matches.common import doorbell
from matches.common.errors import Refused

MOST_TOKENS = 50


def grant_token(user: User, name: str) -> str:
    """Named tokens last until revoked. Unnamed ones are log-ins, which make room for newer ones."""
    if name and user.tokens.exclude(name="").count() >= MOST_TOKENS:
        message = _("An account may have %(limit)d named tokens. Revoke one first.")
        raise Refused("too_many_tokens", message % {"limit": MOST_TOKENS}, 409)
    key = tokens.issue(user, name)
    for token in user.tokens.filter(name="").order_by("-pk")[MOST_TOKENS:]:
        revoke(token)
    return key


def revoke(token: Token) -> None:
    token.delete()
    doorbell.recheck(token.user_id)


def password_changed(user: User, was_reset: bool) -> None:
    """End the API log-ins that the old password made. After a reset, trust no token at all."""
    (user.tokens.all() if was_reset else user.tokens.filter(name="")).delete()
    forget_failures(username=user.folded)
    doorbell.recheck(user.pk)


def suspend(user: User, reason: str = "") -> None:
    user.is_active, user.suspension_reason = False, reason
    user.save(update_fields=["is_active", "suspension_reason"])
    doorbell.recheck(user.pk)


def reinstate(user: User) -> None:
    user.is_active, user.suspension_reason = user.deleted_at is None, ""
    user.save(update_fields=["is_active", "suspension_reason"])


def suspension(user: User) -> Refused:
    """For the account's owner alone."""
    return Refused("suspended", f"{_('This account is suspended.')} {user.suspension_reason}".strip(), 403)


def no_passwords() -> Refused:
    return Refused("passwords_off", _("This site has no passwords. Use your company's sign-in."), 403)


def takes_password_of(user: User) -> bool:
    return bool(import_string(settings.UNO_MAY_USE_PASSWORD)(user))


def has_password(user: User) -> bool:
    return user.has_usable_password() and takes_password_of(user)


def mail_is_configured() -> bool:
    # A link built from the request's Host header could lead anywhere, so mail needs the site's own address too.
    return bool(settings.EMAIL_HOST and settings.UNO_PUBLIC_URL)


def reset_path(user: User) -> str:
    """Where the user can choose a password: once, within a day."""
    uid = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("accounts:reset_confirm", args=[uid, default_token_generator.make_token(user)])
