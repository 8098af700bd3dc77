import pytest

from engine import cards

QUESTIONS = ("is_wild", "is_number", "is_action", "is_skip", "is_reverse", "is_draw_two")


@pytest.mark.parametrize(
    ("card", "true", "colour", "number", "draws"),
    [
        ("R0", "is_number", "R", 0, 0),
        ("B7", "is_number", "B", 7, 0),
        ("GS", "is_action is_skip", "G", None, 0),
        ("RR", "is_action is_reverse", "R", None, 0),
        ("YD", "is_action is_draw_two", "Y", None, 2),
        ("WW", "is_wild", None, None, 0),
        ("WD", "is_wild", None, None, 4),
    ],
)
def test_a_card_answers_what_it_is(card, true, colour, number, draws):
    assert [question for question in QUESTIONS if getattr(cards, question)(card)] == true.split()
    assert (cards.colour_of(card), cards.number_of(card), cards.draws(card)) == (colour, number, draws)


def test_a_wild_draw_four_does_not_share_a_draw_twos_face():
    assert cards.face_of("RD") == cards.face_of("GD") != cards.face_of("WD")


def test_only_a_wild_takes_the_named_colour():
    assert [cards.colour_after(card, "G") for card in ("WW", "WD", "R5")] == ["G", "G", "R"]
