"""What members and staff choose to be sent, and the link in each mail that stops it."""

from collections.abc import Collection

from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.outbox.models import FOR_A_MEMBER, FOR_THE_GROUP, Muted, Wishes

_SALT = "matches.notifications.unsubscribe"


def of(user: User) -> Wishes:
    """Push is ticked to begin with, which sends nothing until they add a device."""
    found = Wishes.objects.filter(user=user).first()
    return found or Wishes(user=user, language=str(get_language()), push=list(FOR_A_MEMBER))


def choose(user: User, language: str, push: list[str], mail: list[str]) -> None:
    Wishes.objects.update_or_create(user=user, defaults={"language": language, "push": push, "mail": mail})


def unsubscribe_path(user: User) -> str:
    return reverse("notifications:unsubscribe", args=[signing.Signer(salt=_SALT).sign(str(user.pk))])


def subscriber(token: str) -> int:
    try:
        return int(signing.Signer(salt=_SALT).unsign(token))
    except signing.BadSignature:
        raise Refused("not_found", _("This link is not whole. Copy all of it from the mail."), 404) from None


def is_mailed(user_id: int) -> bool:
    return Wishes.objects.filter(user=user_id).exclude(mail=[]).exists()


def unsubscribe(user_id: int) -> None:
    Wishes.objects.filter(user=user_id).update(mail=[])


def of_group() -> list[str]:
    muted = set(Muted.objects.values_list("kind", flat=True))
    return [kind for kind in FOR_THE_GROUP if kind not in muted]


@transaction.atomic
def choose_for_group(kinds: Collection[str]) -> None:
    Muted.objects.filter(kind__in=kinds).delete()
    Muted.objects.bulk_create((Muted(kind=kind) for kind in FOR_THE_GROUP if kind not in kinds), ignore_conflicts=True)
