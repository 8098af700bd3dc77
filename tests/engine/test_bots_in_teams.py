"""Bots with partners, and with cards that they can't go out on."""

from random import Random

import pytest

from engine import read_rules
from engine.bots.table import play_match
from engine.verify import verify
from tests.engine import test_bots
from tests.engine.test_bots import option

PAIRS = {"team_size": 2}
SENSIBLE = ["easy", "basic", "strong"]
# Seat 1 leaves, so that seat 0 plays into its partner.
NEXT_TO_PARTNER = {"moves": ["1 resign"]}
LONG = "B1 B2 B3 B4 B6"


def choice(*arguments, **case):
    """Whether or not the bot remembered to call."""
    chosen = test_bots.choice(*arguments, **case)
    return {**chosen, "uno": True} if chosen and "card" in chosen else chosen


@pytest.mark.parametrize("name", SENSIBLE)
@pytest.mark.parametrize("card", ["RD", "RS", "RR", "WD"])
def test_a_bot_spares_a_partner_who_is_about_to_go_out(name, card):
    hands = (f"{card} G5 Y1 Y2", LONG, "G1", LONG)
    assert choice(name, 0, *hands, rules=PAIRS, **NEXT_TO_PARTNER) == option("play G5")


@pytest.mark.parametrize("name", SENSIBLE)
def test_it_draws_instead_if_it_may_and_plays_if_it_must_or_can_go_out(name):
    free = {**PAIRS, "must_play": False}
    assert choice(name, 0, "RD Y1", LONG, "G1", LONG, rules=free, **NEXT_TO_PARTNER) == option("draw")
    assert choice(name, 0, "RD Y1", LONG, "G1", LONG, rules=PAIRS, **NEXT_TO_PARTNER) == option("play RD")
    assert choice(name, 0, "RD", LONG, "G1", LONG, rules=free, **NEXT_TO_PARTNER) == option("play RD")


@pytest.mark.parametrize("name", ["basic", "strong"])
def test_twin_skips_do_not_pass_over_that_partner(name):
    assert choice(name, 0, "RS RS Y1 Y2", LONG, "R1", LONG, rules=PAIRS) == option("play RS")


@pytest.mark.parametrize("name", ["basic", "strong"])
def test_a_bot_catches_only_opponents(name):
    case = {"rules": PAIRS, "moves": ["0 play R1"]}
    chosen = [choice(name, seat, "R1 G2", LONG, LONG, LONG, **case) for seat in (2, 3)]
    assert [each and each["type"] for each in chosen] == [None, "catch"]


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_7_takes_an_opponents_short_hand_and_keeps_its_own_in_the_team(name):
    case = {"rules": {**PAIRS, "seven_zero": True}, "moves": ["2 uno"]}
    assert choice(name, 0, "R7 Y1 Y2 Y3 Y4", LONG, "G1", "G2 G3", **case) == option("play R7 @3")
    assert choice(name, 0, "R7 Y1", LONG, f"{LONG} G1", LONG, rules=case["rules"]) == option("play R7 @2")


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_bot_keeps_a_card_that_it_can_go_out_on(name):
    assert choice(name, 0, "R1 WW", LONG, LONG, rules={"last_card": "no_wild"})["card"] == "WW"


@pytest.mark.parametrize("seed", range(3))
def test_bots_play_out_all_four_options_at_once(seed):
    given = {"team_size": 2, "last_card": "number", "scoring": "elimination", "target": 60, "hand_size": 3, "rounds": 9}
    rules = read_rules({**given, "seven_zero": bool(seed), "challenge": True}, 6)
    rows, _ = play_match(
        ["strong", "basic", "easy", "strong", "random", "strong"], rules, Random(seed), secret="ab" * 32
    )
    assert verify(rows, "ab" * 32).state.eliminated
