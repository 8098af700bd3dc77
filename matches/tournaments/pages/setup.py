"""Creating a tournament, changing or deleting it, and estimating its length."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from matches import club
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.service import access
from matches.tables.rules_form import RulesForm
from matches.tournaments import wording
from matches.tournaments.formats import estimate
from matches.tournaments.models import Format, Repeats, Series, Stage, Tournament
from matches.tournaments.pages.common import for_organisers, page, planner
from matches.tournaments.pages.forms import FitForm, SettingsForm
from matches.tournaments.services import planning, rehearsals, repeating


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    by, wanted = planner(request), request.GET.get("series", "")
    series = Series.objects.filter(pk=wanted).first() if wanted.isdecimal() and len(wanted) < 10 else None
    soon = timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    return _edit(request, Tournament(starts_at=soon, time_zone=club.current().zone.key, series=series), by)


@require_http_methods(["GET", "HEAD", "POST"])
@for_organisers
def settings(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    return _edit(request, tournament, user)


@login_required
@require_POST
def repeat(request: HttpRequest, id: int) -> HttpResponse:
    by, every = planner(request), request.POST.get("repeats")
    following = repeating.repeat(
        get_object_or_404(Tournament, pk=id), by, every if every in ("", *Repeats.values) else None
    )
    messages.success(request, _("This is the next edition. Its organisers can change the date under Settings."))
    return redirect(following)


@login_required
@require_POST
def rehearsal(request: HttpRequest, id: int) -> HttpResponse:
    by, tournament = planner(request), get_object_or_404(Tournament, pk=id)
    if "delete" not in request.POST:
        rehearsals.set_hidden(tournament, by, "hide" in request.POST)
        return redirect("tournaments:organise", id)
    try:
        rehearsals.delete(tournament, by)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("tournaments:organise", id)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": tournament.name})
    return redirect("tournaments:list")


def _edit(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    data = request.POST.copy() if request.method == "POST" else None
    started, plans = tournament.stage != Stage.UPCOMING, access.may_create_tournaments(user)
    form = SettingsForm(data, tournament, plans)
    rules_form = RulesForm(None if started else data, user=user, rules=tournament.rules, prefix="rules")
    rules = rules_form.rules().as_json() if rules_form.is_valid() else dict(rules_form.initial)
    context: dict[str, Any] = {"formats": [(each, each.label, wording.FORMATS[each]) for each in Format]}
    plan = _plan(form, rules)
    if data is not None and "estimate" in data:
        return render(request, "tournaments/organise/estimate.html", _forecast(plan))
    if data is not None and "fit" in data:
        form = FitForm(data, tournament, plans)
        if fitted := _fit(form, plan):
            plan, data["rounds"], data["round_minutes"] = fitted, str(fitted.rounds), str(fitted.round_minutes)
    elif form.is_valid() and (started or rules_form.is_valid()):
        saved = _save(request, tournament, user, form, tournament.rules if started else rules)
        if saved:
            return redirect("tournaments:organise", saved.pk)
    context |= {"form": form, "rules_form": rules_form, **_forecast(plan)}
    if tournament.pk:
        return page(request, tournament, "organise/settings", **context)
    return render(request, "tournaments/new.html", context)


def _save(
    request: HttpRequest, tournament: Tournament, user: User, form: SettingsForm, rules: dict[str, Any]
) -> Tournament | None:
    chosen, helpers = form.settings(rules), form.cleaned_data["helpers"]
    try:
        if not tournament.pk:
            return planning.create(user, chosen, helpers)
        planning.change(Tournament(pk=tournament.pk), user, chosen, helpers)
    except ValidationError as error:
        form.add_faults(error)
    except Refused as refusal:
        form.add_error(None, refusal.message)
    else:
        messages.success(request, _("The settings are saved."))
        return tournament
    return None


def _plan(form: SettingsForm, rules: dict[str, Any]) -> estimate.Plan | None:
    form.is_valid()
    values = form.cleaned_data if form.is_bound else form.initial
    try:
        return estimate.Plan.of({**values, "players": values.get("expected")}, rules)
    except KeyError:
        return None


def _fit(form: SettingsForm, plan: estimate.Plan | None) -> estimate.Plan | None:
    form.full_clean()
    available = form.cleaned_data.get("available")
    if not (plan and available):
        form.add_error("available", _("Fill in the players expected and the minutes you have."))
        return None
    if not (fitted := estimate.fit(plan, available)):
        form.add_error("available", _("That is too short. Try a lower target, a Swiss, or no final."))
    return fitted


def _forecast(plan: estimate.Plan | None) -> dict[str, Any]:
    if plan is None:
        return {}
    hours, minutes = divmod(estimate.minutes(plan), 60)
    return {"plan": plan, "hours": hours, "minutes": minutes, "round_count": len(estimate.fields(plan))}
