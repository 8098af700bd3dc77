"""Every event is put into words in one place, for the table, the viewer and the transcript."""

import re
from typing import get_args, get_type_hints

import pytest
from django.utils import translation

from engine import events, redact
from matches.service.sentences import Narrator
from tests.engine.notation import Table

SHAPES = {get_args(hints["type"])[0]: hints for hints in map(get_type_hints, get_args(events.Event))}
EXAMPLE = {
    "seat": 0,
    "seats": [0],
    "target": 1,
    "dealer": 0,
    "winner": 0,
    "round": 1,
    "points": [5, 0],
    "places": [1, 2],
    "card": "WD",
    "cards": ["RS"],
    "hand": ["GR"],
    "colour": "G",
    "count": 1,
    "skipped": [1],
    "debt": 4,
    "jump": False,
    "bluff": True,
    "owed": True,
    "away": False,
    "was_away": True,
    "rule": "guard",
}


def examples():
    """One event of each type, or one for each of its reasons, with only the fields that it really has."""
    for kind, fields in SHAPES.items():
        event = {name: value for name, value in EXAMPLE.items() if name in fields} | {"type": kind}
        causes = [{name: cause} for name in ("reason", "by") if name in fields for cause in get_args(fields[name])]
        for cause in causes or [{}]:
            yield ":".join([kind, *cause.values()]), event | cause


@pytest.mark.parametrize(("language", "foreign"), [("en", "[\u4e00-\u9fff]"), ("zh-hans", "[a-z]")])
def test_every_event_has_a_sentence_or_is_known_to_be_bookkeeping(language, foreign):
    with translation.override(language):
        told = {name: Narrator(["A", "B"]).sentences(event) for name, event in examples()}
    silent = {"turn_began", "choice_offered", "catch_closed", "readied", "clock_set:resumed", "clock_set:returned"}
    assert {name for name, sentences in told.items() if not sentences} == silent
    assert not [text for sentences in told.values() for text in sentences if re.search(rf"{foreign}|[%\[]", text)]


@pytest.mark.parametrize(("language", "you"), [("en", r"\b[Yy]ou\b"), ("zh-hans", "你")])
@pytest.mark.parametrize("reader", [0, 1])
@pytest.mark.parametrize("race", [False, True])
def test_a_reader_is_never_named_but_called_you(language, you, reader, race):
    names = ["Ann", "Bob"]
    flipped = {"jump": True, "bluff": False, "owed": False, "away": True, "count": 0}
    with translation.override(language):
        for _, example in examples():
            for event in (example, example | {field: flipped[field] for field in flipped if field in example}):
                plain, own = (
                    " ".join(Narrator(names, race=race, reader=seat).sentences(event)) for seat in (None, reader)
                )
                assert names[reader] not in own
                assert bool(re.search(you, own)) == (names[reader] in plain), own
                assert not re.search(r"You (is|\w*[^s]s|passes)\b", own)


def told(table, viewer):
    narrator = Narrator(["Ann", "%(x)s"])
    return [sentence for event in table.events for sentence in narrator.sentences(redact(event, viewer))]


def test_a_mistake_is_explained_to_its_maker_alone():
    table = Table("G1 G2", "B9 B8", pile="WW Y1 B4").do("0 play G1")
    assert told(table, 0) == [
        "Ann tries Green 1, which doesn't fit.",
        "A card must match the colour in force, or the top card's number or symbol.",
        "Ann draws 2 cards (Yellow 1, Wild) as the penalty for a mistake.",
    ]
    assert told(table, 1) == ["Ann tries a card that doesn't fit.", "Ann draws 2 cards as the penalty for a mistake."]


def test_twins_are_counted_and_a_long_draw_is_not_listed():
    table = Table("WD WD G2", "B9 B8").do("0 play WD x2 G")
    assert told(table, None) == ["Ann plays Wild Draw Four ×2, naming Green.", "8 cards are owed."]
    assert told(table.do("1 draw"), 1)[-1] == "%(x)s draws 8 cards."


def test_the_end_of_a_match_gives_its_reason_first():
    ended = {"type": "match_ended", "reason": "bell", "places": [1, 3, 1]}
    assert Narrator(["A", "B", "C"]).sentences(ended) == ["Time was called.", "First place: A, C."]
