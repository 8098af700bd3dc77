"""Proving that a mail address is its user's, by a link sent to it."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.accounts.services import security
from matches.common import limits
from matches.common.errors import Refused

logger = logging.getLogger(__name__)

LINK_LASTS = timedelta(days=3)
_SALT = "matches.accounts.verification"


def is_wanted(user: User) -> bool:
    return security.mail_is_configured() and bool(user.email) and not user.email_is_verified


def send_link(user: User) -> None:
    limits.spend("mail", user.pk)
    limits.spend("mail", names.fold(user.email))
    key = signing.dumps([user.pk, user.email], salt=_SALT)
    context = {"name": user.username, "url": settings.UNO_PUBLIC_URL + reverse("accounts:verify", args=[key])}
    try:
        send_mail(
            _("Verify your email address"), render_to_string("accounts/verify_mail.txt", context), None, [user.email]
        )
    except OSError as error:
        logger.warning("A verification mail was not sent: %s", error)
        message = _("The mail could not be sent. Check the address, and try again later from Settings.")
        raise Refused("unavailable", message, 503) from None


def verify(user: User, key: str) -> None:
    """Only for the user who asked: else a stranger could have an address's owner verify the stranger's account."""
    try:
        pk, email = signing.loads(key, salt=_SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        raise Refused("invalid", _("This link is incomplete or has expired. Send a new one."), 400) from None
    if pk != user.pk:
        raise Refused("forbidden", _("This link is for another account. Log in to that one, and open it again."), 403)
    if not User.objects.filter(pk=pk, email=email).update(verified_email=email):
        raise Refused("invalid", _("This link is for an address that your account no longer has."), 400)
