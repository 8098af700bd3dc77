from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.rules import MAX_SEATS, MIN_SEATS, Rules
from matches.accounts import names
from matches.built_in_bots import BOT_NAMES


class NicknameField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.TextInput({"autocomplete": "nickname", "enterkeyhint": "go", "maxlength": names.NICKNAME_LENGTH})
        super().__init__(label=_("Your nickname"), widget=widget)

    def clean(self, value: Any) -> str:
        return names.clean_nickname(value or "")


class JoinForm(forms.Form):
    nickname = NicknameField()


class TableForm(forms.Form):
    """All about a new table but its rules."""

    nickname = NicknameField()
    seats = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(n, n) for n in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        initial=4,
        widget=forms.RadioSelect,
    )
    bots = forms.TypedChoiceField(
        label=_("Number of bots"), choices=[(n, n) for n in range(MAX_SEATS)], coerce=int, initial=0
    )
    bot = forms.ChoiceField(label=_("Kind of bot"), choices=list(BOT_NAMES.items()), initial="basic")
    public = forms.BooleanField(
        label=_("Public table"),
        help_text=_(
            "Listed on the home page: anyone can join, or watch without seeing hands. Otherwise, by link only."
        ),
        required=False,
        initial=True,
    )
    hints = forms.BooleanField(
        label=_("Hints"),
        help_text=_("Dim the cards that don't fit. Without hints, a wrong card can cost a penalty."),
        required=False,
        initial=True,
    )
    rated = forms.BooleanField(label=_("Rated"), help_text=_("Count the result on the ladder."), required=False)
    preset_name = forms.CharField(
        label=_("Save these rules as"),
        help_text=_("They will be offered beside Party and Classic."),
        max_length=40,
        required=False,
    )

    def __init__(self, data: Any = None, *, asks_name: bool = False, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["nickname"].widget.attrs["enterkeyhint"] = "next"
        if not asks_name:
            del self.fields["nickname"]

    def clean_bots(self) -> int:
        bots: int = self.cleaned_data["bots"]
        seats = self.cleaned_data.get("seats", MAX_SEATS)
        if bots >= seats:
            message = gettext("You take one of the %(seats)d seats, which leaves %(most)d for bots.")
            raise forms.ValidationError(message % {"seats": seats, "most": seats - 1})
        return bots

    def clean_preset_name(self) -> str:
        name = " ".join(self.cleaned_data["preset_name"].split())
        if not names.storable(name):
            raise forms.ValidationError(gettext("This name holds a character that can't be stored."))
        if not name and "save" in self.data:
            raise forms.ValidationError(gettext("Give the preset a name."))
        return name

    def picks_partners(self, rules: Rules) -> bool:
        """Whether there are teams, and room for another person to be with or against."""
        return rules.team_size > 1 and self.cleaned_data["seats"] - self.cleaned_data["bots"] > 1

    def bot_names(self) -> list[str]:
        return [self.cleaned_data.get("bot", "basic") for _seat in range(self.cleaned_data.get("bots", 0))]
