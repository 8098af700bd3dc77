"""What entrants do for themselves."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from matches.accounts import names
from matches.accounts.models import User
from matches.accounts.services import guests
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.service import access
from matches.tournaments.models import Entrant, EntryStatus, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.pages.common import own_part, page
from matches.tournaments.services import entries, naming, pairs, private_links


@require_safe
def me(request: HttpRequest, id: int) -> HttpResponse:
    """A part of each of the tournament's pages. It sends a player to a table that they have yet to reach."""
    tournament = get_object_or_404(Tournament, pk=id)
    context = own_part(request, tournament)
    told = context.get("told")
    if told and told.awaited and "stay" not in request.GET:
        return HttpResponseClientRedirect(told.table_url)
    return page(request, tournament, "parts/me", stay="stay" in request.GET, **context)


@require_safe
@never_cache
def strip(request: HttpRequest, match_id: str) -> HttpResponse:
    if (found := topics.strips([(match_id,)]).get((match_id,))) is None:
        raise Http404
    return render(request, "tournaments/parts/strip.html", {"strip": found, "match_id": match_id})


@require_POST
def register(request: HttpRequest, id: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=id)
    try:
        user = request.user if isinstance(request.user, User) else _newcomer(request, tournament)
        entrant = entries.register(tournament, user)
    except (ValidationError, Refused) as error:
        messages.error(request, error.messages[0] if isinstance(error, ValidationError) else error.message)
        typed = request.POST.get("nickname", "")[: 2 * names.NICKNAME_LENGTH].encode(errors="replace")
        return redirect(reverse("tournaments:tournament", args=[id], query={"name": typed} if typed else None))
    if not user.is_guest and (double := naming.double_of(entrant)):
        message = _("“%(name)s” is already on the list. If that is you, ask the organiser to merge the two entries.")
        messages.info(request, message % {"name": double.name})
    return redirect(tournament)


def _newcomer(request: HttpRequest, tournament: Tournament) -> User:
    """Checks first, so that nobody is left signed in under a name that they can't register with."""
    nickname = names.clean_nickname(request.POST.get("nickname", ""))
    entries.refuse_if_registration_closed(tournament)
    entries.refuse_namesake(tournament, nickname)
    return guests.sign_in_as_guest(request, nickname)


@require_POST
def attend(request: HttpRequest, id: int, leaving: bool) -> HttpResponse:
    entrant = get_object_or_404(Entrant, tournament=id, user=request.user.pk)
    try:
        (entries.withdraw if leaving else entries.check_in)(entrant, entrant.user)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(entrant.tournament)


@require_http_methods(["GET", "HEAD", "POST"])
def partner(request: HttpRequest, id: int) -> HttpResponse:
    entrant = get_object_or_404(Entrant, tournament=id, user=request.user.pk)
    tournament = entrant.tournament
    if not tournament.in_pairs:
        return redirect(tournament)
    if request.method != "POST":
        follow(request, topics.STANDINGS, id)
        others = sorted(pairs.free(tournament).exclude(pk=entrant.pk), key=lambda each: each.asked_id != entrant.pk)
        return page(request, tournament, "partner", others=others)
    asked = request.POST.get("ask", "")
    try:
        if "part" in request.POST:
            pairs.unpair(entrant, entrant.user)
        else:
            pairs.ask(entrant, int(asked) if asked.isdecimal() and len(asked) < 10 else None)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(request.path)
    return redirect(tournament if asked else request.path)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def private_link(request: HttpRequest, key: str) -> HttpResponse:
    """Signs in only on a button's press, since chat apps fetch links to preview them."""
    entrant = Entrant.objects.filter(key=key, user__is_guest=True, user__is_active=True).first()
    if entrant is None:
        if claimed := Entrant.objects.filter(key=key, user=request.user.pk).first():
            return redirect(claimed.tournament)
        return render(request, "tournaments/dead_link.html", status=404)
    if request.method != "POST":
        narrow = private_links.are_narrow(entrant.tournament)
        context = {"entrant": entrant, "tournament": entrant.tournament, "narrow": narrow}
        return render(request, "tournaments/private_link.html", context)
    if "claim" in request.POST:
        return _claim(request, entrant)
    guests.sign_in(request, private_links.holder(entrant, request.user))
    try:
        if entrant.status == EntryStatus.ENTERED and entries.check_in_is_open(entrant.tournament):
            entries.check_in(entrant, entrant.user)
    except Refused as refusal:
        messages.info(request, refusal.message)
    return redirect(entrant.tournament)


def _claim(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    if not (isinstance(request.user, User) and access.may_claim_records(request.user)):
        return redirect_to_login(request.path)
    try:
        is_theirs = private_links.claim(entrant, request.user)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(request.path)
    if not is_theirs:
        messages.info(request, _("Staff have been asked to approve your claim. Until then, play from this link."))
        return redirect(request.path)
    messages.success(request, _("The record of %(name)s is now yours.") % {"name": entrant.name})
    return redirect(entrant.tournament)
