"""Making a challenge, and answering one."""

from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.accounts.models import User
from matches.accounts.pages.decorators import account_required
from matches.clubhouse.models import Challenge
from matches.clubhouse.pages.forms import ChallengeForm
from matches.clubhouse.services import challenges
from matches.common.errors import Refused
from matches.tables.pages.common import shows_refusals
from matches.tables.rules_form import RulesForm


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new(request: HttpRequest) -> HttpResponse:
    user, data = cast(User, request.user), request.POST if request.method == "POST" else None
    form, rules_form = ChallengeForm(user, (data or request.GET).getlist("to"), data), RulesForm(data, user=user)
    if form.is_valid() and rules_form.fits(len(form.opponents) + 1):
        options = {name: form.cleaned_data[name] for name in ("rated", "public", "hints")}
        try:
            return redirect(challenges.make(user, form.opponents, rules_form.rules(), **options))
        except Refused as refusal:
            form.add_error(None, refusal.message)
    return render(request, "clubhouse/challenge.html", {"form": form, "rules_form": rules_form})


@account_required
@require_POST
@shows_refusals
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    challenge = get_object_or_404(Challenge, pk=pk, user=request.user)
    challenges.accept(challenge)
    return redirect(challenge.match)


@account_required
@require_POST
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    challenges.decline(get_object_or_404(Challenge, pk=pk, user=request.user))
    return redirect("tables:home")
