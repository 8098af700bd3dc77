"""All that writes ratings: for new results, after a voiding, and in a rebuild."""

from collections.abc import Callable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import CharField, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from engine.house_rules import teams
from matches import store
from matches.accounts.models import User
from matches.ladder import anchors
from matches.ladder.models import Change, Rating, Result, Season
from matches.ladder.services import real_cards
from matches.ladder.skill import RATER, Finish, Skill
from matches.models import Seat, Stake, Status
from matches.scorepads.models import PadSeat
from matches.service import ladders

BATCH = 1000
# The results that are recomputed under one hold of the lock.
STRETCH = 100
PLAYED_OUT = ("rounds", "elimination", "last_seat")
# The id of a result's match or scorepad.
GAME = Coalesce("match", "scorepad", output_field=CharField())


class Placed(NamedTuple):
    user: int | None
    place: int
    left: bool
    team: int  # without partners, the seat's number
    anchor: Skill | None = None  # a built-in bot's, in place of a user


# By match.
Tables = dict[str, list[Placed]]


def results_of(ladder: str, season: Season | None) -> QuerySet[Result]:
    """A ladder's results in order, void ones included."""
    online = Q(match__ladder=ladder, match__status=Status.FINISHED)
    results = Result.objects.filter(online | Q(scorepad__ladder=ladder)).order_by("order")
    return results.filter(season=season) if season else results


def counted(ladder: str, season: Season | None) -> QuerySet[Result]:
    """The results that count for a ladder, in order."""
    stands = Q(match__voided_at=None, scorepad__voided_at=None)
    if season and season.closed_at:
        # A closed season keeps its final table.
        stands |= Q(match__voided_at__gt=season.closed_at) | Q(scorepad__voided_at__gt=season.closed_at)
    return results_of(ladder, season).filter(stands)


def compute(ladder: str, season: Season | None, since: int = 0, advance: Callable[[int], object] | None = None) -> None:
    """Rate the ladder's results from order `since` on, which are new. From 0, rate them all and trust nothing stored.

    The caller holds Lock.RATINGS. `advance` is told of each batch of results.
    """
    ratings = Rating.objects.filter(ladder=ladder, season=season)
    skills: dict[int, Skill] = {}
    if not since:
        ratings.delete()
        Change.objects.filter(ladder=ladder, season=season).delete()

    results = iter(list(counted(ladder, season).filter(order__gte=since).values_list(GAME, "order")))
    while orders := dict(islice(results, BATCH)):
        tables = _tables(ladder, list(orders))
        newcomers = {player.user for table in tables.values() for player in table if player.user} - skills.keys()
        skills |= {rating.user_id: rating.skill for rating in ratings.filter(user__in=newcomers)}
        _store_changes(ladder, season, orders, tables, skills)
        if advance:
            advance(len(orders))
    _store_ratings(ladder, season, skills)


def recompute_stretch(ladder: str, season: Season | None, since: int) -> int | None:
    """Rate some results again from order `since` on, and give the order from which to go on, if there may be more.

    It trusts only the changes before `since`, so it can be repeated. The caller holds Lock.RATINGS.
    """
    stretch = dict(results_of(ladder, season).filter(order__gte=since).values_list(GAME, "order")[:STRETCH])
    if not stretch:
        return None
    last = max(stretch.values())
    changes = Change.objects.filter(ladder=ladder, season=season)
    own = changes.filter(user=OuterRef("pk"))
    seated = Seat.objects.filter(match__in=stretch).values("user")
    seated_at_pads = PadSeat.objects.filter(pad__in=stretch).values("user")
    players = User.objects.filter(pk__in=seated.order_by().union(seated_at_pads.order_by())).annotate(
        before=Subquery(own.filter(result__lt=since).order_by("-result_id").values("pk")[:1]),
        plays_later=Exists(own.filter(result__gt=last)),
    )
    found = list(players.values_list("pk", "before", "plays_later"))
    skills = {user: Skill() for user, _, _ in found}
    skills |= {each.user_id: each.skill for each in changes.filter(pk__in=[before for _, before, _ in found])}

    changes.filter(result__gte=since, result__lte=last).delete()
    orders = dict(counted(ladder, season).filter(order__range=(since, last)).values_list(GAME, "order"))
    _store_changes(ladder, season, orders, _tables(ladder, list(orders)), skills)
    _store_ratings(ladder, season, {user: skills[user] for user, _, plays_later in found if not plays_later})
    return last + 1 if len(stretch) == STRETCH else None


def _store_changes(
    ladder: str, season: Season | None, orders: dict[str, int], tables: Tables, skills: dict[int, Skill]
) -> None:
    """Rates the matches in order, and brings `skills` up to date."""
    Change.objects.bulk_create(
        change
        for match, order in orders.items()
        for change in _rate(tables.get(match, []), skills, ladder=ladder, season=season, result_id=order)
    )


def _store_ratings(ladder: str, season: Season | None, skills: dict[int, Skill]) -> None:
    Rating.objects.filter(ladder=ladder, season=season, user__in=list(skills)).delete()
    Rating.objects.bulk_create(
        (Rating(user_id=user, ladder=ladder, season=season, **s._asdict()) for user, s in skills.items() if s.matches),
        batch_size=BATCH,
    )


def _tables(ladder: str, matches: list[str]) -> Tables:
    """Only matches that were played out, and only players who are rated or are anchors."""
    rules = ladders.named(ladder).rules
    seats = Seat.objects.filter(match__in=matches, place__isnull=False, bot__in=["", *anchors.ratings(ladder)])
    rows = seats.order_by("match_id", "number").values_list(
        "match", "match__size", "number", "total", "stake", "user", "bot", "place", "left", named=True
    )
    reasons = store.end_reasons(matches) if rules.rounds or rules.scoring == "elimination" else {}
    tables: Tables = {}
    for match, group in groupby(rows, itemgetter(0)):
        table: list[Any] = list(group)
        team_of = teams.of_seats(rules, table[0].match__size)
        # Under penalty scoring, totals run down to minus the target. Under elimination, play goes on from there.
        reached = rules.scoring != "elimination" and any(abs(seat.total) >= rules.target for seat in table)
        deserted = len({team_of[seat.number] for seat in table if not seat.left}) == 1
        # Anchors don't play on by themselves, and quitting must not be a way out of a loss.
        deserted |= any(seat.bot for seat in table) and all(seat.left for seat in table if seat.user)
        if reached or deserted or reasons.get(match) in PLAYED_OUT:
            tables[match] = [
                Placed(seat.user, seat.place, seat.left, team_of[seat.number], anchors.skill(ladder, seat.bot))
                for seat in table
                if seat.stake != Stake.NONE
            ]
    for pad, user, place, team in real_cards.finishes(rules, set(matches) - tables.keys()):
        tables.setdefault(pad, []).append(Placed(user, place, False, team))
    return tables


def _rate(table: list[Placed], skills: dict[int, Skill], **where: object) -> Iterator[Change]:
    if len({player.team for player in table}) < 2:
        return
    finishes = [
        Finish(anchor or skills.get(user or 0, Skill()), place, left, team) for user, place, left, team, anchor in table
    ]
    for (user, *_), (before, *_), after in zip(table, finishes, RATER.rate(finishes), strict=True):
        if user:
            skills[user] = after
            yield Change(user_id=user, mu_before=before.mu, sigma_before=before.sigma, **after._asdict(), **where)
