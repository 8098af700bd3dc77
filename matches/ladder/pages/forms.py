from django import forms
from django.utils.translation import gettext_lazy as _

from matches.ladder.models import Season
from matches.ladder.services.queue import SIZES
from matches.ladder.services.voiding import REASON_LENGTH
from matches.service import ladders


class LadderForm(forms.Form):
    """Which table to show, and what to look for in it."""

    ladder = forms.CharField(required=False)
    season = forms.ModelChoiceField(Season.objects.all(), required=False)
    q = forms.CharField(required=False)


def _offered() -> list[tuple[str, str]]:
    return [(ladder.id, ladder.label) for ladder in ladders.offered()]


class QueueForm(forms.Form):
    preset = forms.ChoiceField(choices=_offered, initial=ladders.PARTY.id)
    size = forms.TypedChoiceField(choices=[(size, size) for size in SIZES], coerce=int, initial=2)


class VoidForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Shown on the match's page."),
    )
