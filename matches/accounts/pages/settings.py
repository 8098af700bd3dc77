"""What a user can do to their own account."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.accounts.models import User
from matches.accounts.pages.company import leads_to_providers
from matches.accounts.pages.decorators import account_required
from matches.accounts.pages.forms import TokenForm
from matches.accounts.services import company, security
from matches.common.errors import Refused

NEW_TOKEN = "new_token"


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


@login_required
@require_safe
@leads_to_providers
def overview(request: HttpRequest) -> HttpResponse:
    context = {"mail": security.mail_is_configured(), "tokens": _user(request).tokens.count()}
    ways_in = {
        "has_password": security.has_password(_user(request)),
        "providers": company.providers().values(),
        "connected": company.connected(_user(request)),
    }
    return render(request, "accounts/settings.html", context | ways_in)


@account_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    """A new key travels to the next page in a cookie, so that it is stored nowhere and a reload makes no other."""
    user, form = _user(request), TokenForm(request.POST or None)
    if form.is_valid():
        try:
            key = security.grant_token(user, form.cleaned_data["name"])
        except Refused as refusal:
            form.add_error(None, refusal.message)
        else:
            made = redirect("accounts:tokens")
            secure = request.is_secure()
            made.set_signed_cookie(NEW_TOKEN, key, str(user.pk), max_age=60, httponly=True, secure=secure)
            return made
    key = request.get_signed_cookie(NEW_TOKEN, "", str(user.pk), max_age=60) or ""
    page = render(request, "accounts/tokens.html", {"form": form, "key": key, "tokens": user.tokens.order_by("-pk")})
    if key:
        page.delete_cookie(NEW_TOKEN)
    return page


@account_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    security.revoke(get_object_or_404(_user(request).tokens, pk=pk))
    messages.success(request, _("The token is revoked."))
    return redirect("accounts:tokens")


@account_required
@require_POST
def become_bot(request: HttpRequest) -> HttpResponse:
    User.objects.filter(pk=_user(request).pk).update(is_bot=True)
    messages.success(request, _("This account is now marked as a bot."))
    return redirect("accounts:settings")
