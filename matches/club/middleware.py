"""Answers in the club's language and time zone."""

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import timezone, translation

from matches.club import copy


def language_of(request: HttpRequest) -> str:
    """The reader's choice in the menu, then the club's, then the browser's. A program's header is its choice."""
    has_chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) in dict(settings.LANGUAGES) or (
        _is_api(request) and "Accept-Language" in request.headers
    )
    return (not has_chosen and copy.last_read().language) or translation.get_language_from_request(request)


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


class ClubLocale(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        club = copy.current()
        # The API's times stay in UTC.
        timezone.activate(settings.TIME_ZONE if _is_api(request) else club.zone)
        request.LANGUAGE_CODE = language_of(request)
        translation.activate(request.LANGUAGE_CODE)
