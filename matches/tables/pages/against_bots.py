"""Play against bots: a short private match that waits for its one person."""

import secrets
from dataclasses import replace

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from matches.accounts.models import User
from matches.built_in_bots import BOT_NAMES, free_character
from matches.models import LIVE, Match
from matches.service import lobby
from matches.service.club_rules import default_rules
from matches.tables.pages.common import for_players, player_of, shows_refusals

# For a request that chooses nothing, which gets a whole match on the club's clock.
USUAL_BOTS = ["basic", "basic", "strong"]
# The engine needs a clock. This one is so long that it only ends a match which its player has walked away from.
UNTIMED_SECONDS = 24 * 3600
LEVELS = {
    "easy": _("Gentle, and sometimes forgets to call UNO."),
    "basic": _("Plays sensibly, and catches you if you forget."),
    "strong": _("Counts the cards, and plays to win."),
    "expert": _("Guesses your hand, and thinks ahead."),
}
# How many bots, and the size of a team.
COMPANY = {"one": (1, 1), "three": (3, 1), "partner": (3, 2)}


class BotsForm(forms.Form):
    level = forms.ChoiceField(choices=[(level, BOT_NAMES[level]) for level in LEVELS], initial="easy")
    company = forms.ChoiceField(
        label=_("Who plays"),
        choices={"one": _("One bot"), "three": _("Three bots"), "partner": pgettext_lazy("with bots", "Partners")},
        initial="three",
        help_text=_("With partners, you and a bot play against two more."),
    )
    rounds = forms.TypedChoiceField(
        label=pgettext_lazy("of a match", "Length"),
        choices=[(1, _("One round")), (3, _("Three rounds"))],
        coerce=int,
        initial=1,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@shows_refusals
def play(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, BotsForm(initial=request.session.get("against_bots")))
    if not request.POST.keys() & BotsForm.base_fields.keys():
        seats = len(USUAL_BOTS) + 1
        rules = default_rules()
        rules = rules if rules.makes_teams_of(seats) else replace(rules, team_size=1)
        return redirect(lobby.create(_host(request), seats, rules, bots=USUAL_BOTS, public=False, browser=True))
    form = BotsForm(request.POST)
    if not form.is_valid():
        return _page(request, form)
    chosen = form.cleaned_data
    count, team_size = COMPANY[chosen["company"]]
    rules = replace(default_rules(), rounds=chosen["rounds"], team_size=team_size, turn_seconds=UNTIMED_SECONDS)
    bots = [chosen["level"]] * count
    match = lobby.create(_host(request), count + 1, rules, bots=bots, public=False, untimed=True, browser=True)
    request.session["against_bots"] = chosen
    return redirect(match)


def _host(request: HttpRequest) -> User:
    """A visitor becomes a guest on the way, with no questions asked."""
    return player_of(request, gettext("Player %(number)d") % {"number": 1000 + secrets.randbelow(9000)})


@for_players
def _page(request: HttpRequest, form: BotsForm) -> HttpResponse:
    levels = [(level, BOT_NAMES[level], about, free_character(level, ())) for level, about in LEVELS.items()]
    unfinished = Match.objects.filter(host=request.user.pk or 0, untimed=True, ended_at=None, status__in=LIVE)
    context = {"form": form, "levels": levels, "unfinished": unfinished.order_by("created_at").last()}
    return render(request, "tables/against_bots.html", context)
