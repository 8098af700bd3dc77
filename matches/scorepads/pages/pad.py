"""A scorepad's page. Its script sends rounds to the API, and all else is a form."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from matches.common import server_time
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.scorepads.models import PadStatus, Reason
from matches.scorepads.pages import showing, topics
from matches.scorepads.services import agreeing, ladder_choice, log, roles, scoring, telling
from matches.scorepads.sheet import Sheet
from matches.service import access, ladders
from matches.tables import rule_card


@require_safe
@never_cache
def page(request: HttpRequest, pad_id: str) -> HttpResponse:
    if access.is_match_id(pad_id):
        follow(request, topics.PAD, pad_id)
    role = roles.find(request.user, pad_id, request.GET.get("share", ""))
    pad, rows = role.pad, log.rows(role.pad)
    sheet, title_of = log.replay(rows), getattr(roles.event_of(pad), "title_of", None)
    telling.note_seen(role.seats, role.seat)
    tiles = showing.tiles(role, sheet)
    may_change = role.may_write and not sheet.is_final(server_time.now())
    # As at a race's table, where the totals are brought along and nobody wins a game.
    one_round = rows[0].data["last_round"] == sheet.last_round == 1
    is_tied = len({sheet.teams[tile.seat.number] for tile in tiles if tile.place == 1}) > 1
    winners = [tile.name for tile in tiles if tile.place == 1]
    context = {
        "pad": pad,
        "title": title_of(pad) if title_of else pad.title,
        "role": role,
        "sheet": sheet,
        "status": PadStatus(sheet.status),
        "number": len(sheet.rounds) + 1,
        "tiles": tiles,
        "names": [tile.name for tile in tiles],
        "ranked": sorted(tiles, key=lambda tile: (tile.place or 0, tile.team)),
        "winners": showing.listed(winners) if is_tied else " & ".join(winners),
        "is_tied": is_tied,
        "one_round": one_round,
        "went_out": tiles[sheet.rounds[0]["winner"]].name if one_round and sheet.rounds else "",
        "dealer": tiles[sheet.dealer],
        # A team's first seat stands for it.
        "columns": tiles[: len(set(sheet.teams))],
        "rounds": showing.rounds(sheet),
        "happenings": showing.happenings(role, rows),
        "may_change": may_change,
        "script": showing.for_script(role, sheet) if role.may_write else None,
        "rule_lines": rule_card.lines(sheet.rules, real_cards=True),
        "card_points": showing.CARD_POINTS,
        "reason_length": Reason.LENGTH,
        # Only those who write hand out the key that lets outsiders follow.
        "link": reverse("scorepads:pad", args=[pad.pk], query={"share": pad.share_key}) if role.may_write else "",
        **_agreement(role, sheet),
    }
    return render(request, "scorepads/pad.html", context)


def _agreement(role: roles.Role, sheet: Sheet) -> dict[str, Any]:
    names, has_result = showing.names_of(role), sheet.ended and not sheet.voided_at
    is_own_word = role.actor == sheet.writer or role.seat in sheet.confirmed - sheet.disputing
    is_wanted = role.seat is not None and bool(telling.asked_of(sheet, role.seat))
    users = [seat.user for seat in role.seats]
    return {
        "ladder": ladders.named(sheet.ladder) if sheet.ladder else None,
        "why_unrated": ladder_choice.why_unrated(sheet.rules, users) if role.pad.rated and not sheet.ladder else [],
        "awaited": showing.listed([names[seat] for seat in sheet.yet_to_act]),
        "confirmers": showing.listed([names[seat] for seat in sheet.accounts if str(seat) != sheet.writer]),
        "confirmed_by": showing.listed([names[seat] for seat in sorted(sheet.confirmed)]),
        "disputed_by": showing.listed([names[seat] for seat in sorted(sheet.disputing)]),
        "may_join": role.may_agree and is_wanted and not sheet.ended,
        "may_confirm": role.may_agree
        and has_result
        and not is_own_word
        and (is_wanted or role.seat in sheet.disputing),
        "may_dispute": role.may_agree and has_result and not sheet.upheld and role.seat not in sheet.disputing,
    }


@require_POST
def act(request: HttpRequest, pad_id: str) -> HttpResponse:
    role = roles.find(request.user, pad_id)
    sent, reason = request.POST.get("seen", ""), request.POST.get("reason", "")
    seen = int(sent) if sent.isdecimal() and len(sent) < 10 else 0
    acts: dict[str, Callable[[roles.Role], Sheet]] = {
        **scoring.STOPS,
        "undo": lambda role: scoring.undo(role, seen),
        "join": agreeing.join,
        "confirm": lambda role: agreeing.confirm(role, seen),
        "dispute": lambda role: agreeing.dispute(role, reason),
        "uphold": lambda role: agreeing.decide(role, reason, stands=True, seen=seen),
        "void": lambda role: agreeing.decide(role, reason, stands=False, seen=seen),
    }
    try:
        if not (chosen := acts.get(request.POST.get("act", ""))):
            raise Refused("invalid", _("There is no such command."), 400)
        chosen(role)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(role.pad)
