"""The talk with a provider, which django-allauth does. It stops where the provider has said who this is."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.base import AuthError
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from matches.accounts.services import company
from matches.accounts.services.company import Identity, Provider
from matches.common.errors import Refused

logger = logging.getLogger(__name__)

# Loaded at the first sign-in, with their cryptography, rather than by every process as it starts.
PROVIDER_CLASSES = {
    "oidc": "openid_connect.provider.OpenIDConnectProvider",
    "feishu": "feishu.provider.FeishuProvider",
    "dingtalk": "dingtalk.provider.DingTalkProvider",
    "wechat": "weixin.provider.WeixinProvider",
}


class _Vouched(Exception):
    """Carries allauth's `SocialLogin` out of its view, before it would sign anybody up or in."""


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_provider(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        return _allauth_provider(request, company.providers()[{"weixin": "wechat"}.get(provider, provider)])

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> None:
        sociallogin.profile = data

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        raise _Vouched(sociallogin)

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: str, exception: Exception | None, extra_context: Any
    ) -> None:
        # allauth sees a cancellation only if the provider sends the state back with it.
        if error == AuthError.CANCELLED or request.GET.get("error") == "access_denied":
            raise Refused("cancelled", _("You cancelled the sign-in."), 400)
        if exception or "error" in request.GET:
            raise _failed(exception or request.GET["error"][:100])
        raise Refused("not_now", _("That sign-in didn't finish. Try again."), 400)


def _allauth_provider(request: HttpRequest, provider: Provider) -> Any:
    kind = import_string(f"allauth.socialaccount.providers.{PROVIDER_CLASSES[provider.name]}")
    # The name is never the issuer that links are stored under, so allauth finds no link to copy a profile into.
    app = SocialApp(provider=kind.id, provider_id=provider.name, client_id=provider.client_id, secret=provider.secret)
    app.settings = {
        "server_url": provider.url,
        "oauth_pkce_enabled": provider.name == "oidc",
        "verified_email": provider.trusts_email,
    }
    return kind(request, app=app)


def _failed(cause: object) -> Refused:
    # A failed request's own text has its address, and WeChat's addresses hold a token.
    logger.warning("A company sign-in failed: %s", type(cause).__name__ if isinstance(cause, OSError) else cause)
    message = _("The sign-in provider can't be reached, or refused this site. Try again, or tell this site's admin.")
    return Refused("unavailable", message, 503)


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except (OSError, KeyError) as error:  # No answer, or one that lacks a field.
        raise _failed(error) from None


def send_to(request: HttpRequest, provider: Provider, errand: dict[str, Any]) -> HttpResponse:
    """`errand` waits in the session, and `hear_from` gives it back."""
    with _talking():
        response: HttpResponse = _allauth_provider(request, provider).redirect(request, "login", data=errand)
    return response


def hear_from(request: HttpRequest, provider: Provider) -> tuple[Identity, dict[str, Any]]:
    view = import_string("allauth.socialaccount.providers.oauth2.views.OAuth2CallbackView")
    try:
        with _talking():
            view.adapter_view(_allauth_provider(request, provider).get_oauth2_adapter(request))(request)
    except _Vouched as vouched:
        login = vouched.args[0]
    username, name, email = (str(login.profile.get(field) or "") for field in ("username", "name", "email"))
    verified = any(each.verified and each.email == email for each in login.email_addresses)
    return Identity(provider, login.account.uid, username, name, email.lower(), verified), login.state["data"]
