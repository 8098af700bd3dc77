"""A guest's own name. A member changes theirs under Name and face."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.accounts.models import User
from matches.service import lobby
from matches.tables.pages.forms import JoinForm


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def change(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not (isinstance(user, User) and user.is_guest):
        return redirect("clubhouse:appearance")
    back = request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = "/"
    form = JoinForm(request.POST if request.method == "POST" else None, initial={"nickname": user.display_name})
    if form.is_valid():
        lobby.rename_guest(user, form.cleaned_data["nickname"])
        return redirect(back)
    return render(request, "tables/nickname.html", {"form": form, "back": back})
