from django.db.models import Q, QuerySet

from matches.accounts.models import User
from matches.clubhouse.models import Challenge, Presence


def _challenges(user: User) -> QuerySet[Challenge]:
    return Challenge.objects.filter(Q(user=user) | Q(challenger=user))


def download(user: User) -> dict[str, object]:
    columns = ("match", "challenger__username", "user__username", "answer")
    return {
        "last_online": Presence.objects.filter(user=user).values_list("seen_at", flat=True).first(),
        "challenges": list(_challenges(user).values(*columns)),
    }


def erase(user: User) -> None:
    Presence.objects.filter(user=user).delete()
    _challenges(user).delete()
