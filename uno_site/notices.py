"""Answers that need no database and no session: JSON for the API, a plain page for people."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.views import defaults

from matches.club.middleware import language_of
from matches.common import errors

RETRY_SECONDS = 3
# SQLSTATE classes: connection lost, out of resources, shutting down.
OUTAGES = ("08", "53", "57")


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def notice(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"code": code, "message": message}, status=status)
    context = {
        "status": str(status),
        "heading": _("Back in a moment") if status == 503 else _("That didn't go through"),
        "message": message,
        "retry": status == 503 and request.method == "GET",
    }
    return HttpResponse(render_to_string("notice.html", context), status=status)


def is_outage(error: BaseException | None) -> bool:
    state = getattr(error and error.__cause__, "sqlstate", None)
    return isinstance(error, OperationalError | InterfaceError) and (not state or state.startswith(OUTAGES))


def server_error(request: HttpRequest) -> HttpResponse:
    with translation.override(language_of(request)):
        if is_outage(sys.exception()):
            away = _("The site can't reach its database just now. Your matches are safe. Try again in a moment.")
            response = notice(request, 503, "unavailable", errors.full_disk() or away)
            response["Retry-After"] = RETRY_SECONDS
            return response
        if is_api(request):
            return notice(request, 500, "server_error", _("Something went wrong on the server."))
        return defaults.server_error(request)
