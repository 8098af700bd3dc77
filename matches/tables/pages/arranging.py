"""The waiting room's buttons that change the table: who can find it, its rules, and who plays with whom."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from engine import Rules
from matches.common.errors import Refused
from matches.service import access, arranging, lobby
from matches.tables.pages import new
from matches.tables.pages.common import shows_refusals
from matches.tables.pages.forms import TableForm
from matches.tables.pages.waiting_room import back_to_seats, find, signed_in
from matches.tables.rules_form import RulesForm
from matches.tables.services.waiting import order_of


@require_POST
@shows_refusals
def set_public(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find(request, match_id)
    arranging.set_public(match, signed_in(request), request.POST.get("public") == "1")
    return redirect(match)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@shows_refusals
def rules(request: HttpRequest, match_id: str) -> HttpResponse:
    match, host = find(request, match_id), signed_in(request)
    if not access.may_arrange_seats(host, match):
        raise Refused("forbidden", _("Only the host can do that."), 403)
    if match.head or match.over:
        return redirect(match)
    if reason := arranging.why_rules_are_fixed(match):
        raise Refused("not_now", reason)
    bots = [seat.bot for seat in match.seats.all() if seat.bot]
    if request.method != "POST":
        now = Rules(**match.rules)
        form = TableForm(initial={"seats": match.size, "hints": match.hints, "rated": match.rated})
        rules_form = RulesForm(user=host, rules=now)
        preview = new.Preview(now, match.hints, match.rated, new.why_unrated(request, now, bots) if match.rated else [])
    else:
        form, rules_form, preview = new.read(request)
        if form.is_valid() and preview.rules:
            size, hold = form.cleaned_data["seats"], form.picks_partners(preview.rules)
            arranging.change_rules(
                match, host, size, preview.rules, hints=preview.hints, rated=preview.rated, hold=hold
            )
            return redirect(match)
    context = {"match": match, "bots": bots, "form": form, "rules_form": rules_form, "preview": preview}
    return render(request, "tables/new.html", context)


@require_POST
@shows_refusals
@transaction.atomic
def change_seat(request: HttpRequest, match_id: str) -> HttpResponse:
    """Only as the page showed the seats, or a tap could displace someone who has just sat down."""
    match, user = find(request, match_id), signed_in(request)
    numbers = {str(number): number for number in range(match.size)}
    lobby.lock_open(match)
    if request.POST.get("order", "") not in ("", order_of(match.seats.all())):
        raise Refused("not_now", _("The seats have just changed. Look again."))
    source = numbers.get(request.POST["from"], -1) if "from" in request.POST else None
    arranging.change_seat(match, user, numbers.get(request.POST.get("to", ""), -1), source)
    return back_to_seats(match)


@require_POST
@shows_refusals
def shuffle(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find(request, match_id)
    arranging.shuffle(match, signed_in(request))
    return back_to_seats(match)
