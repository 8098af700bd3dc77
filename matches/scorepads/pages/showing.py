"""What the scorepad's page shows of a sheet."""

from dataclasses import dataclass
from datetime import datetime
from string import ascii_uppercase
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine import scoring
from engine.cards import CARDS
from matches.common import server_time
from matches.scorepads import adding
from matches.scorepads.models import PadEntry, PadSeat
from matches.scorepads.services.roles import Role
from matches.scorepads.sheet import Round, Sheet
from matches.service.namesakes import told_apart

CARD_POINTS = {card: scoring.hand_points([card]) for card in sorted(CARDS)}


@dataclass(frozen=True)
class Tile:
    seat: PadSeat
    name: str
    team: str
    total: int
    gained: int
    place: int | None
    leads: bool
    deals: bool
    is_out: bool
    # How far the total has come towards ending the game, from 0 to 100.
    progress: int


@dataclass(frozen=True)
class Happening:
    at: datetime
    text: str
    reason: str


def listed(names: list[str]) -> str:
    return pgettext("between the items of a list", ", ").join(names)


def names_of(role: Role) -> list[str]:
    return told_apart([seat.name for seat in role.seats])


def tiles(role: Role, sheet: Sheet) -> list[Tile]:
    last, playing = sheet.rounds[-1] if sheet.rounds else None, adding.staying(sheet, sheet.rounds)
    return [
        Tile(
            seat,
            name,
            team=ascii_uppercase[sheet.teams[number]] if sheet.rules.team_size > 1 else "",
            total=sheet.totals[number],
            gained=last["points"][number] if last else 0,
            place=sheet.places[number] if sheet.places else None,
            leads=last is not None and last["places"][number] == 1 < max(last["places"]),
            deals=sheet.status == "running" and number == sheet.dealer,
            is_out=number not in playing,
            progress=min(100, 100 * abs(sheet.totals[number]) // sheet.rules.target),
        )
        for number, (seat, name) in enumerate(zip(role.seats, names_of(role), strict=True))
    ]


def rounds(sheet: Sheet) -> list[dict[str, Any]]:
    teams = sheet.teams

    def cell(round: Round, team: int) -> dict[str, Any]:
        held = sum(value for seat, value in enumerate(round["values"]) if teams[seat] == team)
        won = team == teams[round["winner"]]
        return {"points": round["points"][team], "total": round["totals"][team], "held": held, "won": won}

    return [
        {"number": each["number"], "cells": [cell(each, team) for team in sorted(set(teams))]} for each in sheet.rounds
    ]


def for_script(role: Role, sheet: Sheet) -> dict[str, Any]:
    """A script knows no rules, so `asks` says for each round, the next included, whose hands each winner needs."""
    asks = []
    for played in range(len(sheet.rounds) + 1):
        playing = adding.staying(sheet, sheet.rounds[:played])
        asks.append({winner: adding.counted_hands(sheet, playing, winner) for winner in playing})
    return {
        "seq": sheet.seq,
        "names": names_of(role),
        "running": sheet.status == "running",
        "rounds": [{"winner": each["winner"], "hands": each["hands"]} for each in sheet.rounds],
        "asks": asks,
    }


def happenings(role: Role, rows: list[PadEntry]) -> list[Happening]:
    """All but the rounds themselves, newest first. Reasons are for its players and for staff."""
    names = names_of(role)
    may_read = role.may_write or role.may_decide
    reasons = dict(role.pad.reasons.values_list("seq", "text")) if may_read else {}
    others = {"scorer": _("The scorer"), "organiser": _("The organiser"), "event": _("The organiser")}
    wording = {
        "correct": _("%(name)s corrected round %(number)d."),
        "undo": _("%(name)s undid round %(number)d."),
        "last_round": _("%(name)s made round %(number)d the last."),
        "play_on": _("%(name)s let the game go on."),
        "abandon": _("%(name)s abandoned the game."),
        "join": _("%(name)s joined the sheet."),
        "confirm": _("%(name)s confirmed the score."),
        "dispute": _("%(name)s disputed the score."),
        "uphold": _("Staff decided that the score stands."),
        "void": _("The score was made void."),
        "close": _("%(name)s closed the sheet."),
        "reopen": _("%(name)s opened the sheet again."),
    }
    found = []
    for row in reversed(rows):
        number = row.data["rounds"][0]["number"] if row.type == "correct" else row.data.get("round")
        if text := wording.get("play_on" if row.type == "last_round" and not number else row.type):
            name = names[int(row.actor)] if row.actor.isdigit() else others.get(row.actor)
            told = text % {"name": name, "number": number}
            found.append(Happening(server_time.as_datetime(row.at), told, reasons.get(row.seq, "")))
    return found
