"""How django-axes counts failed log-ins here, and what it answers."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from matches.accounts import names


def address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Folded, so that trying a name in another case does not start the count again."""
    username = str((credentials or request.POST).get("username") or "")
    return names.fold(username) if names.storable(username) else ""


def locked_out(request: HttpRequest, response: HttpResponse | None, credentials: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    message = _("Too many wrong passwords for this account. Try again in %(minutes)d minutes.")
    answer = {"code": "locked_out", "message": message % {"minutes": seconds // 60}}
    is_api = request.path.startswith("/api/")
    response = JsonResponse(answer) if is_api else render(request, "accounts/locked_out.html", answer)
    response.status_code = 429
    response["Retry-After"] = seconds
    return response
