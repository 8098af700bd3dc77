from dataclasses import dataclass, field
from functools import cached_property

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from engine.rules import MIN_SEATS, Rules
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.service import access, eligibility, ladders, lobby
from matches.service.club_rules import default_rules
from matches.tables.models import SavedPreset
from matches.tables.pages.common import for_players, player_of
from matches.tables.pages.forms import TableForm
from matches.tables.rules_form import RulesForm
from matches.tables.services import presets

SPENT_BY_SAVING = ("csrfmiddlewaretoken", "showing", "save", "preset_name", "nickname")


@dataclass
class Preview:
    """What the form would make: the rule card, or what stands in its way, and whether it would be rated."""

    rules: Rules | None = None
    hints: bool = True
    rated: bool = False
    unrated: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @cached_property
    def ladder(self) -> ladders.Ladder | None:
        return ladders.for_rules(self.rules) if self.rules else None


def why_unrated(request: HttpRequest, rules: Rules, bots: list[str]) -> list[str]:
    host = request.user if isinstance(request.user, User) else User(is_guest=True)
    return eligibility.why_unrated(rules, [host], bots)


def read(request: HttpRequest) -> tuple[TableForm, RulesForm, Preview]:
    sent = request.POST if request.method == "POST" else request.GET
    renames = "nickname" in sent and not access.is_member(request.user)
    form = TableForm(sent, asks_name=renames or not request.user.is_authenticated)
    rules_form = RulesForm(sent, user=request.user)
    form.is_valid()
    if not rules_form.fits(form.cleaned_data.get("seats", MIN_SEATS)):
        problems = [f"{each.label}: {error}" for each in rules_form for error in each.errors]
        return form, rules_form, Preview(problems=problems)
    preview = Preview(rules_form.rules(), form.cleaned_data["hints"], form.cleaned_data["rated"])
    if preview.rated:
        preview.unrated = why_unrated(request, rules_form.rules(), form.bot_names())
    return form, rules_form, preview


def _page(request: HttpRequest, form: TableForm, rules_form: RulesForm, preview: Preview) -> HttpResponse:
    saved = SavedPreset.objects.filter(user=request.user) if isinstance(request.user, User) else []
    context = {"form": form, "rules_form": rules_form, "preview": preview, "saved": saved}
    return render(request, "tables/new.html", context)


def _empty_form(request: HttpRequest, *, rated: bool = False) -> TableForm:
    initial = {"rated": rated, "nickname": getattr(request.user, "display_name", "")}
    return TableForm(asks_name=not access.is_member(request.user), initial=initial)


def _for_ladder(request: HttpRequest, ladder: ladders.Ladder) -> HttpResponse:
    form = _empty_form(request, rated=True)
    preview = Preview(ladder.rules, rated=True, unrated=why_unrated(request, ladder.rules, []))
    return _page(request, form, RulesForm(user=request.user, rules=ladder.rules), preview)


def _submit(request: HttpRequest, form: TableForm, rules: Rules) -> HttpResponse:
    chosen = form.cleaned_data
    host = player_of(request, chosen.get("nickname", ""))
    if "nickname" in chosen:
        lobby.rename_guest(host, chosen["nickname"])
    saved = presets.save(host, chosen["preset_name"], rules) if chosen["preset_name"] else None
    if saved and "save" in request.POST:
        messages.success(request, _("The preset “%(name)s” is saved.") % {"name": saved.name})
        kept = {name: value for name, value in request.POST.items() if name not in SPENT_BY_SAVING}
        return redirect(reverse("tables:new", query=kept | {"preset": saved.key, "saved": 1}))
    options = {name: chosen[name] for name in ("public", "hints", "rated")}
    options["hold"] = form.picks_partners(rules)
    return redirect(lobby.create(host, chosen["seats"], rules, bots=form.bot_names(), browser=True, **options))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_players
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and "ladder" in request.GET:
        return _for_ladder(request, ladders.named(request.GET["ladder"]))
    if request.method != "POST":
        if "saved" in request.GET:
            return _page(request, *read(request))
        form = _empty_form(request)
        return _page(request, form, RulesForm(user=request.user), Preview(default_rules()))
    form, rules_form, preview = read(request)
    if form.is_valid() and preview.rules:
        try:
            return _submit(request, form, preview.rules)
        except ValidationError as error:
            form.add_error(None, error)
        except Refused as refusal:
            form.add_error(None, refusal.message)
    return _page(request, form, rules_form, preview)


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    return render(request, "tables/preview.html", {"preview": read(request)[2]})


@require_POST
def forget_preset(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        presets.forget(request.user, request.POST.get("preset", ""))
    return redirect("tables:new")
