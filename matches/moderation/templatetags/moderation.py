"""`{% load moderation %}`: moderation's pieces of other apps' pages."""

from typing import Any

from django import template

from matches.accounts.models import User
from matches.chat import mutes
from matches.live.topics import follow
from matches.moderation.pages.topics import REPORTS
from matches.moderation.services import blocking, reports
from matches.people.pages.topics import CLAIMS
from matches.people.services import claims
from matches.scorepads.pages.topics import DISPUTES
from matches.scorepads.services import agreeing

register = template.Library()


@register.inclusion_tag("moderation/player_buttons.html", takes_context=True)
def player_buttons(context: template.Context, player: User) -> dict[str, Any]:
    """Report, block or unblock and, for staff, moderate."""
    request = context["request"]
    if not request.user.is_authenticated or request.user == player:
        return {}
    is_blocked = blocking.blocked_by(request.user).filter(pk=player.pk).exists()
    return {"request": request, "player": player, "is_blocked": is_blocked}


@register.inclusion_tag("moderation/mute_notice.html")
def mute_notice(user: User) -> dict[str, Any]:
    return {"mute": mutes.in_force().filter(user=user).first()}


@register.inclusion_tag("moderation/for_staff.html", takes_context=True)
def waiting_for_staff(context: template.Context) -> dict[str, Any]:
    """Or nobody would look until a member complained again."""
    request = context["request"]
    follow(request, REPORTS)
    follow(request, CLAIMS)
    follow(request, DISPUTES)
    undecided = reports.seen_by(request.user).filter(closed_at=None)
    counts = {"reports": undecided.count(), "claims": claims.waiting().count(), "disputes": agreeing.disputed().count()}
    return {"request": request, **counts}
