"""A match in plain text, with every hand open."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.cards import CARDS, WILD_DRAW_FOUR, Card, Colour, colour_of, face_of, is_draw_two, is_wild
from engine.log import Row
from matches.replays.services import sides
from matches.replays.services.recordings import Recording
from matches.replays.services.sides import Side
from matches.service import pace
from matches.service.sentences import FACE_NAMES, Narrator
from matches.tables.rule_card import rules_name

_INDENT = " " * 17


def lines(recording: Recording, rows: Iterable[Row]) -> Iterator[str]:
    # A name from an uploaded file must not be able to start a line of its own.
    names = [re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", player["name"]) for player in recording.players]
    [(_row, last)] = recording.steps(recording.head, recording.head)
    narrator = _OpenNarrator(names, pace.is_deserted(last.state), recording.is_race)
    narrator.sides, narrator.left = recording.sides, list(next(recording.steps(1, 1))[1].state.left)
    first = next(recording.rows(until=1))
    rules = recording.rules
    began = datetime.fromtimestamp(first.at / 1000, UTC)
    yield _("UNO match %(id)s, %(time)s UTC") % {"id": recording.id, "time": f"{began:%Y-%m-%d %H:%M}"}
    labels = [player.get("bot_label") for player in recording.players]
    labelled = [f"{name} ({label})" if label else name for name, label in zip(names, labels, strict=True)]
    yield _("Players: %(names)s") % {"names": narrator.listed(labelled)}
    for side in recording.sides:
        if side.team:
            yield narrator.side(side)
    options = " ".join(f"{name}={str(value).lower()}" for name, value in rules.as_json().items())
    yield _("Rules: %(name)s (%(options)s)") % {"name": rules_name(rules), "options": options}
    yield _("Hash of the secret: %(hash)s") % {"hash": recording.started["commitment"]}
    yield _("Secret: %(secret)s") % {"secret": recording.secret}
    for row in rows:
        lead = f"{row.seq:>5} {timedelta(seconds=(row.at - first.at) // 1000)!s:>9}  "
        for event in row.events:
            if event["type"] in ("round_dealt", "position_set"):
                yield ""
            for sentence in narrator.lines(event):
                yield lead + sentence
                lead = _INDENT


class _OpenNarrator(Narrator):
    """Adds what the table shows without words, such as hands and scores, and names every card, briefly."""

    sides: list[Side]
    # The seats that have left so far.
    left: list[int]

    def __init__(self, names: list[str], deserted: bool, race: bool) -> None:
        super().__init__(names, deserted, race)
        # Looked up once: a long match has tens of thousands of lines.
        self._colours = {
            "R": pgettext("colour in a sentence", "red"),
            "Y": pgettext("colour in a sentence", "yellow"),
            "G": pgettext("colour in a sentence", "green"),
            "B": pgettext("colour in a sentence", "blue"),
        }
        self._cards = {card: self._brief_name(card) for card in CARDS}

    def _brief_name(self, card: Card) -> str:
        if card == WILD_DRAW_FOUR:
            return pgettext("card", "Wild +4")
        face = "+2" if is_draw_two(card) else str(FACE_NAMES.get(face_of(card), face_of(card)))
        if not (colour := colour_of(card)):
            return face
        return pgettext("card in a transcript", "%(colour)s %(face)s") % {"colour": self.colour(colour), "face": face}

    def colour(self, colour: Colour) -> str:
        return self._colours[colour]

    def card(self, card: Card) -> str:
        return self._cards[card]

    def cards(self, cards: Iterable[Card]) -> str:
        return self.listed(map(self.card, cards)) or pgettext("cards drawn", "nothing")

    def taken(self, count: int, seen: Sequence[Card]) -> str:
        return self.cards(seen)

    def lines(self, event: Mapping[str, Any]) -> list[str]:
        match event["type"]:
            case "left":
                self.left.append(event["seat"])
            case "match_started":
                return []
            case "round_dealt":
                return self.sentences(event) + self._hands(event["hands"])
            case "position_set":
                top = _("The top card is %(cards)s.") % {"cards": self.card(event["position"]["top"])}
                return [*self.sentences(event), *self._hands(event["position"]["hands"]), top]
            case "played":
                play, *effects = self.sentences({**event, "colour": None})
                naming = {"type": "colour_chosen", "seat": event["seat"], "colour": event["colour"]}
                named = self.sentences(naming) if is_wild(event["card"]) else []
                return [play, *named, *([_("It is a bluff.")] if event["bluff"] else []), *effects]
            case "challenged" | "mistaken":
                return self.sentences(event)[:1]
            case "round_ended":
                return self.sentences(event)[:1] + self._hands(event["hands"]) + self._scores(event)
            case "match_ended" if not self.race:
                placed = sorted(
                    (event["places"][side.seats[0]], self.side(side), event["totals"][side.seats[0]])
                    for side in sides.placed(self.sides, self.left)
                )
                return self.sentences(event)[:1] + [f"  {place}. {name} ({total})" for place, name, total in placed]
        return self.sentences(event)

    def side(self, side: Side) -> str:
        names = sides.together([self.names[seat] for seat in side.seats])
        return f"{side.team} ({names})" if side.team else names

    def _hands(self, hands: list[list[Card]]) -> list[str]:
        return [
            "  " + _("%(name)s holds %(cards)s.") % {"name": name, "cards": self.cards(hand)}
            for name, hand in zip(self.names, hands, strict=True)
            if hand
        ]

    def _scores(self, event: Mapping[str, Any]) -> list[str]:
        score = _("%(name)s: %(points)s, for a total of %(total)s.")
        return [
            "  "
            + score % {"name": self.side(side), "points": f"{event['points'][seat]:+}", "total": event["totals"][seat]}
            for side in self.sides
            for seat in [side.scorer(self.left)]
        ]
