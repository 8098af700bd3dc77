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
from matches.accounts.pages.decorators import account_required
from matches.accounts.pages.forms import TokenForm
from matches.accounts.services import security
from matches.common.errors import Refused


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


@login_required
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    context = {"mail": security.mail_is_configured(), "tokens": _user(request).tokens.count()}
    return render(request, "accounts/settings.html", context)


@account_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, key = _user(request), TokenForm(request.POST or None), ""
    if form.is_valid():
        try:
            key, form = security.grant_token(user, form.cleaned_data["name"]), TokenForm()
        except Refused as refusal:
            form.add_error(None, refusal.message)
    return render(request, "accounts/tokens.html", {"form": form, "key": key, "tokens": user.tokens.order_by("-pk")})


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
