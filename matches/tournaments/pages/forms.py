"""The organiser's forms."""

import re
import unicodedata
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.forms.utils import from_current_timezone
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.accounts import names
from matches.accounts.models import User
from matches.tournaments.formats.points import default_points, show
from matches.tournaments.models import MAX_PLAYERS, Format, Repeats, Series, Stage, Tournament
from matches.tournaments.services import orders, planning

SEPARATORS = r"[\s,;，；、]+"
WEEK_MINUTES = 7 * 24 * 60


class Text(forms.CharField):
    def validate(self, value: str) -> None:
        super().validate(value)
        if not names.storable(value):
            raise forms.ValidationError(gettext("The text has characters that can't be stored."))


def read_points(text: str) -> list[float]:
    words = [word for word in re.split(SEPARATORS, unicodedata.normalize("NFKC", text)) if word]
    if not all(re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,3})?", word) for word in words):
        raise forms.ValidationError(gettext("Write numbers from 0 up with spaces between them, such as 5 3 1 0."))
    return [float(word) for word in words]


class SeriesForm(forms.Form):
    name = Text(label=Series._meta.get_field("name").verbose_name, max_length=100)
    points = Text(
        label=_("Points for each place"), max_length=1000, help_text=_("First place first, with spaces between.")
    )
    rest = forms.FloatField(label=_("Points for every lower place"), min_value=0, max_value=planning.MAX_POINTS)
    best = forms.IntegerField(
        label=_("Results that count"),
        min_value=0,
        max_value=1000,
        help_text=_("With 5, each player's best five count. 0 for all."),
    )

    def __init__(self, data: Any, series: Series) -> None:
        points = {"points": " ".join(map(show, series.points)), "rest": show(series.rest)}
        super().__init__(data, initial={"name": series.name, "best": series.best, **points})

    def clean_points(self) -> list[float]:
        return read_points(self.cleaned_data["points"])


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    """Only checks the fields. `planning` checks that they go together, and saves them."""

    name = Text(label=Tournament._meta.get_field("name").verbose_name, max_length=100)
    start = forms.DateTimeField(
        label=_("Start time"), widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone.replace("_", " ")) for zone in planning.time_zones()]
    )
    place_points = Text(
        label=_("Points for each place"),
        max_length=100,
        required=False,
        help_text=_("First place first, such as 5 3 1 0. Left empty, it is a point for each player beaten."),
    )
    no_show_minutes = forms.FloatField(label=_("Wait for a no-show, in minutes"), min_value=0.1, max_value=WEEK_MINUTES)
    break_minutes = forms.FloatField(label=_("Break between rounds, in minutes"), min_value=0, max_value=WEEK_MINUTES)
    helpers = Text(
        label=_("Other organisers"),
        max_length=1000,
        required=False,
        help_text=_("Usernames. They can run this tournament without being staff."),
    )
    series = forms.ModelChoiceField(
        Series.objects.all(), label=_("Series"), required=False, empty_label=_("Not in a series")
    )
    repeats = forms.ChoiceField(
        label=_("Repeats"),
        choices=[("", _("Does not repeat")), *Repeats.choices],
        required=False,
        help_text=_("The next edition is made when this one is over, with its settings and its time of day."),
    )
    hidden = forms.BooleanField(
        label=_("Hide it, as a rehearsal"),
        required=False,
        help_text=_("Only people with its link find it, and the club's chats hear nothing."),
    )
    expected = forms.IntegerField(label=_("Players expected"), min_value=2, max_value=MAX_PLAYERS, required=False)
    available = forms.IntegerField(label=_("Minutes you have"), min_value=1, max_value=WEEK_MINUTES, required=False)

    class Meta:
        model = Tournament
        fields = (
            *("name", "time_zone", "format", "table_size", "rounds", "final_size", "advance", "round_minutes"),
            *("cap", "self_registration", "late_entry", "rated", "auto_advance", "real_cards"),
        )
        help_texts = {
            "table_size": _("From 2 to 10. Some tables are a player short if the numbers don't divide."),
            "final_size": _("The top players meet in one more round. 0 for no final."),
            "round_minutes": _("At the bell, the round of cards in hand is finished and totals decide. 0 for none."),
            "real_cards": _("Everyone plays in the room. Tables keep a scorepad, or bring a slip to the desk."),
            "cap": _("Later registrations join a waiting list."),
            "rated": _("Only matches between accounts, under a ladder's rules, that reach the target in time count."),
            "auto_advance": _("You start the first round. The others follow after a break, with no draft to approve."),
        }

    def __init__(self, data: Any, tournament: Tournament, plans: bool) -> None:
        """Only someone who `plans` the club's events is asked for the series and the schedule."""
        usual = tournament.points == default_points(tournament.sides if tournament.pk else tournament.table_size)
        initial = {
            "start": tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone)).replace(tzinfo=None),
            "place_points": "" if usual else " ".join(map(show, tournament.points)),
            "no_show_minutes": show(tournament.no_show_seconds / 60),
            "break_minutes": show(tournament.break_seconds / 60),
            "series": tournament.series_id,
            "repeats": tournament.repeats,
            "helpers": ", ".join(user.username for user in tournament.organisers.all()) if tournament.pk else "",
            "expected": max(2, tournament.entrants.filter(status="entered").count() or 16) if tournament.pk else 16,
        }
        super().__init__(data, instance=tournament, initial=initial)
        if not plans:
            del self.fields["series"]
        if tournament.pk:
            del self.fields["hidden"]
        if not plans or tournament.following:
            del self.fields["repeats"]
        if tournament.stage != Stage.UPCOMING:
            for name in ("format", "table_size", "advance", "place_points", "real_cards"):
                self.fields[name].disabled = True

    def clean_place_points(self) -> list[float]:
        return read_points(self.cleaned_data["place_points"])

    def clean_helpers(self) -> list[User]:
        users = []
        for username in filter(None, re.split(SEPARATORS, self.cleaned_data["helpers"])):
            if not (user := User.objects.named(username).filter(is_guest=False).first()):
                raise forms.ValidationError(gettext("No account has the username “%(name)s”.") % {"name": username})
            users.append(user)
        return users

    def _post_clean(self) -> None:
        # A ModelForm writes to its instance, which the page goes on showing if the change is refused.
        stored, self.instance = self.instance, Tournament()
        super()._post_clean()  # type: ignore[misc]
        self.instance = stored

    def clean(self) -> None:
        data = self.cleaned_data
        if isinstance(start := data.get("start"), datetime) and "time_zone" in data:
            try:
                with timezone.override(data["time_zone"]):
                    data["start"] = from_current_timezone(start.replace(tzinfo=None))
            except forms.ValidationError:
                self.add_error("start", gettext("The clocks change then, so that time is skipped or comes twice."))

    def settings(self, rules: dict[str, Any]) -> dict[str, Any]:
        data, team_size = self.cleaned_data, rules["team_size"]
        seats = 2 * team_size if data["format"] == Format.ROUND_ROBIN else data["table_size"]
        return {
            **{name: data[name] for name in self.Meta.fields},
            **{name: data[name] for name in ("series", "repeats", "hidden") if name in self.fields},
            "starts_at": data["start"],
            "points": data["place_points"] or default_points(seats // team_size),
            "table_size": seats,
            "rules": rules,
            "no_show_seconds": round(data["no_show_minutes"] * 60),
            "break_seconds": round(data["break_minutes"] * 60),
        }

    def add_faults(self, error: forms.ValidationError) -> None:
        for name, faults in error.message_dict.items():
            self.add_error({"points": "place_points", "starts_at": "start"}.get(name, name), faults[0])


class FitForm(SettingsForm):
    """The settings as they were typed, after "Fit the rounds to my time". Only that time is called wrong yet."""

    def add_error(self, field: str | None, error: Any) -> None:
        if field == "available":
            super().add_error(field, error)


class Numbers(forms.Field):
    """Every value sent under one name. An empty one is None."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int | None]:
        each = forms.IntegerField(required=False, min_value=-(2**31), max_value=2**31)
        return [each.clean(text) for text in value or ()]


class OrderForm(forms.Form):
    type = forms.ChoiceField(choices=[(name, name) for name in orders.TYPES])
    reason = Text(label=_("Reason"), max_length=500, required=False)
    round = forms.IntegerField(min_value=1, max_value=30_000, required=False)
    table = forms.IntegerField(min_value=1, max_value=30_000, required=False)
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=orders.MAX_MINUTES, required=False)
    name = Text(label=_("Name"), max_length=200, required=False)
    entrants = Numbers(required=False)
    places = Numbers(required=False)
    cards = Numbers(label=_("Card points"), required=False)

    def clean_cards(self) -> list[int]:
        each = forms.IntegerField(min_value=-orders.MAX_CARDS, max_value=orders.MAX_CARDS)
        return [each.clean(value or 0) for value in self.cleaned_data["cards"]]

    def order(self) -> orders.Order:
        return orders.Order(browser=True, **{name: value for name, value in self.cleaned_data.items() if value})
