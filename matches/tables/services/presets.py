"""Saving house rules under a name."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from engine.rules import Rules
from matches.accounts.models import User
from matches.tables.models import SavedPreset

MOST_PRESETS = 20


def save(user: User, name: str, rules: Rules) -> SavedPreset:
    """Replaces the user's preset of that name, if there is one. Raises ValidationError if they have too many."""
    if SavedPreset.objects.filter(user=user).exclude(name=name).count() >= MOST_PRESETS:
        raise ValidationError(_("You can keep %(most)d presets. Delete one first.") % {"most": MOST_PRESETS})
    return SavedPreset.objects.update_or_create(user=user, name=name, defaults={"rules": rules.as_json()})[0]


def forget(user: User, key: str) -> None:
    for preset in SavedPreset.objects.filter(user=user):
        if preset.key == key:
            preset.delete()
