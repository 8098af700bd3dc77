"""What the staff's pages follow."""

from collections.abc import Collection

from matches.live.topics import Key, Topic
from matches.moderation.models import Report


def _waiting(keys: Collection[Key]) -> dict[Key, object]:
    return {(): list(Report.objects.filter(closed_at=None).order_by("pk").values_list("pk", flat=True))}


REPORTS = Topic("reports", _waiting, gap_seconds=1)
