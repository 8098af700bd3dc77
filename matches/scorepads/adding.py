"""Checks a round's hands against the deck, and has the engine add them up."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine import Malformed, fields, scoring
from engine.cards import DECK, Card
from matches.common.errors import Refused
from matches.scorepads.sheet import Hand, Round, Sheet
from matches.service.sentences import Narrator

DECK_POINTS = scoring.hand_points(DECK)
COPIES = Counter(DECK)


def read_hands(given: object, seats: int) -> list[Hand]:
    """From JSON. Raises `Malformed`."""
    if not isinstance(given, list) or len(given) != seats:
        raise Malformed("hands", "bad_value", f'[POINTS | ["R1", ...] | null, ...] ({seats})')
    return [_read_hand(hand) for hand in given]


def _read_hand(hand: object) -> Hand:
    if isinstance(hand, list):
        return fields.cards(hand, "hands")
    return None if hand is None else fields.number(hand, "hands", 0, DECK_POINTS)


def _score_after(sheet: Sheet, rounds: Sequence[Round]) -> scoring.Score:
    if not rounds:
        return scoring.Score(tuple(sheet.carried))
    last = rounds[-1]
    return scoring.Score(tuple(last["totals"]), eliminated=tuple(map(tuple, last["eliminated"])), rounds=len(rounds))


def staying(sheet: Sheet, rounds: Sequence[Round]) -> list[int]:
    """The seats that are dealt in after these rounds."""
    return _score_after(sheet, rounds).staying


def counted_hands(sheet: Sheet, playing: Sequence[int], winner: int) -> list[int]:
    """The seats whose hands must be entered if `winner` goes out."""
    return [seat for seat in playing if sheet.teams[seat] != sheet.teams[winner]]


def next_round(sheet: Sheet, earlier: Sequence[Round], winner: int, hands: list[Hand], names: Sequence[str]) -> Round:
    before = _score_after(sheet, earlier)
    values = [scoring.hand_points(hand) if isinstance(hand, list) else hand or 0 for hand in hands]
    _check_seats(sheet, before.staying, winner, hands, names)
    _check_against_deck([card for hand in hands if isinstance(hand, list) for card in hand], sum(values))
    after = scoring.after_round(sheet.rules, before, winner, values)
    return Round(
        number=len(earlier) + 1,
        winner=winner,
        hands=hands,
        values=values,
        points=scoring.round_points(sheet.rules, before, winner, values),
        totals=list(after.totals),
        eliminated=[list(group) for group in after.eliminated],
        places=scoring.places(sheet.rules, after),
        decided=scoring.ending(sheet.rules, after) is not None,
        next_dealer=scoring.next_dealer(after, earlier[-1]["next_dealer"] if earlier else sheet.size - 1),
    )


def corrected(sheet: Sheet, number: int, winner: int, hands: list[Hand], names: Sequence[str]) -> list[Round]:
    """That round as corrected, and the later ones added up again."""
    rounds = sheet.rounds[: number - 1]
    rounds.append(next_round(sheet, rounds, winner, hands, names))
    for later in sheet.rounds[number:]:
        if rounds[-1]["decided"]:
            message = _("Then the game would have ended with round %(number)d. Undo the rounds after that one first.")
            raise _impossible(message % {"number": len(rounds)})
        try:
            rounds.append(next_round(sheet, rounds, later["winner"], later["hands"], names))
        except Refused as refusal:
            message = _("Then round %(number)d would be impossible. %(reason)s")
            raise _impossible(message % {"number": later["number"], "reason": refusal.message}) from None
    return rounds[number - 1 :]


def _impossible(message: str) -> Refused:
    return Refused("invalid", message, 400, rule="impossible_hand")


def _check_seats(sheet: Sheet, playing: list[int], winner: int, hands: list[Hand], names: Sequence[str]) -> None:
    counted = counted_hands(sheet, playing, winner)
    for seat, hand in enumerate(hands):
        faults = [
            (seat not in playing and (hand or seat == winner), _("%(name)s is out of the game, and has no hand.")),
            (seat == winner and hand, _("%(name)s went out, and so holds no cards.")),
            (seat in counted and hand is None, _("The hand of %(name)s is missing.")),
            (seat in counted and hand == [], _("%(name)s didn't go out, and so holds at least one card.")),
        ]
        if message := next((message for holds, message in faults if holds), None):
            raise _impossible(message % {"name": names[seat]})


def _check_against_deck(cards: list[Card], points: int) -> None:
    for card, count in Counter(cards).items():
        if count > COPIES[card]:
            message = _("%(card)s: these hands hold %(count)d, but the deck has only %(most)d.")
            raise _impossible(message % {"card": Narrator(()).card(card), "count": count, "most": COPIES[card]})
    if points > DECK_POINTS:
        message = _("These hands hold %(points)d points, but the whole deck has only %(most)d.")
        raise _impossible(message % {"points": points, "most": DECK_POINTS})
