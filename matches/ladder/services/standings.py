"""Reading a ladder's table, in a fixed number of queries however large it is."""

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import Rank

from matches.accounts import names
from matches.accounts.models import User
from matches.ladder.models import LeftOut, Rating, Season
from matches.ladder.skill import PROVISIONAL_MATCHES
from matches.service import ladders
from matches.service.ladders import Ladder

PAGE_SIZE = 50
ESTABLISHED = Q(matches__gte=PROVISIONAL_MATCHES)


def in_good_standing(ladder: Ladder) -> Q:
    """Of ratings: the player is neither suspended nor deleted, and is still the ladder's kind of account."""
    return Q(user__is_active=True, user__is_bot=ladder.for_bots)


def listed(ladder: Ladder, season: Season | None) -> QuerySet[Rating]:
    """Everyone on the table, best first. A closed season's has those who were on it then, whatever happened since."""
    ratings = Rating.objects.filter(ladder=ladder.id, season=season).order_by("-mu", "user_id")
    if season and season.closed_at:
        return ratings.exclude(user__in=LeftOut.objects.filter(season=season, ladder=ladder.id).values("user"))
    return ratings.filter(in_good_standing(ladder))


def named_like(text: str) -> Q:
    return names.holding(text, "user__")


def ranked(ratings: QuerySet[Rating], search: str = "") -> QuerySet[Rating]:
    """The page's order, with each row's `rank`: newcomers come after everyone else."""
    order = [F("established").desc(), F("mu").desc()]
    rows: QuerySet[Rating] = ratings.annotate(established=ESTABLISHED, rank=Window(Rank(), order_by=order))
    if search:
        # No rank is 0. Naming the window makes Django filter after ranking, so that a search shows true ranks.
        rows = rows.filter(Q(rank=0) | named_like(search))
    return rows.order_by(*order, "user_id")


def page_of(user: User, ratings: QuerySet[Rating]) -> int | None:
    """The page that `ranked` puts the user on, if they are on the table."""
    own = ratings.filter(user=user).first()
    if own is None:
        return None
    better = Q(mu__gt=own.mu) | Q(mu=own.mu, user__lt=user.pk)
    ahead = ESTABLISHED | better if own.provisional else ESTABLISHED & better
    return ratings.filter(ahead).count() // PAGE_SIZE + 1


def rank_of(user: User, rating: Rating) -> int | None:
    """The user's all-time rank, unless they are provisional or off the table."""
    ladder = ladders.named(rating.ladder)
    if rating.provisional or not user.is_active or user.is_bot != ladder.for_bots:
        return None
    return listed(ladder, None).filter(ESTABLISHED, mu__gt=rating.mu).count() + 1
