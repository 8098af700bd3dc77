"""The form that opens a scorepad. A player travels in it as `member:USERNAME`, `person:ID` or `name:TEXT`."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.rules import MAX_SEATS
from matches.accounts import names
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.people.models import Person
from matches.scorepads.models import PadSeat, PadStatus
from matches.scorepads.services import ladder_choice, listing, opening, roles
from matches.service import access, ladders
from matches.tables.options import Group
from matches.tables.pages.common import for_players, player_of
from matches.tables.rules_form import RulesForm

# No clock runs at a real table.
CLOCKS = ("turn_seconds", "catch_grace_ms", "closing_ms")
FIRST_FIELDS = ("scoring", "target", "rounds", "team_size")

Choice = dict[str, str]


class PadRulesForm(RulesForm):
    """The options that change the sums come first."""

    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FIRST_FIELDS]

    def _fields_in(self, group: Group) -> list[forms.BoundField]:
        return [field for field in super()._fields_in(group) if field.name not in (*CLOCKS, *FIRST_FIELDS)]

    def shortcuts(self) -> list[tuple[forms.BoundField, dict[int, str]]]:
        return []


def _member(user: User) -> Choice:
    note = _("Member") if user.name == user.username else f"@{user.username}"
    return {"value": f"member:{user.username}", "name": user.name, "note": note}


def _person(person: Person) -> Choice:
    return {"value": f"person:{person.pk}", "name": person.name, "note": _("Roster")}


def _typed(name: str) -> Choice:
    return {"value": f"name:{name}", "name": name, "note": ""}


def _choice(user: User | None, name: str, scorer: access.Visitor) -> Choice:
    """Whom this scorer can't name is a typed name."""
    if user and user.is_active and access.is_member(scorer):
        if not user.is_guest:
            return _member(user)
        if (person := getattr(user, "person", None)) and person.listed:
            return _person(person)
    return _typed(user.name if user else name)


def _choices(seats: Iterable[PadSeat], scorer: access.Visitor) -> list[Choice]:
    found = (_choice(seat.user, seat.name, scorer) for seat in seats)
    return list({choice["value"]: choice for choice in found}.values())


def _player(value: str, scorer: access.Visitor) -> opening.Player:
    kind, _colon, text = value.partition(":")
    if kind in ("member", "person") and not access.is_member(scorer):
        raise Refused("forbidden", _("Without an account, you can only type names."), 403)
    if kind == "member":
        return opening.member(text)
    if kind == "person" and text.isdecimal() and len(text) < 10:
        return opening.from_roster(int(text))
    return opening.typed(text if kind == "name" else value)


def _sent_players(request: HttpRequest) -> tuple[list[opening.Player], list[str]]:
    """Those that can be read, and what is wrong with the rest. A name that was typed but not added counts too."""
    values = request.POST.getlist("players")[: MAX_SEATS + 1]
    if last := request.POST.get("typed", "").strip():
        values.append(f"name:{last}")
    players, errors = [], []
    for value in values:
        try:
            players.append(_player(value, request.user))
        except Refused as refusal:
            errors.append(refusal.message)
        except ValidationError as error:
            errors += error.messages
    return players, errors


def _rating(form: RulesForm, players: list[opening.Player]) -> dict[str, Any]:
    if not form.is_valid():
        return {}
    reasons = ladder_choice.why_unrated(form.rules(), [player.user for player in players])
    return {"why_unrated": reasons, "ladder": ladders.for_rules(form.rules())}


def _open(request: HttpRequest, form: RulesForm, players: list[opening.Player]) -> HttpResponse:
    opening.check_players(request.user, players, form.rules())
    scorer = player_of(request, _("Scorer"))
    return redirect(opening.open_sheet(scorer, players, form.rules(), rated="rated" in request.POST))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_players
def page(request: HttpRequest) -> HttpResponse:
    user, context = request.user, dict[str, Any]()
    if request.method == "POST":
        form, (players, errors) = PadRulesForm(request.POST, user=user), _sent_players(request)
        if (form.fits(len(players)) if 1 < len(players) <= MAX_SEATS else form.is_valid()) and not errors:
            try:
                return _open(request, form, players)
            except Refused as refusal:
                errors.append(refusal.message)
        chosen = [_choice(*player, user) for player in players]
        context = {"errors": errors, "rated": "rated" in request.POST}
    else:
        form = PadRulesForm(user=user)
        chosen = [_member(user)] if isinstance(user, User) and access.is_member(user) else []
        with suppress(Refused):
            if "ladder" in request.GET:
                form = PadRulesForm(user=user, rules=ladders.named(request.GET["ladder"]).rules)
                context = {"rated": True}
        with suppress(Refused):
            like = roles.find(user, request.GET.get("like", ""))
            form, chosen = PadRulesForm(user=user, rules=like.pad.rules), _choices(like.seats, user)
            context = {"rated": like.pad.rated}
    recent = []
    if isinstance(user, User):
        recent = _choices(listing.companions(user), user)
        context["running"] = listing.with_players(listing.own(user).filter(status=PadStatus.RUNNING))[:3]
    context |= {
        "rules_form": form,
        "setup": {"chosen": chosen, "recent": recent, "most": MAX_SEATS},
        "has_sheets": bool(recent),
        "may_name": access.is_member(user),
        "may_rate": access.is_member(user) and bool(ladder_choice.taking()),
        "name_length": names.NICKNAME_LENGTH,
    }
    return render(request, "scorepads/new.html", context)


@require_safe
@never_cache
def suggestions(request: HttpRequest) -> HttpResponse:
    if not (isinstance(user := request.user, User) and access.is_member(user)):
        raise Refused("forbidden", _("Without an account, you can only type names."), 403)
    members, roster = listing.search(user, request.GET.get("q", "").strip()[: names.USERNAME_LENGTH])
    return JsonResponse({"results": [*map(_member, members), *map(_person, roster)]})


@require_POST
def rating_note(request: HttpRequest) -> HttpResponse:
    """Says whether the form as it stands would be rated."""
    context = _rating(PadRulesForm(request.POST, user=request.user), _sent_players(request)[0])
    return render(request, "scorepads/rating_note.html", context if "rated" in request.POST else {})
