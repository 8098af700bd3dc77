"""Company sign-in: going to a provider, coming back, and disconnecting."""

from typing import cast

from csp.decorators import csp_update
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from matches.accounts.models import User
from matches.accounts.pages.decorators import account_required
from matches.accounts.services import company, guests, oauth
from matches.accounts.services.lockout import address
from matches.common import limits
from matches.common.errors import Refused

# For a page with a provider's button. Browsers hold every redirect after a form to its `form-action`, and a provider
# may pass the visitor on to any host of its own.
_is_plain = any(each.url.startswith("http:") for each in company.providers().values())
_schemes = ["https:", "http:"] if _is_plain else ["https:"]
leads_to_providers = csp_update({"form-action": _schemes} if company.providers() else {})


def _provider(name: str) -> company.Provider:
    if name not in company.providers():
        raise Http404
    return company.providers()[name]


def _has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def _refuse(request: HttpRequest, refusal: Refused, destination: str = "") -> HttpResponse:
    messages.error(request, refusal.message)
    if _has_account(request):
        return redirect("accounts:settings")
    return redirect(reverse("accounts:login", query={"next": destination} if destination else None))


@require_POST
def start(request: HttpRequest, provider_id: str) -> HttpResponse:
    provider, destination = _provider(provider_id), request.GET.get("next", "")
    limits.spend("login", address(request))
    errand = {
        "next": destination if url_has_allowed_host_and_scheme(destination, request.get_host()) else "/",
        "invitation": request.GET.get("invitation", ""),
        "connect_to": request.user.pk if "connect" in request.POST and _has_account(request) else None,
    }
    try:
        return oauth.send_to(request, provider, errand)
    except Refused as refusal:
        return _refuse(request, refusal, destination)


@require_GET
@never_cache
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    provider, destination = _provider(provider_id), ""
    limits.spend("login", address(request))
    visitor = request.user if isinstance(request.user, User) else None
    try:
        identity, errand = oauth.hear_from(request, provider)
        destination = errand["next"]
        if visitor and errand["connect_to"] == visitor.pk:
            company.connect(visitor, identity)
            messages.success(request, _("Connected. You can now log in this way."))
            return redirect("accounts:settings")
        user = company.account_for(identity, visitor if visitor and visitor.is_guest else None, errand["invitation"])
    except Refused as refusal:
        return _refuse(request, refusal, destination)
    guests.sign_in(request, user)
    return HttpResponseRedirect(destination)


@account_required
@require_POST
def disconnect(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        company.disconnect(cast(User, request.user), _provider(provider_id))
    except Refused as refusal:
        return _refuse(request, refusal)
    messages.success(request, _("Disconnected."))
    return redirect("accounts:settings")
