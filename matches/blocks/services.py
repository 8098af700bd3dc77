"""Does either of these block the other?"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.blocks.models import Block
from matches.common.errors import Refused


def kept_apart(user_ids: Collection[int]) -> defaultdict[int, frozenset[int]]:
    """For each of these users, the others among them whom they block or are blocked by. One query."""
    apart: defaultdict[int, frozenset[int]] = defaultdict(frozenset)
    for one, other in Block.objects.filter(blocker__in=user_ids, blocked__in=user_ids).values_list(
        "blocker", "blocked"
    ):
        apart[one] |= {other}
        apart[other] |= {one}
    return apart


def check_may_meet(user: User, other_ids: Collection[int]) -> None:
    """Refuse a user who would play with any of these across a block. They aren't told who blocks them."""
    across = Block.objects.filter(Q(blocker=user, blocked__in=other_ids) | Q(blocked=user, blocker__in=other_ids))
    found = list(across.select_related("blocked"))
    if own := next((block for block in found if block.blocker_id == user.pk), None):
        message = _("You have blocked %(name)s. To play with them, unblock them in your settings.")
        raise Refused("blocked", message % {"name": own.blocked.name}, 403)
    if found:
        raise Refused("blocked", _("One of these players isn't taking games with you."), 403)
