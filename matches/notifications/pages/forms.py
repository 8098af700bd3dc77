from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from matches.outbox.models import FOR_A_MEMBER, FOR_THE_GROUP, Kind


def _ticks(kinds: tuple[Kind, ...]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=[(kind.value, kind.label) for kind in kinds], required=False)


class WishesForm(forms.Form):
    push = _ticks(FOR_A_MEMBER)
    mail = _ticks(FOR_A_MEMBER)
    language = forms.ChoiceField(label=_("Language of the messages"), choices=settings.LANGUAGES)


class GroupForm(forms.Form):
    kinds = _ticks(FOR_THE_GROUP)


class ChatForm(forms.Form):
    url = forms.CharField(
        label=_("A chat's address"),
        help_text=_("An Apprise URL, such as feishu://TOKEN, or a Slack or Discord webhook's. It is not shown again."),
        max_length=2000,
        # So that a page which refuses it doesn't hold it.
        widget=forms.PasswordInput({"autocomplete": "off", "spellcheck": "false"}),
    )
