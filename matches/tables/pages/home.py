import secrets
import zlib

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.rules import PRESETS
from matches.service import lobby
from matches.tables.pages.common import player_of, shows_refusals
from matches.tables.services.listing import lists_for

QUICK_BOTS = ["basic", "basic", "strong"]


def _lists(request: HttpRequest) -> dict[str, object]:
    context: dict[str, object] = {"lists": lists_for(request.user)}
    return {**context, "stamp": zlib.crc32(render_to_string("tables/lists.html", context, request).encode())}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "tables/home.html", _lists(request))


@require_safe
@never_cache
def lists(request: HttpRequest) -> HttpResponse:
    context = _lists(request)
    # With no content, htmx leaves the page, and so a screen reader's place in it, alone.
    if request.GET.get("shown") == str(context["stamp"]):
        return HttpResponse(status=204)
    return render(request, "tables/lists.html", context)


@require_POST
@shows_refusals
def quick(request: HttpRequest) -> HttpResponse:
    """Play against bots. A visitor becomes a guest on the way, with no questions asked."""
    host = player_of(request, _("Player %(number)d") % {"number": 1000 + secrets.randbelow(9000)})
    seats = len(QUICK_BOTS) + 1
    return redirect(lobby.create(host, seats, PRESETS["party"], bots=QUICK_BOTS, public=False, browser=True))
