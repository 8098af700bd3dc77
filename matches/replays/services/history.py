"""A player's past matches, as one person may see them."""

from datetime import UTC, date, datetime, time, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Exists, ExpressionWrapper, F, IntegerField, OuterRef, Prefetch, Q, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast, Coalesce
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from engine.rules import PRESETS
from matches.accounts import names
from matches.accounts.models import User
from matches.built_in_bots import BOT_NAMES, CHARACTERS
from matches.common.errors import Refused
from matches.models import Seat
from matches.service import access, ladders

_RESULTS = {"won": Q(place=1), "lost": Q(place__gt=1), "left": Q(left=True), "abandoned": Q(place__isnull=True)}
_RULES = {name: Q(match__rules__with_defaults__contains=rules.without_clock()) for name, rules in PRESETS.items()}
_RULES["house"] = ~Q(*_RULES.values(), _connector=Q.OR)


def _day(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(9998, 12, 31))],
    )


def _ladders() -> list[tuple[str, object]]:
    people = [(ladder.id, ladder.name) for ladder in ladders.every().values() if not ladder.for_bots]
    return [("", pgettext_lazy("filter", "Any")), *people]


class Filters(forms.Form):
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        max_length=names.USERNAME_LENGTH,
        widget=forms.TextInput({"placeholder": _("Any part of a name")}),
    )
    rules = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        choices=[
            ("", pgettext_lazy("filter", "Any")),
            ("party", _("Party to 500")),
            ("classic", _("Classic to 500")),
            ("house", _("Any other rules")),
        ],
    )
    ladder = forms.ChoiceField(label=_("Ladder"), required=False, choices=_ladders)
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", pgettext_lazy("filter", "Any")),
            ("won", pgettext_lazy("result", "Won")),
            ("lost", pgettext_lazy("result", "Lost")),
            ("left", pgettext_lazy("result", "Left early")),
            ("abandoned", _("Abandoned")),
        ],
    )
    since = _day(pgettext_lazy("date", "From"))
    until = _day(pgettext_lazy("date", "To"))
    # The list shows local times, so its days must be the reader's too.
    zone = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)

    def clean_zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.cleaned_data["zone"]) if self.cleaned_data["zone"] else UTC
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise forms.ValidationError(_("There is no such time zone.")) from None

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The last day comes before the first."))


def player_named(username: str, reader: User | AnonymousUser) -> User:
    player = User.objects.named(username).first()
    if player is None or not (player.has_profile or player == reader):
        raise Refused("not_found", gettext("There is no such player."), 404)
    return player


def seats_of(
    player: User, reader: User | AnonymousUser, asked: dict[str, Any], *, whole_name_first: bool = False
) -> QuerySet[Seat]:
    """The player's seat in each match that is over, newest first. `asked` is what `Filters` cleaned.

    With `whole_name_first`, an opponent's whole name finds nobody whose name only holds it, as programs expect.
    """
    seats = access.listed_for(reader, Seat.objects.filter(user=player, ended_at__isnull=False, match__head__gt=0))
    # Partners sit a multiple of the number of teams apart, and are no opponents.
    teams = F("match__size") / Coalesce(Cast(KeyTextTransform("team_size", "match__rules"), IntegerField()), 1)
    at_the_table = Seat.objects.filter(match=OuterRef("match")).alias(
        apart=ExpressionWrapper((F("number") - OuterRef("number")) % teams, IntegerField())
    )
    others = at_the_table.exclude(apart=0)
    if asked["opponent"]:
        whole, partly = (seats.filter(Exists(others.filter(fits(asked["opponent"])))) for fits in (_called, _like))
        seats = whole if whole_name_first and whole.exists() else partly
    if asked["ladder"]:
        seats = seats.filter(match__ladder__in=[asked["ladder"], asked["ladder"] + ladders.BOTS_SUFFIX])
    if asked["since"]:
        seats = seats.filter(ended_at__gte=datetime.combine(asked["since"], time.min, asked["zone"]))
    if asked["until"]:
        seats = seats.filter(ended_at__lte=datetime.combine(asked["until"], time.max, asked["zone"]))
    return (
        seats.filter(_RULES.get(asked["rules"], Q()), _RESULTS.get(asked["result"], Q()))
        .select_related("match")
        .prefetch_related(Prefetch("match__seats", Seat.objects.select_related("user").order_by("place", "number")))
        .order_by("-ended_at", "-pk")
    )


def _called(name: str) -> Q:
    """An account by its username, a guest by nickname, or a built-in bot by its level or its short name."""
    folded = names.fold(name)
    bots = [bot for bot, shown in BOT_NAMES.items() if folded in (bot, names.fold(str(shown)))]
    person = Q(user__folded=folded) | Q(user__display_name__iexact=name)
    characters = [each for each, shown in CHARACTERS.items() if folded == names.fold(str(shown))]
    return Q(person, user__deleted_at__isnull=True) | Q(bot__in=bots) | Q(user=None, shown_as__in=characters)


def _like(part: str) -> Q:
    folded = names.fold(part)
    bots = [bot for bot, shown in BOT_NAMES.items() if folded in bot or folded in names.fold(str(shown))]
    return names.holding(part, "user__") | Q(bot__in=bots)
