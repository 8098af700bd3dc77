"""Downloading and erasing what the site knows of a user.

An app that stores something about users has a `personal_data` module with `download(user)` and `erase(user)`,
listed in the setting `UNO_PERSONAL_DATA`.
"""

from importlib import import_module
from types import ModuleType

from allauth.socialaccount.models import SocialAccount
from axes.utils import reset as forget_failures
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from matches.accounts import names
from matches.accounts.models import User
from matches.common import doorbell
from matches.models import LIVE, Match
from matches.people.services.entries import former_guests
from matches.service import lobby


def _keepers() -> dict[str, ModuleType]:
    return {name: import_module(path) for name, path in settings.UNO_PERSONAL_DATA.items()}


def download(user: User) -> dict[str, object]:
    fields = ["username", "display_name", "email", "is_guest", "is_bot", "is_staff", "date_joined", "last_login"]
    fields += ["face", "appears_offline"]
    result = ["match", "number", "ended_at", "place", "total", "left", "rounds", "rounds_won", "best_round"]
    seats = user.seats.order_by("match__created_at")
    return {
        "account": {field: getattr(user, field) for field in [*fields, "email_is_verified"]},
        "tokens": list(user.tokens.order_by("pk").values("name", "created_at", "used_at")),
        "sign_ins": list(SocialAccount.objects.filter(user=user).values("provider", "uid", "date_joined")),
        "seats": list(seats.values(*result, status=F("match__status"), rules=F("match__rules"))),
        **{label: keeper.download(user) for label, keeper in _keepers().items()},
        "merged_guests": [download(guest) for guest in former_guests(user)],
    }


def delete_account(user: User) -> None:
    """Anonymise the user. The row stays, so that the logs, results and ratings of others are untouched."""
    for guest in former_guests(user):
        delete_account(guest)
    for match in Match.objects.filter(seats__user=user, status__in=LIVE):
        lobby.leave(match, user)
    with transaction.atomic():
        for keeper in _keepers().values():
            keeper.erase(user)
        forget_failures(username=user.folded)
        user.tokens.all().delete()
        SocialAccount.objects.filter(user=user).delete()
        user.groups.clear()
        user.user_permissions.clear()
        user.username = names.generated("deleted")
        user.display_name = user.email = user.first_name = user.last_name = user.suspension_reason = ""
        user.verified_email = ""
        user.face = ""
        user.is_active = user.is_staff = user.is_superuser = False
        user.last_login, user.deleted_at = None, timezone.now()
        user.set_unusable_password()
        user.save()
        about = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk))
        about.update(object_repr=user.username)
        doorbell.recheck(user.pk)
