"""How the API knows its caller, by `Authorization: Token KEY` or a session, and how its schema says so."""

from copy import copy
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from drf_spectacular import authentication as schemes
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from matches.accounts.models import Token, User
from matches.accounts.services import tokens


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        """Remembered, since a members-only site asks at the door as well."""
        if "uno.token" not in request.META:
            request.META["uno.token"] = super().authenticate(request)
        found: tuple[User, Token] | None = request.META["uno.token"]
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = tokens.find(key)
        if token is None:
            raise AuthenticationFailed(_("This token is unknown or revoked, or its account is suspended."))
        return token.user, token


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        """Looks in the body only if it is a form that the route takes: the search would parse a file as JSON."""
        takes_forms = any(isinstance(parser, MultiPartParser) for parser in request.parsers or ())
        if takes_forms and request.content_type.startswith(MultiPartParser.media_type):
            super().enforce_csrf(request)
        else:
            headers_only: Any = copy(request._request)
            headers_only.POST = QueryDict()
            super().enforce_csrf(headers_only)


class SessionScheme(schemes.SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "matches.accounts.authentication.SessionAuthentication"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "`Token KEY`, with a key from `POST accounts/`, `POST tokens/` or the account page.",
        }
