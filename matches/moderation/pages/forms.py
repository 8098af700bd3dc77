from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from matches.moderation.models import LONGEST_NOTE, LONGEST_REASON

MUTES = {
    "hour": (timedelta(hours=1), _("Mute for an hour")),
    "day": (timedelta(days=1), _("Mute for a day")),
    "week": (timedelta(weeks=1), _("Mute for a week")),
    "month": (timedelta(days=30), _("Mute for 30 days")),
}
SANCTIONS = [*((name, label) for name, (_length, label) in MUTES.items()), ("suspend", _("Suspend the account"))]


class Note(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Browsers count a line break as one character, and send two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    note = Note(
        label=_("What happened?"),
        help_text=_("Only staff read this. The player isn't told who reported them."),
        max_length=LONGEST_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    block = forms.BooleanField(
        label=_("Also block this player"),
        help_text=_("Keep them from your tables, challenges and queue."),
        required=False,
    )


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), help_text=_("It goes on the record."), max_length=LONGEST_REASON)


class SanctionForm(ReasonForm):
    field_order = ["delete", "sanction", "reason"]

    sanction = forms.ChoiceField(label=_("The player"), choices=SANCTIONS)
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It goes on the record, and a muted or suspended player reads it."),
        max_length=LONGEST_REASON,
    )

    def mute(self) -> timedelta | None:
        return MUTES[name][0] if (name := self.cleaned_data.get("sanction")) in MUTES else None


class DecisionForm(SanctionForm):
    delete = forms.BooleanField(label=_("Delete the message"), required=False)
    sanction = forms.ChoiceField(label=_("The player"), choices=[("", _("Leave them be")), *SANCTIONS], required=False)


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=64)
