from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine import Rules
from matches.models import Match, Seat
from matches.replays.services import real_cards, sides
from matches.replays.services.history import Filters, player_named, seats_of

A_PAGE = 20


@require_safe
def history(request: HttpRequest, username: str) -> HttpResponse:
    player, filters = player_named(username, request.user), Filters(request.GET)
    valid = filters.is_valid()
    seats = seats_of(player, request.user, filters.cleaned_data) if valid else player.seats.none()
    pad_seats = real_cards.pad_seats_of(player, filters.cleaned_data) if valid else player.pad_seats.none()
    page = Paginator(real_cards.in_one_order(seats, pad_seats), A_PAGE).get_page(request.GET.get("page"))
    shown = real_cards.marked(page, seats)
    page.object_list = shown  # type: ignore[assignment]
    context = {
        "owner": player,
        "filters": filters,
        "filtered": not valid or any(request.GET.get(field.name) for field in filters.visible_fields()),
        "page": page,
        "rows": [(seat, _by_side(seat.match) if isinstance(seat, Seat) else None) for seat in shown],
    }
    return render(request, "replays/history.html", context, status=200 if valid else 400)


def _by_side(match: Match) -> list[list[Seat]]:
    """Partners together, and the best placed first, as the seats were fetched."""
    seats = list(match.seats.all())
    groups = [
        [seat for seat in seats if seat.number in side.seats] for side in sides.of(Rules(**match.rules), match.size)
    ]
    return sorted(filter(None, groups), key=lambda group: seats.index(group[0]))
