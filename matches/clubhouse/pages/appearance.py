"""How a member appears to the others."""

from typing import cast

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from matches.accounts.models import User
from matches.accounts.pages.decorators import account_required
from matches.accounts.services import appearance
from matches.clubhouse.pages.forms import AppearanceForm
from matches.clubhouse.services import presence


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    initial = {"display_name": user.display_name, "face": user.face, "hidden": user.appears_offline}
    form = AppearanceForm(request.POST if request.method == "POST" else None, initial=initial)
    form.fields["display_name"].widget.attrs["placeholder"] = user.username
    if form.is_valid():
        try:
            appearance.change(user, form.cleaned_data["display_name"], form.cleaned_data["face"])
        except ValidationError as error:
            form.add_error("display_name", error)
        else:
            presence.hide(user, form.cleaned_data["hidden"])
            messages.success(request, _("The settings are saved."))
            return redirect("accounts:settings")
    return render(request, "clubhouse/appearance.html", {"form": form})


@account_required
@require_POST
def hide(request: HttpRequest) -> HttpResponse:
    presence.hide(cast(User, request.user), request.POST.get("hidden") == "1")
    return redirect("/#online")
