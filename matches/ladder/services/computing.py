"""The one routine that writes ratings: for new results, after a voiding, and in a rebuild."""

from collections.abc import Callable, Iterator
from itertools import groupby, islice
from operator import itemgetter

from django.db.models import Q, QuerySet

from matches.ladder.models import Change, Rating, Result, Season
from matches.ladder.skill import FULL_MATCH, RATER, Finish, Skill
from matches.models import Seat, Status

BATCH = 1000


def counted(ladder: str, season: Season | None) -> QuerySet[Result]:
    """The results that count for a ladder, in order."""
    stands = Q(match__voided_at=None)
    if season and season.closed_at:
        # A closed season keeps its final table.
        stands |= Q(match__voided_at__gt=season.closed_at)
    results = Result.objects.filter(stands, match__ladder=ladder, match__status=Status.FINISHED).order_by("order")
    return results.filter(season=season) if season else results


def compute(ladder: str, season: Season | None, since: int = 0, advance: Callable[[int], object] | None = None) -> None:
    """Rate the ladder's results from order `since` on, replacing what they gave before. From 0, trust nothing stored.

    The caller holds Lock.RATINGS. `advance` is told of each batch of results.
    """
    ratings = Rating.objects.filter(ladder=ladder, season=season)
    outdated = Change.objects.filter(ladder=ladder, season=season, result__gte=since)
    if since:
        skills = _before(outdated)
    else:
        skills = {}
        ratings.delete()
    outdated.delete()

    results = iter(list(counted(ladder, season).filter(order__gte=since).values_list("match", "order")))
    while orders := dict(islice(results, BATCH)):
        tables = _tables(list(orders))
        newcomers = {user for table in tables.values() for user, _, _ in table} - skills.keys()
        skills |= {rating.user_id: rating.skill for rating in ratings.filter(user__in=newcomers)}
        Change.objects.bulk_create(
            change
            for match, order in orders.items()
            for change in _rate(tables.get(match, []), skills, ladder=ladder, season=season, result_id=order)
        )
        if advance:
            advance(len(orders))

    ratings.filter(user__in=list(skills)).delete()
    Rating.objects.bulk_create(
        (Rating(user_id=user, ladder=ladder, season=season, **s._asdict()) for user, s in skills.items() if s.matches),
        batch_size=BATCH,
    )


def _before(changes: QuerySet[Change]) -> dict[int, Skill]:
    firsts = changes.order_by("user_id", "result_id").distinct("user_id")
    return {first.user_id: Skill(first.mu_before, first.sigma_before, first.matches - 1) for first in firsts}


def _tables(matches: list[str]) -> dict[str, list[tuple[int, int, bool]]]:
    """Only whole matches: someone reached the target, or all the others left."""
    seats = Seat.objects.filter(match__in=matches, user__isnull=False, place__isnull=False)
    rows = seats.order_by("match_id", "number").values_list("match", "total", "user", "place", "left")
    tables = {match: list(table) for match, table in groupby(rows, itemgetter(0))}
    return {
        match: [row[2:] for row in table]  # type: ignore[misc]
        for match, table in tables.items()
        if any(total >= FULL_MATCH for _, total, *_ in table) or sum(not left for *_, left in table) == 1
    }


def _rate(table: list[tuple[int, int, bool]], skills: dict[int, Skill], **where: object) -> Iterator[Change]:
    if len(table) < 2:
        return
    finishes = [Finish(skills.get(user, Skill()), place, left) for user, place, left in table]
    for (user, _, _), (before, _, _), after in zip(table, finishes, RATER.rate(finishes), strict=True):
        skills[user] = after
        yield Change(user_id=user, mu_before=before.mu, sigma_before=before.sigma, **after._asdict(), **where)
