"""Which ladder a match counts for, if any."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine import Rules
from matches.accounts.models import User
from matches.service import ladders


def why_unrated(rules: Rules, users: Sequence[User], bots: Sequence[str] = ()) -> list[str]:
    """Empty if these players, under these rules, can be rated."""
    return ([] if ladders.for_rules(rules) else [why_no_ladder(rules)]) + _why_not_these_players(users, bots)


def why_no_ladder(rules: Rules) -> str:
    if retired := ladders.published_for(rules).last():
        return _("The ladder “%(name)s” is retired.") % {"name": retired.name}
    return _("No ladder has these rules. Only the clock and hints may differ from a ladder's.")


def ladder_for(rules: Rules, users: Sequence[User], bots: Sequence[str], queued: bool = False) -> str:
    """Built-in bots that the queue has seated with bot accounts are the ladder's anchors."""
    anchored = queued and all(user.is_bot for user in users)
    ladder = None if _why_not_these_players(users, () if anchored else bots) else ladders.for_rules(rules)
    return ladder.twin(users[0].is_bot).id if ladder else ""


def _why_not_these_players(users: Sequence[User], bots: Sequence[str]) -> list[str]:
    reasons = [
        (bool(bots), _("Matches with built-in bots are unrated.")),
        (any(user.is_guest for user in users), _("Matches with guests are unrated.")),
        (len({user.is_bot for user in users}) > 1, _("Bot accounts are rated only against each other.")),
    ]
    return [reason for holds, reason in reasons if holds]
