"""The record in words: the round that an act was about, the settings that it changed, the result that it gave."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from matches.tournaments.models import Act, Entrant, Kind, Round, Sitting, Tournament, round_title


@dataclass(frozen=True)
class Line:
    act: Act
    round: str
    settings: list[str]
    # Of a correction: each player, their place or None for a forfeit, and their card points.
    result: list[tuple[Entrant, int | None, int]]


def lines(acts: list[Act]) -> list[Line]:
    """For acts of one tournament."""
    finals = set(Round.objects.filter(tournament__acts__in=acts[:1], final=True).values_list("number", flat=True))
    corrected = [act.table_id for act in acts if "places" in act.details]
    at_table: dict[int | None, list[int]] = defaultdict(list)
    for table, entrant in Sitting.objects.filter(table__in=corrected).values_list("table", "entrant"):
        at_table[table].append(entrant)
    # An act whose table was taken back has noted who sat there.
    seated = [act.details.get("seated", at_table[act.table_id]) for act in acts]
    entrants = Entrant.objects.select_related("user", "partner__user").in_bulk({id for ids in seated for id in ids})
    return [
        Line(act, _round(act, finals), _settings(act), _result(act, [entrants.get(id) for id in ids]))
        for act, ids in zip(acts, seated, strict=True)
    ]


def _round(act: Act, finals: set[int]) -> str:
    if act.table:
        return str(act.table.round)
    number = act.details.get("round")
    return round_title(number, act.details.get("final", number in finals)) if number else ""


def _result(act: Act, entrants: list[Entrant | None]) -> list[tuple[Entrant, int | None, int]]:
    rows = zip(entrants, act.details.get("places", ()), act.details.get("cards", ()), strict=False)
    return sorted(((who, place, cards) for who, place, cards in rows if who), key=lambda row: (row[1] is None, row[1]))


def _settings(act: Act) -> list[str]:
    values = act.details.get("values", {})
    return [_setting(name, values.get(name)) for name in act.details.get("fields", ())] if act.kind == Kind.EDIT else []


def _setting(name: str, values: list[Any] | None) -> str:
    field: Any = Tournament._meta.get_field(name)
    unlabelled = {"rules": _("Rules"), "points": _("Points for each place"), "organisers": _("Other organisers")}
    label = unlabelled.get(name) or capfirst(field.verbose_name)
    if values is None:
        return str(label)
    words = {True: _("yes"), False: _("no")} if isinstance(values[0], bool) else {"": "–", **dict(field.choices or ())}
    old, new = (words.get(value, value) for value in values)
    return _("%(setting)s: %(old)s → %(new)s") % {"setting": label, "old": old, "new": new}
