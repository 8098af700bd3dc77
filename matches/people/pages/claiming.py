"""A member finds their name on the roster, and asks for its record."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from matches.accounts.models import User
from matches.accounts.pages.decorators import account_required
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.people.models import Person
from matches.people.pages import topics
from matches.people.services import claims, entries


@require_safe
@account_required
def find(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    follow(request, topics.CLAIMS)
    search = request.GET.get("q", "").strip()
    free = Person.objects.unclaimed().prefetch_related("user__entrants__tournament")
    context = {
        "search": search,
        "page": Paginator(entries.search(free, search).exclude(claims__user=request.user), 20).get_page(
            request.GET.get("page")
        ),
        "claims": request.user.claims.filter(person__in=free).select_related("person"),
        "mine": entries.former_guests(request.user).filter(person__stand_in=False),
    }
    return render(request, "people/find.html", context)


@require_POST
@account_required
def ask(request: HttpRequest, id: int) -> HttpResponse:
    assert isinstance(request.user, User)
    try:
        claims.ask(get_object_or_404(Person, pk=id), request.user)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("people:find")
