"""A match in plain text, with every hand open."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from engine.cards import is_wild
from engine.rules import Rules
from matches.replays.services.recordings import Recording
from matches.tables.rule_card import rules_name

ENDINGS = {
    "target": gettext_lazy("The target score was reached."),
    "last_seat": gettext_lazy("Everyone else has left."),
    "blocked": gettext_lazy("Three rounds in a row were blocked."),
    "length": gettext_lazy("The match reached its greatest length."),
    "bell": gettext_lazy("Time was called."),
    "organiser": gettext_lazy("The organiser ended the match."),
    "abandoned": gettext_lazy("The match is abandoned, with no result."),
}
_INDENT = " " * 17


def lines(recording: Recording) -> Iterator[str]:
    # A name from an uploaded file must not be able to start a line of its own.
    names = [re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", player["name"]) for player in recording.players]
    words, rows = _Words(names), list(recording.rows())
    rules = Rules(**recording.started["rules"])
    began = datetime.fromtimestamp(rows[0].at / 1000, UTC)
    yield _("UNO match %(id)s, %(time)s UTC") % {"id": recording.id, "time": f"{began:%Y-%m-%d %H:%M}"}
    yield _("Players: %(names)s") % {"names": words.listed(names)}
    options = " ".join(f"{name}={str(value).lower()}" for name, value in rules.as_json().items())
    yield _("Rules: %(name)s (%(options)s)") % {"name": rules_name(rules), "options": options}
    yield _("Hash of the secret: %(hash)s") % {"hash": recording.started["commitment"]}
    yield _("Secret: %(secret)s") % {"secret": recording.secret}
    for row in rows:
        lead = f"{row.seq:>5} {timedelta(seconds=(row.at - rows[0].at) // 1000)!s:>9}  "
        for event in row.events:
            if event["type"] in ("round_dealt", "position_set"):
                yield ""
            for sentence in words.of(event):
                yield lead + sentence
                lead = _INDENT


class _Words:
    """Looks every phrase up once: a long match has tens of thousands of lines."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.comma = pgettext("between the items of a list", ", ")
        self.colours = {
            "R": pgettext("colour in a sentence", "red"),
            "Y": pgettext("colour in a sentence", "yellow"),
            "G": pgettext("colour in a sentence", "green"),
            "B": pgettext("colour in a sentence", "blue"),
        }
        self.faces = {"S": pgettext("card", "Skip"), "R": pgettext("card", "Reverse"), "D": "+2"}
        self.wilds = {"WW": pgettext("card", "Wild"), "WD": pgettext("card", "Wild +4")}
        self.coloured = pgettext("card in a transcript", "%(colour)s %(face)s")
        self.sentences = _sentences()

    def listed(self, items: Iterable[str]) -> str:
        return self.comma.join(items)

    def card(self, card: str) -> str:
        face = self.faces.get(card[1], card[1])
        return self.wilds.get(card) or self.coloured % {"colour": self.colours[card[0]], "face": face}

    def cards(self, cards: Iterable[str]) -> str:
        return self.listed(map(self.card, cards)) or self.sentences["nothing"]

    def of(self, event: Mapping[str, Any]) -> Iterator[str]:
        event = {**event, **event.get("position", {})}
        values = self._values(event)
        for key in _keys(event):
            if key in self.sentences:
                yield self.sentences[key] % values
        for seat, hand in enumerate(event.get("hands", ())):
            if hand:
                yield "  " + self.sentences["holds"] % {"name": self.names[seat], "cards": self.cards(hand)}
        if event["type"] == "position_set":
            yield self.sentences["top"] % {"cards": self.card(event["top"])}
        elif event["type"] == "round_ended":
            for name, points, total in zip(self.names, event["points"], event["totals"], strict=True):
                yield "  " + self.sentences["score"] % {"name": name, "points": f"{points:+}", "total": total}
        elif event["type"] == "match_ended":
            yield str(ENDINGS[event["reason"]])
            for place, name, total in sorted(zip(event["places"], self.names, event["totals"], strict=True)):
                yield f"  {place}. {name} ({total})"

    def _values(self, event: Mapping[str, Any]) -> dict[str, Any]:
        values = dict(event)
        for field, name in (("dealer", "name"), ("winner", "name"), ("seat", "name"), ("target", "target")):
            if event.get(field) is not None:
                values[name] = self.names[event[field]]
        if "card" in event:
            values["cards"] = self.card(event["card"]) + (f" ×{event['count']}" if event.get("count", 1) > 1 else "")
        else:
            values["cards"] = self.cards(event.get("cards", event.get("hand", ())))
        values["colour"] = self.colours.get(event.get("colour", ""))
        values["skipped"] = self.listed(self.names[seat] for seat in event.get("skipped", ()))
        return values


