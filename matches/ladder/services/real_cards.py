"""What rating reads of scorepads. A sheet says itself when it counts, and its places never change after that."""

from collections.abc import Collection, Iterator

from django.db.models import Exists, OuterRef, QuerySet

from engine import Rules
from engine.house_rules import teams
from matches.ladder.models import Change, Result
from matches.scorepads.models import PadSeat, Scorepad


def waiting() -> QuerySet[Scorepad]:
    return Scorepad.objects.filter(~Exists(Result.objects.filter(scorepad=OuterRef("pk"))), counted_at__isnull=False)


def finishes(rules: Rules, ids: Collection[str]) -> Iterator[tuple[str, int, int, int]]:
    """For each seat of those of these ids that are scorepads': the id, its user, its place and its team."""
    by_pad: dict[str, list[tuple[int, int]]] = {}
    for pad, user, place in PadSeat.objects.filter(pad__in=ids).values_list("pad", "user", "place"):
        assert user is not None and place is not None  # noqa: PT018
        by_pad.setdefault(pad, []).append((user, place))
    for pad, seats in by_pad.items():
        for (user, place), team in zip(seats, teams.of_seats(rules, len(seats)), strict=True):
            yield pad, user, place, team


def changes(pads: Collection[str]) -> QuerySet[Change]:
    """What these sheets did to all-time ratings."""
    return Change.objects.filter(result__scorepad__in=pads, season=None).select_related("user", "result")
