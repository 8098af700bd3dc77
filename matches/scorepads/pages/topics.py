"""What the scorepads' pages follow."""

from collections.abc import Collection

from matches.live.topics import Key, Topic
from matches.scorepads.models import Scorepad
from matches.scorepads.services import agreeing


def _heads(keys: Collection[Key]) -> dict[Key, object]:
    """By scorepad."""
    pads = Scorepad.objects.filter(pk__in=[pad for (pad,) in keys])
    return {(pad,): head for pad, head in pads.values_list("pk", "head")}


def _disputed(keys: Collection[Key]) -> dict[Key, object]:
    return {(): list(agreeing.disputed().values_list("pk", "head"))}


PAD = Topic("scorepad", _heads)
DISPUTES = Topic("disputes", _disputed, gap_seconds=1)
