from django import forms
from django.utils.translation import gettext_lazy as _

from matches.ladder.models import PRESETS, Ladder, Season
from matches.ladder.services.queue import SIZES
from matches.ladder.services.voiding import REASON_LENGTH


class LadderForm(forms.Form):
    """Which table to show, and what to look for in it."""

    ladder = forms.ChoiceField(choices=Ladder, required=False)
    season = forms.ModelChoiceField(Season.objects.all(), required=False)
    q = forms.CharField(required=False)


class QueueForm(forms.Form):
    preset = forms.ChoiceField(choices=PRESETS, initial=Ladder.PARTY.value)
    size = forms.TypedChoiceField(choices=[(size, size) for size in SIZES], coerce=int, initial=2)


class VoidForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Shown on the match's page."),
    )
