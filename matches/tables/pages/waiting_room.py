"""The waiting room, and what its buttons do."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from matches.accounts.models import User
from matches.chat import services as chat
from matches.chat.models import LONGEST_MESSAGE, Message
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.models import Match, Status
from matches.service import access, arranging, arrivals, lobby
from matches.tables.pages import topics
from matches.tables.pages.common import player_of, shows_refusals
from matches.tables.pages.forms import JoinForm
from matches.tables.pages.table import table_page
from matches.tables.services.waiting import WaitingRoom


def _key(request: HttpRequest) -> str:
    return request.GET.get("invite", "")


def find(request: HttpRequest, match_id: str) -> Match:
    return access.viewer_of(request.user, match_id, request.GET.get("share", ""), _key(request)).match


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Refused("forbidden", _("You have no seat at this table."), 403)
    return request.user


def back_to_seats(match: Match) -> HttpResponse:
    return redirect(f"{match.get_absolute_url()}#seats")


def _room_page(request: HttpRequest, match: Match, form: JoinForm | None = None) -> HttpResponse:
    user = request.user
    follow(request, topics.WAITING_ROOM, match.id, user.pk)
    if form is None and (not isinstance(user, User) or user.is_guest):
        form = JoinForm(initial={"nickname": getattr(user, "display_name", "")})
    room = WaitingRoom.of(match, user, _key(request))
    context = {"match": match, "room": room, "join_form": form}
    if room.seat:
        follow(request, topics.ROOM_CHAT, match.id)
        context |= {"said": _said(match), "longest_message": LONGEST_MESSAGE}
    return render(request, "tables/room.html", context)


def _said(match: Match) -> list[Message]:
    return [message for message in chat.recent(match) if message.text]


def _missed(request: HttpRequest, match_id: str) -> HttpResponse:
    """Someone who knew of a private table is told why they can't see it. For anyone else it doesn't exist."""
    match = Match.objects.filter(id=match_id).first()
    if match and request.user.pk in match.removed:
        reason = _("The host has removed you from this table.")
    elif match and access.is_invited(request.user, match, _key(request)):
        reason = _("This private match has started without you. If you have a seat, log in as that player.")
    else:
        raise Http404
    return render(request, "tables/closed.html", {"reason": reason}, status=403)


@require_safe
@never_cache
def table(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        match = find(request, match_id)
    except Refused:
        return _missed(request, match_id)
    if match.head or (match.status == Status.OPEN and match.origin in arrivals.GIVEN_OUT):
        return table_page(request, match)
    if match.status != Status.OPEN:
        reason = _("This table has closed: its players left, or nobody used it for a long time.")
        return render(request, "tables/closed.html", {"reason": reason}, status=410)
    return _room_page(request, match)


@require_safe
@never_cache
def seats(request: HttpRequest, match_id: str) -> HttpResponse:
    """The waiting room's list of seats or, if more than that has changed, a reload."""
    try:
        room = WaitingRoom.of(find(request, match_id), request.user, _key(request))
    except Refused:
        return HttpResponseClientRefresh()
    if room.match.status != Status.OPEN or request.GET.get("role") != room.role:
        return HttpResponseClientRefresh()
    if room.seat:
        lobby.keep_open(room.match)
    return render(request, "tables/seats.html", {"match": room.match, "room": room})


@require_safe
@never_cache
def room_chat(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find(request, match_id)
    room = WaitingRoom.of(match, request.user, _key(request))
    return render(request, "tables/room_chat.html", {"room": room, "said": _said(match)})


@require_POST
@shows_refusals
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find(request, match_id)
    room = WaitingRoom.of(match, request.user, _key(request))
    if room.seat:
        return redirect(match)
    if not room.joinable and not room.removed:  # Checked first, so that no guest is made for nothing.
        raise Refused("not_now", _("There is no free seat at this table any more."))
    nickname = ""
    if not request.user.is_authenticated or "nickname" in request.POST:
        form = JoinForm(request.POST)
        if not form.is_valid():
            return _room_page(request, match, form)
        nickname = form.cleaned_data["nickname"]
    user = player_of(request, nickname)
    lobby.join(match, user, _key(request), browser=True, terms=request.POST.get("terms", ""))
    if nickname:
        lobby.rename_guest(user, nickname)
    return redirect(match)


@require_POST
@shows_refusals
def leave(request: HttpRequest, match_id: str) -> HttpResponse:
    lobby.leave(find(request, match_id), signed_in(request), may_resign=False)
    return redirect("tables:home")


@require_POST
@shows_refusals
def add_bot(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find(request, match_id)
    lobby.add_bot(match, signed_in(request), request.POST.get("bot", ""))
    return back_to_seats(match)


@require_POST
@shows_refusals
def remove(request: HttpRequest, match_id: str, seat_id: int) -> HttpResponse:
    """By the seat's id, since its number passes to a newcomer whom the host's page may not show yet."""
    match = find(request, match_id)
    for seat in match.seats.all():
        if seat.pk == seat_id:
            lobby.remove(match, signed_in(request), seat.number)
    return back_to_seats(match)


@require_POST
@shows_refusals
def start(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find(request, match_id)
    if "fill" in request.POST:
        arranging.fill_and_start(match, signed_in(request), request.POST["fill"])
    else:
        lobby.start(match, signed_in(request))
    return redirect(match)
