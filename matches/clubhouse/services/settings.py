"""Changing the club's settings."""

import hashlib
from typing import Any

from django.utils import timezone

from matches.club import copy
from matches.club.models import Club
from matches.common import doorbell


def save(*, logo: bytes | None = None, **fields: Any) -> None:
    """With no `logo`, the present one stays. An empty one removes it."""
    if logo is not None:
        fields |= {"logo": logo, "logo_version": hashlib.sha256(logo).hexdigest()[:16] if logo else ""}
    Club.objects.update_or_create(id=1, defaults=fields | {"saved_at": timezone.now()})
    copy.renew()
    doorbell.club_changed()


def logo() -> bytes:
    return bytes(Club.objects.values_list("logo", flat=True).first() or b"")
