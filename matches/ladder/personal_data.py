"""The ladder's part in a user's download and deletion."""

from django.db.models import F, Q

from matches.accounts.models import User
from matches.ladder.models import Change, LeftOut, Rating, Ticket


def download(user: User) -> dict[str, object]:
    skill, season = ["ladder", "mu", "sigma", "matches"], F("season__name")
    changes = Change.objects.filter(user=user).order_by("result_id")
    return {
        "ratings": list(Rating.objects.filter(user=user).values(*skill, season_name=season)),
        "changes": list(
            changes.values(*skill, season_name=season, match=F("result__match"), scorepad=F("result__scorepad"))
        ),
        "left_out_of": list(LeftOut.objects.filter(user=user).values("ladder", season_name=season)),
    }


def erase(user: User) -> None:
    """Ratings stay, under no name: those of everyone who met this player rest on them."""
    Ticket.objects.filter(Q(user=user) | Q(partner=user)).delete()
