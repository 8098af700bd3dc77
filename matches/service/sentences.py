"""Events in the players' words, for the live table, the replay viewer and the transcript.

A new type of event gets a case in `_templates`. Every penalty names the rule behind it. A sentence about a seat
stands beside its form for that seat's own player, since no rule turns one into the other in every language.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from engine.cards import COLOURS, Card, Colour, colour_of, face_of, is_wild
from matches.service.refusals import RULE_TEXTS

ENDINGS: Final = {
    "target": gettext_lazy("The target score was reached."),
    "last_seat": gettext_lazy("Everyone else has left."),
    "rounds": gettext_lazy("The last round has been played."),
    "elimination": gettext_lazy("Everyone else is eliminated."),
    "blocked": gettext_lazy("Three rounds in a row were blocked."),
    "length": gettext_lazy("The match reached its greatest length."),
    "bell": gettext_lazy("Time was called."),
    "race": gettext_lazy("These totals go on to the race's standings."),
    "organiser": gettext_lazy("The organiser ended the match."),
    "deserted": gettext_lazy("The last person left, so the match ended on its totals."),
    "abandoned": gettext_lazy("The match is abandoned, with no result."),
}
MISFITS: Final = {
    "no_match": gettext_lazy("A card must match the colour in force, or the top card's number or symbol."),
    "stacking": gettext_lazy("While cards are owed, only a draw card that stacks may be played."),
    "guard": gettext_lazy("At this table a Wild can't go on a draw card, nor one kind of draw card on the other."),
    "drawn_card_only": gettext_lazy("After drawing, only the drawn card may be played."),
    "not_a_twin": gettext_lazy("Only the very same card as the top card can jump in."),
}
PAUSES: Final = {
    "organiser": gettext_lazy("The organiser has paused the match."),
    "absence": gettext_lazy("Everyone is away, so the match is paused."),
}
_PENALTIES: Final = {
    "mistake": gettext_lazy("%(name)s draws %(cards)s as the penalty for a mistake."),
    "caught": gettext_lazy("%(name)s draws %(cards)s for not calling UNO."),
    "wrong_catch": gettext_lazy("%(name)s draws %(cards)s for a wrong catch."),
    "bluff": gettext_lazy("%(name)s draws %(cards)s for bluffing with a Wild Draw Four."),
    "fair_play": gettext_lazy("%(name)s draws %(cards)s for challenging a fair Wild Draw Four."),
    "last_card": gettext_lazy("%(name)s draws %(cards)s, because the round ended on a draw card."),
}
_YOUR_PENALTIES: Final = {
    "mistake": gettext_lazy("You draw %(cards)s as the penalty for a mistake."),
    "caught": gettext_lazy("You draw %(cards)s for not calling UNO."),
    "wrong_catch": gettext_lazy("You draw %(cards)s for a wrong catch."),
    "bluff": gettext_lazy("You draw %(cards)s for bluffing with a Wild Draw Four."),
    "fair_play": gettext_lazy("You draw %(cards)s for challenging a fair Wild Draw Four."),
    "last_card": gettext_lazy("You draw %(cards)s, because the round ended on a draw card."),
}
_LEAVINGS: Final = {
    "resigned": gettext_lazy("%(name)s resigns."),
    "disqualified": gettext_lazy("%(name)s is disqualified."),
    "no_show": gettext_lazy("%(name)s did not turn up."),
}
_YOUR_LEAVINGS: Final = {
    "resigned": gettext_lazy("You resign."),
    "disqualified": gettext_lazy("You are disqualified."),
    "no_show": gettext_lazy("You did not turn up."),
}
_COLOUR_NAMES: Final = {
    "R": pgettext_lazy("colour", "Red"),
    "Y": pgettext_lazy("colour", "Yellow"),
    "G": pgettext_lazy("colour", "Green"),
    "B": pgettext_lazy("colour", "Blue"),
}
# In the order of a hand, after the numbers.
FACE_NAMES: Final = {
    "S": pgettext_lazy("card", "Skip"),
    "R": pgettext_lazy("card", "Reverse"),
    "D": pgettext_lazy("card", "Draw Two"),
    "WW": pgettext_lazy("card", "Wild"),
    "WD": pgettext_lazy("card", "Wild Draw Four"),
}
_MOST_NAMED: Final = 4
_SUBJECTS: Final = ("seat", "winner", "dealer")


def ending(reason: str, deserted: bool, race: bool = False) -> str:
    """A key of `ENDINGS`. The service ends a match that has only bots left with the command that organisers use."""
    if race and reason == "bell":
        return "race"
    return "deserted" if deserted and reason == "organiser" else reason


def _race_templates(event: Mapping[str, Any], you: bool) -> list[object] | None:
    """Where a race's table differs: its bell is no time limit, and its places rest on totals from other tables."""
    match event["type"]:
        case "match_started":
            return [_("This table plays one round of cards for the race.")]
        case "round_dealt":
            return [_("You deal.") if you else _("%(name)s deals.")]
        case "bell_rung":
            return []
        case "round_ended" if event["winner"] is None:
            return [_("The round is blocked: nobody scores.")]
        case "round_ended":
            scored = event["points"][event["winner"]] > 0
            return [
                _("You win this round!") if you else _("%(name)s wins this round."),
                scored and _("Points won: %(points)s."),
            ]
        case "match_ended":
            return [ENDINGS[ending(event["reason"], False, True)]]
    return None


