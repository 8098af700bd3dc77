from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.accounts import names
from matches.club.models import NAME_LENGTH, WELCOME_LENGTH, Club
from matches.clubhouse import logos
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
