from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from matches.accounts.models import User
from matches.accounts.services import guests
from matches.common.errors import Refused
from matches.service import access

View = Callable[..., HttpResponse]


def player_of(request: HttpRequest, nickname: str) -> User:
    """Whoever is signed in, or else a new guest of that name."""
    return request.user if isinstance(request.user, User) else guests.sign_in_as_guest(request, nickname)


# Where guests are off, this sends whoever has no account to log in.
for_players = user_passes_test(access.may_play)


def shows_refusals(view: View) -> View:
    """Answers a refusal with its reason, on the table's page if the address names one, else on the home page."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refused as refusal:
            if refusal.status != 404:  # The table's page explains that one better.
                messages.error(request, refusal.message)
            if "match_id" not in arguments:
                return redirect("tables:home")
            return redirect(reverse("tables:table", args=[arguments["match_id"]], query=request.GET))

    return answer
