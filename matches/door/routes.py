"""What outsiders may reach, and on what grounds. Every route that isn't named here is closed to them."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from matches.accounts.urls import callbacks
from matches.common.errors import Refused
from matches.models import Match, Seat
from matches.scorepads.services import roles
from matches.service import access
from matches.service.access import Visitor
from matches.tournaments.models import Entrant

# Given the request, whoever made it, and the route's arguments.
Grounds = Callable[[HttpRequest, Visitor, dict[str, Any]], bool]


def is_guest(request: HttpRequest, user: Visitor, route: dict[str, Any]) -> bool:
    return user.is_authenticated


def has_seat_or_key(request: HttpRequest, user: Visitor, route: dict[str, Any]) -> bool:
    match_id, invite = route["match_id"], request.GET.get("invite", "")
    if not access.is_match_id(match_id):
        return False
    if user.is_authenticated and Seat.objects.filter(match=match_id, user=user.pk).exists():
        return True
    try:
        access.viewer_of(user, match_id, request.GET.get("share", ""), invite)
    except Refused:
        # The table's page tells those who came too late, or were removed, what happened.
        match = Match.objects.filter(id=match_id).first()
        if match is None or request.path != match.get_absolute_url():
            return False
        return user.pk in match.removed or access.is_invited(user, match, invite)
    return True


def is_entrant(request: HttpRequest, user: Visitor, route: dict[str, Any]) -> bool:
    return user.is_authenticated and Entrant.objects.filter(tournament=route["id"], user=user.pk).exists()


def is_at_scorepad(request: HttpRequest, user: Visitor, route: dict[str, Any]) -> bool:
    try:
        roles.find(user, route["pad_id"], request.GET.get("share", ""))
    except Refused:
        return False
    return True


def _named(app: str, names: str) -> list[str]:
    return [f"{app}:{name}" for name in names.split()]


# Getting in, and links that carry their own key.
OPEN_TO_ALL = {
    "set_language",
    "script_catalogue",
    "clubhouse:logo",  # The log-in page shows it.
    *_named("clubhouse", "manifest icon"),  # A phone fetches these with no cookie.
    *_named("accounts", "login logout signup reset reset_confirm company api_accounts api_tokens"),
    *(each.name for each in callbacks),
    "replays:verifier",  # It holds nothing of the club's, and goes with a shared match.
    "admin:login",
    *_named("lessons", "index lesson moves"),  # They show nothing of the club, and invited guests need them.
    "notifications:unsubscribe",
    "tournaments:private_link",
}

_OWN_ACCOUNT = [
    *_named("accounts", "settings api_me api_current_token"),
    *_named("privacy", "download delete"),
    "tables:nickname",
    "matches:join",  # Its key is in its body, and it checks that itself.
]
_ONE_MATCH = [
    *_named("tables", "table seats chat join leave add_bot remove start rematch set_public rules change_seat shuffle"),
    *_named("matches", "state leave table seat shuffle start entropy commands events rounds"),
    *_named("replays", "match viewer export_page transcript_page export transcript frames advice review"),
    *_named("analysis", "api again again_move"),
    "chat:messages",
    "clubhouse:asked",
    "moderation:report_at_table",
    *_named("ladder", "rated_yet outcome"),
    "tournaments:strip",
]
_ONE_TOURNAMENT = [
    *_named("tournaments", "tournament standings download calendar entrant tables round bracket projector"),
    *_named("tournaments", "partner scorepad"),
    *_named("tournaments", "me register check_in withdraw api_tournament api_rounds api_round api_standings"),
]
_ONE_SCOREPAD = _named("scorepads", "pad act api_pad api_rounds api_corrections api_orders")
OPEN_IF: dict[str, Grounds] = {
    **dict.fromkeys(_ONE_SCOREPAD, is_at_scorepad),
    **dict.fromkeys(_OWN_ACCOUNT, is_guest),
    **dict.fromkeys(_ONE_MATCH, has_seat_or_key),
    **dict.fromkeys(_ONE_TOURNAMENT, is_entrant),
}
