import pytest

from matches.accounts import names

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "pasted",
    [
        "\u202aAnn Lee\u202c",
        "\ufeffAnn\u00a0Lee\u200b",
        "Ann Lee\u200d",
        "A\u200dnn\u200c Lee\ufe0f",
        "\u2068An\u00adn\u3164Lee\u2069\u200e",
        "Ann\u2060 \u200b Lee\U000e0067\u034f",
    ],
)
def test_a_pasted_name_loses_its_invisible_marks(pasted):
    assert names.clean_nickname(pasted) == "Ann Lee"


@pytest.mark.parametrize(
    "name",
    [
        "Ann 👩\u200d👩\u200d👧",
        "👩🏽\u200d💻",
        "🏳\ufe0f\u200d🌈",
        "🙂\u200d↔\ufe0f",
        "1\ufe0f\u20e3 ❤\ufe0f",
        f"Ian {SCOTLAND}",
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "葛\U000e0100城",
    ],
)
def test_the_marks_that_an_emoji_or_a_word_needs_stay(name):
    assert names.clean_nickname(name) == names.clean_nickname(f"\u200d{name}\u200d\u200b") == name


@pytest.mark.parametrize(("one", "other"), [("Ann", "ann\u200d"), ("❤", "❤\ufe0f"), ("علیرضا", "علی\u200cرضا")])
def test_invisible_marks_make_no_other_name(one, other):
    assert names.fold(one) == names.fold(other)
