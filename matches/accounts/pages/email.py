"""Setting a mail address, and verifying it."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from matches.accounts.models import User
from matches.accounts.pages.decorators import account_required
from matches.accounts.pages.forms import EmailForm
from matches.accounts.services import verification
from matches.common.errors import Refused


def offer_verification(request: HttpRequest, user: User) -> None:
    if not verification.is_wanted(user):
        return
    try:
        verification.send_link(user)
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.info(request, _("To verify %(address)s, open the link that we sent there.") % {"address": user.email})


@account_required
def change(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(user, request.POST or None, initial={"email": user.email})
    if form.is_confirmed():
        if "email" in form.changed_data:
            user.email, user.verified_email = form.cleaned_data["email"], ""
            user.save(update_fields=["email", "verified_email"])
        messages.success(request, _("Your email address is saved."))
        offer_verification(request, user)
        return redirect("accounts:settings")
    return render(request, "accounts/email.html", {"form": form})


@account_required
@require_POST
def send_link(request: HttpRequest) -> HttpResponse:
    offer_verification(request, cast(User, request.user))
    return redirect("accounts:settings")


@account_required
@require_GET
def verify(request: HttpRequest, key: str) -> HttpResponse:
    try:
        verification.verify(cast(User, request.user), key)
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("Your email address is verified."))
    return redirect("accounts:settings")
