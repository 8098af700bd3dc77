from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches import club
from matches.live.topics import follow
from matches.models import Match
from matches.service import access
from matches.tables.pages import topics
from matches.tables.services.listing import lists_for


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if _is_first_admin(request):
        request.session["was_led_to_club"] = True
        return redirect("clubhouse:settings")
    follow(request, topics.PUBLIC_TABLES)
    if request.user.is_authenticated:
        follow(request, topics.OWN_MATCHES, request.user.pk)
    page = "clubhouse/home.html" if access.may_meet_members(request.user) else "tables/home.html"
    return render(request, page, {"lists": lists_for(request.user)})


def _is_first_admin(request: HttpRequest) -> bool:
    """On a site where nothing has been set or played. They are led to the club's settings once."""
    if club.current().saved_at or not access.may_run_club(request.user):
        return False
    return "was_led_to_club" not in request.session and not Match.objects.exists()


@require_safe
@never_cache
def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "tables/lists.html", {"lists": lists_for(request.user)})
