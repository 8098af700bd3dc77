"""The page of a match that has started, or whose seats were given out. Its script draws what the socket sends."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import get_language

from engine import cards
from matches.accounts.services import company
from matches.chat.models import LONGEST_MESSAGE
from matches.chat.reactions import REACTIONS
from matches.common import server_time
from matches.models import Match, Origin
from matches.service import roster
from matches.tables.pages import rematch

CARD_VALUES = {card: cards.value(card) for card in cards.CARDS}


def table_page(request: HttpRequest, match: Match) -> HttpResponse:
    """The caller has checked that the visitor may see the match."""
    seats = roster.seats_at([match.pk])
    table = roster.describe(match, request.user, seats)
    seated, in_tournament = table["you"] is not None, match.origin == Origin.TOURNAMENT
    share = {"share": key} if (key := request.GET.get("share")) else {}
    shared = f"?{urlencode(share)}" if share else ""
    setup = {
        "table": table,
        "seq": match.head,
        "now": server_time.now(),
        "entropy": next((seat.entropy for seat in seats if seat.number == table["you"] and not match.head), None),
        "slow": match.slow,
        "returns": seated and in_tournament,
        "values": CARD_VALUES,
        "urls": {
            "socket": f"/ws/matches/{match.id}/?{urlencode({'social': 1, 'lang': get_language(), **share})}",
            "chat": reverse("chat:messages", args=[match.id]) + shared,
            "rounds": reverse("matches:rounds", args=[match.id]) + shared,
            "turn_icon": static("table/turn.svg"),
        },
    }
    context = {
        "match": match,
        "setup": setup,
        "seated": seated,
        "in_tournament": in_tournament,
        "rematch": seated and not in_tournament and rematch.button(request, match),
        "offers_account": seated and getattr(request.user, "is_guest", False) and _may_sign_up(),
        "home_url": match.home_url or "/",
        "shared": shared,
        "reactions": REACTIONS,
        "faces": {name: reaction.face for name, reaction in REACTIONS.items()},
        "longest_message": LONGEST_MESSAGE,
    }
    response = render(request, "tables/table/table.html", context)
    add_never_cache_headers(response)
    return response


def _may_sign_up() -> bool:
    """Without an invitation."""
    by_password = settings.UNO_PASSWORDS and settings.UNO_SIGNUP == "open"
    return by_password or any(each.signup == "open" for each in company.providers().values())
