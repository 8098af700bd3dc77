"""The waiting room, and what its buttons do."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from matches import access, lobby
from matches.accounts.models import User
from matches.models import Match, Status
from matches.tables.forms import JoinForm
from matches.tables.views.common import player_of, shows_refusals
from matches.tables.waiting import Room


def _key(request):
    return request.GET.get("invite", "")


def _find(request, match_id):
    return Match.objects.get(pk=match_id)


def _room_page(request: HttpRequest, match: Match, form: JoinForm | None = None) -> HttpResponse:
    form = None if request.user.is_authenticated else form or JoinForm()
    room = Room.of(match, request.user.pk, _key(request))
    return render(request, "tables/room.html", {"match": match, "room": room, "join_form": form})


def table(request, match_id):
    return _room_page(request, _find(request, match_id))


def seats(request, match_id):
    return HttpResponse(status=204)


join = leave = add_bot = remove = start = entropy = rematch = seats
