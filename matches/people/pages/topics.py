"""What the roster's pages follow."""

from collections.abc import Collection

from django.db.models import Count, Max, Q

from matches.live.topics import Key, Topic
from matches.people.models import Claim


def _claims(keys: Collection[Key]) -> dict[Key, object]:
    return dict.fromkeys(keys, Claim.objects.aggregate(Max("pk"), Count("pk"), no=Count("pk", filter=Q(declined=True))))


CLAIMS = Topic("claims", _claims, gap_seconds=2)
