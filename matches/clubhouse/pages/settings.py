"""The page where staff make the club their own."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.club import copy
from matches.clubhouse.pages.forms import ClubForm
from matches.clubhouse.services import settings
from matches.service import access
from matches.tables.rules_form import RulesForm


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit(request: HttpRequest) -> HttpResponse:
    if not access.may_run_club(request.user):
        raise PermissionDenied(_("Only staff can change the club's settings."))
    club, data = copy.renew(), request.POST or None
    form, rules_form = ClubForm(club, data, request.FILES or None), RulesForm(data, user=request.user, prefix="rules")
    if form.is_valid() and rules_form.is_valid():
        settings.save(**form.chosen(), rules=rules_form.rules().as_json())
        messages.success(request, _("The settings are saved."))
        return redirect("clubhouse:settings")
    return render(request, "club/settings.html", {"form": form, "rules_form": rules_form, "club": club})


@require_safe
def logo(request: HttpRequest) -> HttpResponse:
    if not (picture := settings.logo()):
        return redirect(static("site/logo.svg"))
    response = HttpResponse(picture, content_type="image/png")
    if "v" in request.GET:
        patch_cache_control(response, public=True, max_age=365 * 24 * 3600, immutable=True)
    return response
