"""The organiser at the door: the list of entrants, adding and importing them, and their cards."""

import re
from dataclasses import astuple
from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from matches.accounts import names
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.tournaments.models import Tournament
from matches.tournaments.pages import topics
from matches.tournaments.pages.common import for_organisers, page
from matches.tournaments.services import entries, importing
from matches.tournaments.sheets.entrant_list import ListedPerson, read_people
from matches.tournaments.sheets.reading import MAX_BYTES, BadList

SALT = "tournaments.import"


@require_http_methods(["GET", "HEAD", "POST"])
@for_organisers
def entrants(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    follow(request, topics.STANDINGS, tournament.pk)
    if request.method == "POST":
        _add(request, tournament, user)
        return redirect(request.path)
    found = tournament.entrants.select_related("user")
    if (search := request.GET.get("q", "").strip()) and names.storable(search):
        found = found.filter(Q(listed_name__icontains=search) | names.holding(search, "user__"))
    return page(
        request,
        tournament,
        "organise/entrants",
        page=Paginator(found, 100).get_page(request.GET.get("page")),
        search=search,
        registered=entries.entered(tournament).count(),
        present=entries.present(tournament).count(),
        open=entries.takes_newcomers(tournament),
    )


def _add(request: HttpRequest, tournament: Tournament, user: User) -> None:
    name = request.POST.get("name", "").strip()
    try:
        if request.POST.get("kind") == "guest":
            entrant = entries.enter_guest(tournament, user, names.clean_nickname(name))
        else:
            entrant = entries.enter(tournament, user, entries.account_named(name))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("%(name)s is entered and checked in.") % {"name": entrant.name})


@require_safe
@for_organisers
def entrant(request: HttpRequest, tournament: Tournament, user: User, entrant_id: int) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, pk=entrant_id)
    acts = tournament.acts.filter(entrant=entrant).select_related("by", "entrant__user", "table__round")
    return page(request, tournament, "organise/entrant", tab="organise/entrants", entrant=entrant, acts=acts)


@require_http_methods(["GET", "HEAD", "POST"])
@for_organisers
def import_list(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    """An upload gives a preview, which carries the rows in a signed field. Sending that back applies them."""
    context: dict[str, Any] = {"tab": "organise/entrants"}
    try:
        if "people" in request.POST:
            people = [ListedPerson(*row) for row in signing.loads(request.POST["people"], salt=SALT)]
            listed = importing.apply(tournament, user, people, "check_in" in request.POST, _chosen(request))
            count = sum(each.outcome != "known" for each in listed)
            done = ngettext("%(count)d player was imported.", "%(count)d players were imported.", count)
            messages.success(request, done % {"count": count})
            return redirect("tournaments:entrants", tournament.pk)
        if request.method == "POST":
            upload = request.FILES.get("file")
            people = read_people(upload.read(MAX_BYTES + 1) if upload else b"")
            context["listed"] = importing.preview(tournament, people)
            context["people"] = signing.dumps([astuple(person) for person in people], salt=SALT, compress=True)
    except BadList as error:
        context["problems"] = error.problems
    except Refused as refusal:
        context["problems"] = [refusal.message]
    except (signing.BadSignature, UnicodeError):
        context["problems"] = [_("The preview could not be read. Choose the file again.")]
    return page(request, tournament, "organise/import", **context)


def _chosen(request: HttpRequest) -> dict[int, int]:
    """Who on the roster a row is, for the rows that the preview asked about."""
    pairs = (re.fullmatch("([0-9]{1,9}):([0-9]{1,18})", text) for text in request.POST.getlist("who"))
    return {int(pair[1]): int(pair[2]) for pair in pairs if pair}


@require_safe
@for_organisers
def cards(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    holders = tournament.entrants.exclude(key="").filter(user__is_guest=True).select_related("user")
    shown = Paginator(holders, 120).get_page(request.GET.get("page"))
    return page(request, tournament, "organise/cards", tab="organise/entrants", page=shown)
