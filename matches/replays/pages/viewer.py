"""The replay viewer, and playing on from one of its positions."""

import re

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from matches.built_in_bots import BOT_NAMES
from matches.chat.models import Message
from matches.common import links
from matches.live import topics
from matches.replays.services import branches, frames, recordings, sharing
from matches.replays.services.recordings import MatchRecording, Recording
from matches.tables.pages.common import for_players, player_of
from matches.tables.pages.forms import NicknameField

SPEEDS = ("0.5", "1", "2", "4", "8")
# A copied link ends with its seat, and a chat may run that into the sentence around it.
SENTENCE_MARKS = ".,!?)。，！？）"


def _position(request: HttpRequest, recording: Recording) -> int:
    """The nearest position that exists. A link that was passed on may have gained a full stop, or lost its number."""
    digits = re.match(r"\s*(\d+)", request.GET.get("at", ""))
    return int(max(1, min(recording.head, float(digits[1])))) if digits else 1


@require_safe
@never_cache
def viewer(request: HttpRequest, **key: str) -> HttpResponse:
    recording = recordings.find(request.user, request.GET.get("share", ""), **key)
    you = recording.viewer.seat
    if request.user.is_authenticated:
        topics.follow(request, topics.LOG_IN)
    usual = "all" if recording.over and you is None else None
    perspective = recording.viewer.looking_as(request.GET.get("seat", "").rstrip(SENTENCE_MARKS) or usual)
    deals = [seq for seq in recording.deals() if seq <= recording.head]
    first = next(recording.steps(1, 1))[1].state
    reach = sharing.reach(recording, request.user)
    own_path = reverse(
        f"replays:{recording.prefix}viewer", args=[recording.id], query={"share": reach.key} if reach.key else None
    )
    context = {
        "recording": recording,
        "reach": reach,
        "link": links.link(request, own_path),
        "has_chat": recording.over
        and isinstance(recording, MatchRecording)
        and Message.objects.filter(match=recording.id).exists(),
        "played": isinstance(recording, MatchRecording),
        "seats": [
            (seat, recording.label(seat)) for seat in range(len(recording.players)) if recording.over or seat == you
        ],
        "rounds": list(enumerate(deals, first.round)),
        "speeds": SPEEDS,
        "result_url": recording.url("match"),
        "setup": {
            "head": recording.head,
            "over": recording.over,
            "at": _position(request, recording),
            "seat": "spectator" if perspective is None else str(perspective),
            "you": you,
            "players": recording.players,
            "deals": deals,
            "pageSize": frames.PAGE,
            "framesUrl": recording.url("frames"),
            "branchUrl": recording.url("branch") if recording.over and isinstance(recording, MatchRecording) else None,
        },
    }
    return render(request, "replays/viewer.html", context)


class BranchForm(forms.Form):
    nickname = NicknameField()
    seat = forms.TypedChoiceField(label=_("Take the seat of"), coerce=int, widget=forms.RadioSelect)
    bot = forms.ChoiceField(label=_("The other seats are played by"), choices=BOT_NAMES, initial="strong")


@require_http_methods(["GET", "HEAD", "POST"])
@for_players
def branch(request: HttpRequest, match_id: str) -> HttpResponse:
    source = recordings.of_match(request.user, match_id, request.GET.get("share", ""))
    seq = _position(request, source)
    state = branches.position(source, seq)
    perspective = source.viewer.looking_as(request.GET.get("seat"))
    suggested = next(
        seat for seat in (perspective, source.viewer.seat, state.turn, *state.staying) if seat in state.staying
    )
    form = BranchForm(request.POST if request.method == "POST" else None, initial={"seat": suggested})
    seats = [(seat, source.label(seat)) for seat in state.staying]
    form.fields["seat"].choices = seats  # type: ignore[attr-defined]
    if request.user.is_authenticated:
        del form.fields["nickname"]
    if form.is_valid():
        asked = form.cleaned_data
        user = player_of(request, asked.get("nickname", ""))
        return redirect(branches.start(source, state, asked["seat"], user, asked["bot"], browser=True))
    back = source.url("viewer") + ("&" if source.share else "?") + f"at={seq}"
    context = {"form": form, "round": state.round, "seq": seq, "back": back, "private": not source.match.public}
    return render(request, "replays/branch.html", context)