def _keys(event: Mapping[str, Any]) -> list[str]:
    kind = event["type"]
    if kind == "played":
        also = {"colour_chosen": is_wild(event["card"]), **{key: event[key] for key in ("bluff", "skipped", "debt")}}
        return ["jumped" if event["jump"] else kind, *(key for key, applies in also.items() if applies)]
    if kind in ("penalised", "left", "clock_set", "paused"):
        return [f"{kind}:{event.get('reason') or event['by']}"]
    deciding = {"challenged": "bluff", "accused": "owed", "returned": "was_away"}
    if kind in deciding:
        return [kind if event[deciding[kind]] else f"{kind}:no"]
    if kind in ("hands_moved", "round_ended") and event.get("target", event.get("winner")) is None:
        return [f"{kind}:no"]
    return [kind]


def _sentences() -> dict[str, str]:
    return {
        "nothing": pgettext("cards drawn", "nothing"),
        "holds": _("%(name)s holds %(cards)s."),
        "score": _("%(name)s: %(points)s, for a total of %(total)s."),
        "top": _("The top card is %(cards)s."),
        "position_set": _("Play begins from a given position."),
        "round_dealt": _("Round %(round)s: %(name)s deals."),
        "starter_returned": _("A Wild Draw Four can't start a round, and goes back into the pile."),
        "starter_turned": _("The first card is %(cards)s."),
        "colour_chosen": _("%(name)s names %(colour)s."),
        "played": _("%(name)s plays %(cards)s."),
        "jumped": _("%(name)s jumps in with %(cards)s!"),
        "bluff": _("It is a bluff."),
        "skipped": _("Skipped: %(skipped)s."),
        "debt": _("%(debt)s cards are owed."),
        "hands_moved": _("%(name)s swaps hands with %(target)s."),
        "hands_moved:no": _("Every hand moves one seat on."),
        "reshuffled": _("The discards are shuffled into a new pile."),
        "drew": _("%(name)s draws %(cards)s."),
        "passed": _("%(name)s passes."),
        "challenged": _("%(name)s challenges %(target)s: it was a bluff!"),
        "challenged:no": _("%(name)s challenges %(target)s, but it was no bluff."),
        "penalised:mistake": _("%(name)s draws %(cards)s as the penalty for a mistake."),
        "penalised:caught": _("%(name)s draws %(cards)s for not calling UNO."),
        "penalised:wrong_catch": _("%(name)s draws %(cards)s for a wrong catch."),
        "penalised:bluff": _("%(name)s draws %(cards)s for bluffing with a Wild Draw Four."),
        "penalised:fair_play": _("%(name)s draws %(cards)s for challenging a fair Wild Draw Four."),
        "penalised:last_card": _("%(name)s draws %(cards)s, because the round ended on a draw card."),
        "mistaken": _("%(name)s tries %(cards)s, which doesn't fit."),
        "called": _("%(name)s calls UNO!"),
        "accused": _("%(name)s catches %(target)s!"),
        "accused:no": _("%(name)s tries to catch %(target)s, who owed no call."),
        "closing_opened": _("%(name)s is out. Last chance to jump in!"),
        "round_ended": _("%(name)s wins round %(round)s."),
        "round_ended:no": _("Round %(round)s is blocked: nobody scores."),
        "timed_out": _("%(name)s runs out of time, and is played for."),
        "returned": _("%(name)s is back."),
        "left:resigned": _("%(name)s resigns."),
        "left:disqualified": _("%(name)s is disqualified."),
        "left:no_show": _("%(name)s did not turn up."),
        "paused:organiser": _("The organiser has paused the match."),
        "paused:absence": _("Everyone is away, so the match is paused."),
        "resumed": _("Play goes on."),
        "clock_set:outage": _("The server is back, and the turn's clock starts again."),
        "clock_set:added": _("The organiser adds time to the turn."),
        "bell_rung": _("Time is called: this is the last round."),
        "match_abandoned": str(ENDINGS["abandoned"]),
    }
