from dataclasses import replace

import pytest
from django.utils import translation

from engine.rules import CHOICES, OPTIONS, PRESETS, RANGES
from matches.tables import rule_card
from matches.tables.options import DECLARED
from matches.tables.options.amounts import duration
from matches.tables.rules_form import RulesForm

PARTY, CLASSIC = PRESETS["party"], PRESETS["classic"]


def values(option):
    return CHOICES.get(option) or RANGES.get(option) or (True, False)


def test_every_option_of_the_engine_is_declared_once_with_a_label_for_each_value():
    assert sorted(option.name for option in DECLARED) == sorted(OPTIONS)
    assert {option.name: set(option.choices) for option in DECLARED if option.choices} == {
        name: set(words) for name, words in CHOICES.items()
    }


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize("option", OPTIONS)
def test_each_value_of_an_option_reads_differently_on_the_rule_card(option, language):
    with translation.override(language):
        cards = {str([x.text for x in rule_card.lines(replace(PARTY, **{option: value}))]) for value in values(option)}
    assert len(cards) == len(values(option))


def test_the_rule_card_marks_only_what_departs_from_the_nearest_preset():
    lines = rule_card.lines(replace(CLASSIC, seven_zero=True, target=100))
    assert [line.topic for line in lines if line.house] == ["Goal", "7-0"]


def test_another_clock_is_still_the_preset():
    assert rule_card.rules_name(replace(CLASSIC, turn_seconds=5)) == "Classic"


@pytest.mark.parametrize(
    ("seconds", "words"), [(1, "1 second"), (90, "90 seconds"), (120, "2 minutes"), (86400, "1 day")]
)
def test_a_clock_is_told_in_the_largest_exact_unit(seconds, words):
    assert duration(seconds) == words


def test_the_form_draws_every_option():
    page = str(RulesForm())
    assert [option for option in OPTIONS if f'id="id_{option}"' not in page] == []


def test_options_that_are_not_sent_come_from_the_preset():
    form = RulesForm({"r-preset": "classic", "r-target": "100", "r-challenge": "false", "r-twins": "on"}, prefix="r")
    assert form.is_valid()
    assert form.rules() == replace(CLASSIC, target=100, challenge=False, twins=True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("target", "0"),
        ("target", "9" * 5000),
        ("target", ""),
        ("stacking", "\0"),
        ("preset", "saved-1"),
        ("hand_size", "x"),
    ],
    ids=lambda value: ascii(value[:10]),
)
def test_a_bad_value_is_an_error_on_its_own_field(name, value):
    assert list(RulesForm({name: value}).errors) == [name]


def test_hands_too_large_for_the_seats_say_how_many_cards_fit():
    form = RulesForm({"hand_size": "11"})
    assert form.fits(9)
    assert not form.fits(10)
    assert form.errors == {"hand_size": ["With 10 seats, at most 10 cards can be dealt to each."]}
