"""API tokens. A key is shown once, when it is issued."""

import hashlib
import secrets
from collections.abc import Collection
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
    return find_all([key]).get(key)


def find_all(keys: Collection[str]) -> dict[str, Token]:
    """The tokens with those keys, but for any that was revoked or whose account is suspended."""
    by_digest = {digest(key): key for key in keys}
    found = list(Token.objects.select_related("user").filter(digest__in=by_digest, user__is_active=True))
    now = timezone.now()
    if unnoted := [token.pk for token in found if token.used_at is None or now - token.used_at > USE_PRECISION]:
        Token.objects.filter(pk__in=unnoted).update(used_at=now)
    return {by_digest[token.digest]: token for token in found}
