"""Which ladder a match counts for, if any."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine import Rules
from matches.accounts.models import User


def why_unrated(rules: Rules, users: Sequence[User], bots: Sequence[str] = ()) -> list[str]:
    """Empty if these players, under these rules, can be rated."""
    reasons = [
        (rules.preset is None, _("House rules are unrated. Only the clock and hints may differ from a preset.")),
        (bool(bots), _("Matches with built-in bots are unrated.")),
        (any(user.is_guest for user in users), _("Matches with guests are unrated.")),
        (len({user.is_bot for user in users}) > 1, _("Bot accounts are rated only against each other.")),
    ]
    return [reason for holds, reason in reasons if holds]


def ladder_for(rules: Rules, users: Sequence[User], bots: Sequence[str]) -> str:
    if why_unrated(rules, users, bots):
        return ""
    return f"{rules.preset}-bots" if users[0].is_bot else f"{rules.preset}"
