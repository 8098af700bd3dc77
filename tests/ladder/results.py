"""Finished matches as the core leaves them, without the playing."""

from django.utils import timezone

from matches.accounts.models import User
from matches.ladder.models import Change, Rating
from matches.models import Match, Seat, Status


def players(*usernames, **fields):
    return [User.objects.create_user(username, **fields) for username in usernames]


def finished(*by_place, ladder="party", target=500, ended_at=None, **fields):
    """The first player wins the only round, and the others follow in order."""
    ended_at = ended_at or timezone.now()
    fields = {"status": Status.FINISHED, "rules": {"target": target}} | fields
    match = Match.objects.create(size=len(by_place), ladder=ladder, ended_at=ended_at, **fields)
    seats = [
        Seat(match=match, number=number, user=user, place=number + 1, ended_at=ended_at, rounds=1)
        for number, user in enumerate(by_place)
    ]
    seats[0].total = seats[0].best_round = target
    seats[0].rounds_won = 1
    Seat.objects.bulk_create(seats)
    return match


def rating(user, ladder="party", season=None):
    return Rating.objects.get(user=user, ladder=ladder, season=season)


def numbers():
    """Every stored number, to the last bit."""
    skill = ["ladder", "season", "user", "mu", "sigma", "matches"]
    return (
        list(Rating.objects.order_by(*skill).values_list(*skill)),
        list(Change.objects.order_by("result", *skill).values_list("result", "mu_before", "sigma_before", *skill)),
    )