def _challenge(bluff: bool, you: bool, at_you: bool) -> str:
    if you and bluff:
        return _("You challenge %(target)s: it was a bluff!")
    if you:
        return _("You challenge %(target)s, but it was no bluff.")
    if at_you and bluff:
        return _("%(name)s challenges you: it was a bluff!")
    if at_you:
        return _("%(name)s challenges you, but it was no bluff.")
    if bluff:
        return _("%(name)s challenges %(target)s: it was a bluff!")
    return _("%(name)s challenges %(target)s, but it was no bluff.")


def _catch(owed: bool, you: bool, at_you: bool) -> str:
    if you:
        return _("You catch %(target)s!") if owed else _("You try to catch %(target)s, who owed no call.")
    if at_you:
        return _("%(name)s catches you!") if owed else _("%(name)s tries to catch you, but you owed no call.")
    return _("%(name)s catches %(target)s!") if owed else _("%(name)s tries to catch %(target)s, who owed no call.")


def _templates(event: Mapping[str, Any], deserted: bool, you: bool, at_you: bool) -> list[object]:
    """An event's sentences, for `Narrator` to fill in. One that doesn't apply is false.

    The reader is the one who acts (`you`), the target (`at_you`), or neither.
    """
    match event["type"]:
        case "turn_began" | "choice_offered" | "catch_closed" | "readied":
            return []
        case "match_started":
            return [_("The match begins.")]
        case "position_set":
            return [_("Play begins from a given position.")]
        case "round_dealt":
            return [_("Round %(round)s: you deal.") if you else _("Round %(round)s: %(name)s deals.")]
        case "starter_returned":
            return [_("A Wild Draw Four can't start a round, and goes back into the pile.")]
        case "starter_turned":
            return [_("The first card is %(cards)s.")]
        case "colour_chosen":
            return [_("You name %(colour)s.") if you else _("%(name)s names %(colour)s.")]
        case "played":
            if event["jump"]:
                laid = _("You jump in with %(cards)s!") if you else _("%(name)s jumps in with %(cards)s!")
            else:
                laid = _("You play %(cards)s.") if you else _("%(name)s plays %(cards)s.")
            return [
                laid,
                event["skipped"] and _("Skipped: %(skipped)s."),
                event["debt"] and _("%(debt)s cards are owed."),
            ]
        case "hands_moved" if event["target"] is None:
            return [_("Every hand moves one seat on.")]
        case "hands_moved" if at_you:
            return [_("%(name)s swaps hands with you.")]
        case "hands_moved":
            return [_("You swap hands with %(target)s.") if you else _("%(name)s swaps hands with %(target)s.")]
        case "reshuffled":
            return [_("The discards are shuffled into a new pile.")]
        case "drew" if _count(event):
            return [_("You draw %(cards)s.") if you else _("%(name)s draws %(cards)s.")]
        case "drew":
            return [_("You find no card left to draw.") if you else _("%(name)s finds no card left to draw.")]
        case "passed":
            return [_("You pass.") if you else _("%(name)s passes.")]
        case "challenged":
            return [_challenge(event["bluff"], you, at_you), event.get("hand") and _("The hand: %(cards)s.")]
        case "penalised":
            return [(_YOUR_PENALTIES if you else _PENALTIES)[event["reason"]]]
        case "mistaken" if "card" in event:
            why = MISFITS.get(event["rule"]) or RULE_TEXTS.get(event["rule"])
            return [
                _("You try %(cards)s, which doesn't fit.")
                if you
                else _("%(name)s tries %(cards)s, which doesn't fit."),
                why,
            ]
        case "mistaken":
            return [_("%(name)s tries a card that doesn't fit.")]
        case "called":
            return [_("You call UNO!") if you else _("%(name)s calls UNO!")]
        case "accused":
            return [_catch(event["owed"], you, at_you)]
        case "closing_opened":
            return [
                _("You are out, unless someone jumps in.") if you else _("%(name)s is out. Last chance to jump in!")
            ]
        case "round_ended" if event["winner"] is None:
            return [_("Round %(round)s is blocked: nobody scores.")]
        case "round_ended":
            scored = event["points"][event["winner"]] > 0
            return [
                _("You win round %(round)s!") if you else _("%(name)s wins round %(round)s."),
                scored and _("Points won: %(points)s."),
            ]
        case "eliminated":
            return [_("Eliminated: %(seats)s.")]
        case "timed_out" if event["away"]:
            return [_("You are away, so a move is made for you.") if you else _("%(name)s is away, and is played for.")]
        case "timed_out":
            return [
                _("You run out of time, so a move is made for you.")
                if you
                else _("%(name)s runs out of time, and is played for.")
            ]
        case "returned":
            return [event["was_away"] and (_("You are back.") if you else _("%(name)s is back."))]
        case "left":
            return [(_YOUR_LEAVINGS if you else _LEAVINGS)[event["reason"]]]
        case "paused":
            return [PAUSES[event["by"]]]
        case "resumed":
            return [_("Play goes on.")]
        case "clock_set":
            return [
                event["reason"] == "outage" and _("The server is back, and the turn's clock starts again."),
                event["reason"] == "added" and _("The organiser adds time to the turn."),
            ]
        case "bell_rung":
            return [_("Time is called: this is the last round.")]
        case "match_ended":
            # The result sheet shows the first of these alone.
            return [ENDINGS[ending(event["reason"], deserted)], _("First place: %(winners)s.")]
        case "match_abandoned":
            return [ENDINGS["abandoned"]]
    raise LookupError(f"The event {event['type']} has no sentence")


