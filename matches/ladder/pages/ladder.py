"""The ladder page."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from matches.built_in_bots import BOT_NAMES
from matches.ladder import anchors
from matches.ladder.models import Season
from matches.ladder.pages.forms import LadderForm
from matches.ladder.services import standings
from matches.ladder.skill import PROVISIONAL_MATCHES
from matches.service import ladders
from matches.service.club_rules import default_ladder

# Ranking sorts every row of the table, so the rows are kept narrow.
_NAME = ("username", "display_name", "is_guest", "is_bot", "deleted_at")
SHOWN = ("mu", "sigma", "matches", *(f"user__{field}" for field in _NAME))


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    form, known = LadderForm(request.GET), ladders.every()
    if not form.is_valid() or not (chosen := known.get(form.cleaned_data["ladder"] or default_ladder().id)):
        raise Http404
    season = form.cleaned_data["season"]
    ratings, search = standings.listed(chosen, season), form.cleaned_data["q"]
    if "me" in request.GET and request.user.is_authenticated:
        if number := standings.page_of(request.user, ratings):
            return redirect(f"{request.path}?ladder={chosen.id}&season={season.pk if season else ''}&page={number}#me")
        messages.info(request, _("You are not on this ladder yet. One rated match puts you on it."))
    rows = standings.ranked(ratings, search).select_related("user").only(*SHOWN)
    paginator = Paginator(rows, standings.PAGE_SIZE)
    # Counting needs no ranks, which are the costly part.
    paginator.count = (ratings.filter(standings.named_like(search)) if search else ratings).count()
    context = {
        "page": paginator.get_page(request.GET.get("page")),
        "ladder": chosen,
        "ladders": [each for each in known.values() if each.for_bots == chosen.for_bots and not each.is_retired],
        "retired": [each for each in known.values() if each.for_bots == chosen.for_bots and each.is_retired],
        "twin": chosen.twin(not chosen.for_bots),
        "anchors": [(BOT_NAMES[level], rating) for level, rating in anchors.ratings(chosen.id).items()],
        "season": season,
        "seasons": Season.objects.all(),
        "search": search,
        "needed": PROVISIONAL_MATCHES,
    }
    return render(request, "ladder/ladder.html", context)
