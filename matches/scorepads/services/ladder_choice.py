"""Which ladders take real cards, and which one a sheet can count for."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine import Rules
from matches.accounts.models import User
from matches.scorepads.models import RealCardsLadder
from matches.service import eligibility, ladders


def taking() -> set[str]:
    return set(RealCardsLadder.objects.values_list("ladder", flat=True))


def choose(ladder: ladders.Ladder, takes: bool) -> None:
    """Sheets that are open already keep their ladder. The caller checks that they may."""
    if takes:
        RealCardsLadder.objects.get_or_create(ladder=ladder.people_id)
    else:
        RealCardsLadder.objects.filter(ladder=ladder.people_id).delete()


def why_unrated(rules: Rules, users: Sequence[User | None]) -> list[str]:
    """Empty if these players, under these rules, can be rated."""
    accounts = [user for user in users if user and not user.is_guest]
    reasons = eligibility.why_unrated(rules, accounts)
    if (ladder := ladders.for_rules(rules)) and ladder.id not in taking():
        reasons.append(_("The ladder “%(name)s” doesn't take real cards.") % {"name": ladder.name})
    if len(accounts) < len(users):
        reasons.append(_("A game is rated only if every player has an account."))
    return reasons


def ladder_for(rules: Rules, users: Sequence[User | None]) -> str:
    return "" if why_unrated(rules, users) else eligibility.ladder_for(rules, [user for user in users if user], ())
