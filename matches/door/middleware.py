from collections.abc import Callable
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django_htmx.http import HttpResponseClientRefresh
from rest_framework.exceptions import AuthenticationFailed

from matches.accounts.authentication import TokenAuthentication
from matches.common import errors
from matches.door.routes import OPEN_IF, OPEN_TO_ALL
from matches.service import access

View = Callable[[HttpRequest], HttpResponseBase]


def door(get_response: View) -> View:
    def answer(request: HttpRequest) -> HttpResponseBase:
        if settings.UNO_ACCESS == "public":
            return get_response(request)
        try:
            route = resolve(request.path_info)
        except Resolver404:
            return get_response(request)
        if route.view_name in OPEN_TO_ALL:
            return get_response(request)
        user, grounds = _caller(request), OPEN_IF.get(route.view_name)
        if not (access.may_see_club(user) or (grounds and grounds(request, user, route.kwargs))):
            response = _turn_away(request, user)
            add_never_cache_headers(response)
            return response
        response = get_response(request)
        patch_cache_control(response, private=True)  # No proxy may pass it on to an outsider.
        return response

    return answer


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _caller(request: HttpRequest) -> access.Visitor:
    """As the view will know them: only the API takes a token, which then counts for more than a cookie."""
    try:
        found = TokenAuthentication().authenticate(cast(Any, request)) if _is_api(request) else None
    except AuthenticationFailed:
        return AnonymousUser()
    return found[0] if found else request.user


def _turn_away(request: HttpRequest, user: access.Visitor) -> HttpResponseBase:
    if _is_api(request) and "text/html" not in request.headers.get("Accept", ""):
        refusal = errors.members_only(user.is_authenticated)
        return JsonResponse(refusal.as_json(), status=refusal.status, headers={"WWW-Authenticate": "Token"})
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
