"""Where the rematch of a match stands, for each of its players."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from django.contrib.postgres.aggregates import ArrayAgg

from matches.models import Match, Status

Standing = Literal["none", "open", "seated", "removed", "full", "started", "finished"]


class Rematch(NamedTuple):
    id: str
    status: str
    head: int
    size: int
    public: bool
    removed: list[int]
    # One for each seat that is taken. A built-in bot's is None.
    users: list[int | None]

    def standing(self, user_id: int | None) -> Standing:
        """One that closed before its deal is as none: the next to ask opens another."""
        if not self.head and self.status != Status.OPEN:
            return "none"
        if self.status in (Status.FINISHED, Status.ABANDONED):
            return "finished"
        if user_id in self.users:
            return "seated"
        if self.head:
            return "started"
        if user_id in self.removed:
            return "removed"
        return "full" if len(self.users) >= self.size else "open"


def after(match_ids: Collection[str]) -> dict[str, Rematch]:
    """By the earlier match."""
    found = Match.objects.filter(rematch_of__in=match_ids).annotate(users=ArrayAgg("seats__user"))
    return {earlier: Rematch(*facts) for earlier, *facts in found.values_list("rematch_of", *Rematch._fields)}
