"""A player's record, read from the seats' results in a fixed number of queries."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import (
    Count,
    Exists,
    F,
    Func,
    IntegerField,
    Max,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Sum,
    TextField,
    Value,
)
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast, Coalesce

from matches.accounts.models import User
from matches.ladder.models import Change
from matches.ladder.skill import FULL_MATCH
from matches.models import Origin, Seat, Status, WithDefaults


class Streaks(NamedTuple):
    current: int
    best: int


def results(user: User) -> QuerySet[Seat]:
    """Seats at matches that were played out, leaving aside practice and void ones."""
    seats = Seat.objects.filter(user=user, place__isnull=False, match__status=Status.FINISHED, match__voided_at=None)
    # A table that was ended before anything was decided, as when nobody came, puts everyone first.
    decided = Q(rounds__gt=0) | Exists(Seat.objects.filter(match=OuterRef("match"), left=True))
    return seats.filter(decided).exclude(match__origin=Origin.BRANCH)


def totals(seats: QuerySet[Seat]) -> dict[str, Any]:
    # A table of a race is one round of cards, and its opening has the totals that the players brought to it.
    whole = {"target": FULL_MATCH, "rounds": 0}
    full, won = Q(match__rules__with_defaults__contains=whole, match__opening__isnull=True), Q(place=1)
    path = (Value("totals"), Cast("number", TextField()))
    brought = Func("match__opening", *path, function="jsonb_extract_path_text", output_field=TextField())
    return seats.annotate(gained=F("total") - Coalesce(Cast(brought, IntegerField()), 0)).aggregate(
        played=Count("pk"),
        won=Count("pk", filter=won),
        full_played=Count("pk", filter=full),
        full_won=Count("pk", filter=full & won),
        rounds_played=Sum("rounds", default=0),
        rounds_taken=Sum("rounds_won", default=0),
        points=Sum("gained", filter=Q(gained__gt=0), default=0),
        best=Max("best_round", default=0),
    )


def streaks(places: Iterable[int | None]) -> Streaks:
    """Runs of wins, from places in the order played."""
    runs = [len(list(run)) if won else 0 for won, run in groupby(places, lambda place: place == 1)]
    return Streaks(runs[-1] if runs else 0, max(runs, default=0))


def head_to_head(user: User, seats: QuerySet[Seat], limit: int = 10) -> list[dict[str, Any]]:
    """The most frequent opponents, and how often the user finished ahead of and behind each. A partner is none."""
    teams = F("match__size") / Cast(KeyTextTransform("team_size", WithDefaults("match__rules")), IntegerField())
    pairs = seats.annotate(
        rival=F("match__seats__user"),
        rival_place=F("match__seats__place"),
        apart=Cast((F("match__seats__number") - F("number")) % teams, IntegerField()),
    )
    counts = (
        pairs.filter(Q(apart__lt=0) | Q(apart__gt=0), rival__gt=0)
        .values("rival")
        .annotate(
            played=Count("pk"),
            ahead=Count("pk", filter=Q(place__lt=F("rival_place"))),
            behind=Count("pk", filter=Q(place__gt=F("rival_place"))),
        )
    )
    rows = [dict(row) for row in counts.order_by("-played", "rival")[:limit]]
    rivals = User.objects.in_bulk([row["rival"] for row in rows])
    return [row | {"rival": rivals[row["rival"]]} for row in rows]


def recent(user: User, seats: QuerySet[Seat], limit: int = 10) -> list[tuple[Seat, Change | None]]:
    """The latest matches, each with what it did to the user's all-time rating."""
    tables = Prefetch("match__seats", Seat.objects.select_related("user"))
    latest = list(seats.select_related("match").prefetch_related(tables).order_by("-ended_at")[:limit])
    changes = Change.objects.filter(user=user, season=None, result__match__in=[seat.match_id for seat in latest])
    by_match = {change.result.match_id: change for change in changes.select_related("result")}
    return [(seat, by_match.get(seat.match_id)) for seat in latest]
