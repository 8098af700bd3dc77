"""What a rated scorepad's page follows, until its ratings are worked out."""

from collections.abc import Collection

from matches.ladder.models import Result
from matches.live.topics import Key, Topic


def _rated(keys: Collection[Key]) -> dict[Key, object]:
    """By scorepad."""
    results = Result.objects.filter(scorepad__in=[pad for (pad,) in keys])
    return {(pad,): order for pad, order in results.values_list("scorepad", "order")}


PAD_RATED = Topic("scorepad_rated", _rated, gap_seconds=1)
