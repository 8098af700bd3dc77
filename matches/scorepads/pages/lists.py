from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.accounts.models import User
from matches.scorepads.services import listing

A_PAGE = 20


@require_safe
@never_cache
def own(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and (pads := listing.own(request.user)).exists()):
        return redirect("scorepads:new")
    page = Paginator(listing.with_players(pads), A_PAGE).get_page(request.GET.get("page"))
    return render(request, "scorepads/own.html", {"page": page})
