import re
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.rules import MAX_SEATS
from matches.accounts import names
from matches.accounts.faces import FACES
from matches.accounts.models import User
from matches.club.models import NAME_LENGTH, WELCOME_LENGTH, Club
from matches.clubhouse import logos
from matches.clubhouse.services import presence
from matches.tables.pages.forms import TableForm
from matches.tournaments.services.planning import time_zones


def _zones() -> list[tuple[str, Any]]:
    return [("", _("Not set")), *((zone, zone.replace("_", " ")) for zone in time_zones())]


class ClubForm(forms.Form):
    """All of the club's settings but its rules."""

    own_name = forms.CharField(
        label=_("Club name"),
        help_text=_("In the header, in every page's title and in mail."),
        max_length=NAME_LENGTH,
        required=False,
    )
    logo = forms.FileField(
        label=_("Logo"),
        help_text=_("A PNG, JPEG, WebP, GIF or BMP picture of up to 2 MB. A square one looks best."),
        required=False,
        widget=forms.FileInput({"accept": ",".join(f"image/{kind.lower()}" for kind in logos.FORMATS)}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    welcome = forms.CharField(
        label=_("Welcome text"),
        help_text=_("On the home page, for members and visitors. Addresses become links."),
        max_length=WELCOME_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    language = forms.ChoiceField(
        label=_("Language"),
        help_text=_("Each reader can still pick another in the menu."),
        choices=[("", _("As each browser asks")), *settings.LANGUAGES],
        required=False,
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("For new tournaments, seasons, messages and the admin."),
        choices=_zones,
        required=False,
    )

    def __init__(self, club: Club, data: Any = None, files: Any = None) -> None:
        if data is not None:  # A browser counts a line break as one character, and sends two.
            data = data.copy()
            data["welcome"] = data.get("welcome", "").replace("\r\n", "\n")
        initial = {name: getattr(club, name) for name in ("own_name", "welcome", "language", "time_zone")}
        super().__init__(data, files, initial=initial)
        self.fields["own_name"].widget.attrs["placeholder"] = gettext("UNO Club")

    def clean_own_name(self) -> str:
        name = self.cleaned_data["own_name"]
        try:
            return names.clean_nickname(name) if name else ""
        except forms.ValidationError:
            raise forms.ValidationError(gettext("A name can't hold invisible or control characters.")) from None

    def clean_logo(self) -> bytes | None:
        given = self.cleaned_data["logo"]
        return logos.redraw(given.read()) if given else None

    def chosen(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        if chosen.pop("remove_logo") and not chosen["logo"]:
            chosen["logo"] = b""
        return chosen


class AppearanceForm(forms.Form):
    display_name = forms.CharField(
        label=_("Display name"),
        help_text=_("Shown in place of your username, which you still log in with."),
        max_length=names.NICKNAME_LENGTH,
        required=False,
    )
    face = forms.ChoiceField(label=_("Face"), choices=[("", _("My initial")), *FACES.items()], required=False)
    hidden = forms.BooleanField(
        label=_("Hide that I am online"),
        help_text=_("You can still be challenged. Public tables where you sit still show your name."),
        required=False,
    )


class ChallengeForm(forms.Form):
    """Whom to ask, and all about the table but its rules. It offers those in `to`, and then whoever is online."""

    also = forms.CharField(
        label=_("Others, by name"),
        help_text=_("Usernames or display names, with commas between them."),
        max_length=1000,
        required=False,
    )
    rated = TableForm.base_fields["rated"]
    hints = TableForm.base_fields["hints"]
    public = forms.BooleanField(
        label=_("Others can watch"), help_text=_("The result shows on the home page."), required=False, initial=True
    )

    def __init__(self, challenger: User, to: list[str], data: Any = None) -> None:
        super().__init__(data)
        self.to = list(dict.fromkeys(to))[:MAX_SEATS]
        self.opponents: list[User] = []
        self.chosen = list(dict.fromkeys(filter(None, map(_member_named, self.to))))
        online = presence.online_for(challenger)[: presence.MOST_SHOWN]
        self.offered = list(dict.fromkeys([*self.chosen, *online]))

    def clean(self) -> None:
        typed = [name.strip() for name in re.split("[,，、;；\n]", self.cleaned_data.get("also", "")) if name.strip()]
        found = {name: _member_named(name) for name in [*self.to, *list(dict.fromkeys(typed))[:MAX_SEATS]]}
        self.opponents = list(dict.fromkeys(filter(None, found.values())))
        if unknown := [name for name, member in found.items() if member is None]:
            self.add_error("also", gettext("No member is called “%(name)s”.") % {"name": unknown[0]})
        elif not 0 < len(self.opponents) < MAX_SEATS:
            self.add_error(None, gettext("Choose 1 to %(most)d members to challenge.") % {"most": MAX_SEATS - 1})


def _member_named(name: str) -> User | None:
    if not names.storable(name):
        return None
    members = User.objects.filter(is_guest=False, deleted_at=None)
    by_username = members.filter(folded__in=[names.fold(name), names.fold(name).removeprefix("@")])
    return by_username.order_by("folded").first() or members.filter(display_name__iexact=name).first()
