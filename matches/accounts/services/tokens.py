"""API tokens. A key is shown once, when it is issued."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from matches.accounts.models import Token, User

# "Last used" is this coarse so that a busy client does not write a row with every request.
USE_PRECISION = timedelta(minutes=5)


def digest(key: str) -> str:
    # A key is 256 random bits, so a fast hash with no salt is enough.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def issue(user: User, name: str = "") -> str:
    key = f"uno_{secrets.token_hex(32)}"
    Token.objects.create(user=user, name=name, digest=digest(key))
    return key


def find(key: str) -> Token | None:
    """The token with that key, unless it was revoked or its account is suspended."""
    token = Token.objects.select_related("user").filter(digest=digest(key), user__is_active=True).first()
    now = timezone.now()
    if token and (token.used_at is None or now - token.used_at > USE_PRECISION):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def user_for(key: str) -> User | None:
    token = find(key)
    return token.user if token else None
