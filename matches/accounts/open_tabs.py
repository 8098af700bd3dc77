"""Lets a browser's open tabs learn that it has logged out, or changed account. `site.js` does the rest.

Each page names the account that it was made for, and a cookie that scripts can read names the present one.
"""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from matches.common import doorbell

COOKIE = "account"

View = Callable[[HttpRequest], HttpResponseBase]


def mark_of(request: HttpRequest) -> str:
    """It opens nothing. It is signed so that nobody can have another's sockets checked over and over."""
    return Signer(salt=__name__).sign(str(request.user.pk)) if request.user.is_authenticated else ""


def middleware(get_response: View) -> View:
    def answer(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html") and "X-Live-Part" not in request.headers
        if not (is_page and request.session.accessed):
            return response
        before, now = request.COOKIES.get(COOKIE, ""), mark_of(request)
        if now != before:
            age = settings.SESSION_COOKIE_AGE if now else 0
            response.set_cookie(COOKIE, now, max_age=age, secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")
            with suppress(BadSignature):
                doorbell.recheck(int(Signer(salt=__name__).unsign(before)))
        return response

    return answer
