from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from matches import club
from matches.ladder.models import Season
from matches.ladder.services.queue import SIZES
from matches.ladder.services.voiding import REASON_LENGTH
from matches.models import ClubLadder
from matches.service import ladders

NAME = pgettext_lazy("of a ladder or a season", "Name")


class LadderForm(forms.Form):
    """Which table to show, and what to look for in it."""

    ladder = forms.CharField(required=False)
    season = forms.ModelChoiceField(Season.objects.all(), required=False)
    q = forms.CharField(required=False)


def _offered() -> list[tuple[str, str]]:
    return [(ladder.id, ladder.label) for ladder in ladders.offered()]


class QueueForm(forms.Form):
    preset = forms.ChoiceField(choices=_offered, initial=ladders.PARTY.id)
    size = forms.TypedChoiceField(
        choices=[(size, size) for size in SIZES], coerce=int, initial=2, required=False, empty_value=None
    )
    partner = forms.CharField(required=False)


class AnswerForm(forms.Form):
    """To someone who asks to queue as a pair."""

    asker = forms.CharField(max_length=150)
    ladder = forms.CharField(max_length=20)
    accept = forms.BooleanField(required=False)


class LadderNameForm(forms.Form):
    name = forms.CharField(label=NAME, max_length=ClubLadder.NAME_LENGTH)


class SeasonForm(forms.Form):
    name = forms.CharField(label=NAME, max_length=Season.NAME_LENGTH)
    last_day = forms.DateField(
        label=_("Last day"), required=False, widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        text = _("The season closes by itself when this day ends in %(zone)s. Leave it empty to close it yourself.")
        self.fields["last_day"].help_text = text % {"zone": club.current().zone.key}


class VoidForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Shown on the match's page."),
    )