class Narrator:
    """Speaks the active language. Give it events as their reader may see them: it tells all that they hold.

    The seat `reader`, if there is one, is called "you".
    """

    def __init__(
        self, names: Sequence[str], deserted: bool = False, race: bool = False, reader: int | None = None
    ) -> None:
        self.reader = reader
        self.names = names
        self.deserted = deserted
        self.race = race

    def sentences(self, event: Mapping[str, Any]) -> list[str]:
        you = self._is_reader(next((event[field] for field in _SUBJECTS if field in event), None))
        found = _race_templates(event, you) if self.race else None
        if found is None:
            found = _templates(event, self.deserted, you, self._is_reader(event.get("target")))
        templates = [str(each) for each in found if each]
        values = self._values(event) if templates else {}
        return [template % values for template in templates]

    def listed(self, items: Iterable[str]) -> str:
        return pgettext("between the items of a list", ", ").join(items)

    def colour(self, colour: Colour) -> str:
        return str(_COLOUR_NAMES[colour])

    def card(self, card: Card) -> str:
        face, colour = str(FACE_NAMES.get(face_of(card), face_of(card))), colour_of(card)
        return _("%(colour)s %(face)s") % {"colour": self.colour(colour), "face": face} if colour else face

    def cards(self, cards: Iterable[Card]) -> str:
        return self.listed(map(self.card, sorted(cards, key=_place_in_hand)))

    def taken(self, count: int, seen: Sequence[Card]) -> str:
        counted = ngettext("%(count)s card", "%(count)s cards", count) % {"count": count}
        if not 0 < len(seen) <= _MOST_NAMED:
            return counted
        return _("%(count)s (%(cards)s)") % {"count": counted, "cards": self.cards(seen)}

    def _is_reader(self, seat: int | None) -> bool:
        return seat is not None and seat == self.reader

    def _seats(self, seats: Iterable[int]) -> str:
        you = pgettext("in a list of players", "you")
        return self.listed(you if self._is_reader(seat) else self.names[seat] for seat in seats)

    def _laid(self, event: Mapping[str, Any]) -> str:
        cards = self.card(event["card"]) + (f" ×{event['count']}" if event.get("count", 1) > 1 else "")
        if not (is_wild(event["card"]) and event.get("colour")):
            return cards
        return _("%(cards)s, naming %(colour)s") % {"cards": cards, "colour": self.colour(event["colour"])}

    def _values(self, event: Mapping[str, Any]) -> dict[str, Any]:
        """The event's own fields, with its seats and cards in words."""
        values, kind = dict(event), event["type"]
        for field, name in (("dealer", "name"), ("winner", "name"), ("seat", "name"), ("target", "target")):
            if event.get(field) is not None:
                values[name] = self.names[event[field]]
        if "card" in event:
            values["cards"] = self._laid(event)
        elif kind in ("drew", "penalised"):
            values["cards"] = self.taken(_count(event), event.get("cards", ()))
        elif kind == "challenged":
            values["cards"] = self.cards(event.get("hand", ()))
        elif kind == "colour_chosen":
            values["colour"] = self.colour(event["colour"])
        elif kind == "round_ended" and event["winner"] is not None:
            values["points"] = event["points"][event["winner"]]
        elif kind == "eliminated":
            values["seats"] = self._seats(event["seats"])
        elif kind == "match_ended":
            values["winners"] = self._seats(seat for seat, place in enumerate(event["places"]) if place == 1)
        if event.get("skipped"):
            values["skipped"] = self._seats(event["skipped"])
        return values


def _count(event: Mapping[str, Any]) -> int:
    return int(event["count"]) if "count" in event else len(event["cards"])


def _place_in_hand(card: Card) -> tuple[int, int]:
    return [*COLOURS, None].index(colour_of(card)), [*"0123456789", *FACE_NAMES].index(face_of(card))
