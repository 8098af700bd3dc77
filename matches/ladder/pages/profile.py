"""A player's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from matches.accounts.models import User
from matches.ladder import chart
from matches.ladder.models import Change, Rating
from matches.ladder.services import profiles, standings
from matches.ladder.skill import PROVISIONAL_MATCHES
from matches.service import access


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    owner = get_object_or_404(User.objects.named(username), is_guest=False, deleted_at=None)
    seats = profiles.results(owner)
    visible = access.listed_for(request.user, seats)
    ratings = list(Rating.objects.filter(user=owner, season=None).order_by("-matches", "ladder"))
    context = {
        "owner": owner,
        "ratings": ratings,
        "totals": profiles.totals(seats),
        "streaks": profiles.streaks(seats.order_by("ended_at").values_list("place", flat=True)),
        "rivals": profiles.head_to_head(owner, visible),
        "recent": profiles.recent(owner, visible),
    }
    if ratings:
        rating = next((rating for rating in ratings if rating.ladder == request.GET.get("ladder")), ratings[0])
        changes = Change.objects.filter(user=owner, ladder=rating.ladder, season=None).order_by("result_id")
        context |= {
            "rating": rating,
            "rank": standings.rank_of(owner, rating),
            "to_go": PROVISIONAL_MATCHES - rating.matches,
            "chart": chart.draw(list(changes.values_list("mu", "sigma"))),
        }
    return render(request, "ladder/profile.html", context)
