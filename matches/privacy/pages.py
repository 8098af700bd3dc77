from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.accounts.models import User
from matches.accounts.pages.forms import ConfirmForm
from matches.common import limits
from matches.privacy import services


@login_required
@never_cache
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    limits.spend("download", str(request.user.pk))
    response = JsonResponse(
        services.download(cast(User, request.user)), json_dumps_params={"ensure_ascii": False, "indent": 1}
    )
    response["Content-Disposition"] = 'attachment; filename="uno-account.json"'
    return response


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = ConfirmForm(cast(User, request.user), request.POST if request.method == "POST" else None)
    if form.is_confirmed():
        services.delete_account(User.objects.get(pk=form.user.pk))
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("/")
    return render(request, "privacy/delete.html", {"form": form})
