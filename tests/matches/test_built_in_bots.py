"""The bots' characters, and the easy bot at a table."""

from random import Random

import pytest
from django.contrib.staticfiles import finders

from engine import view
from engine.bots import BOTS, make_bot
from matches.built_in_bots import BOT_NAMES, CHARACTERS
from matches.service import lobby, play, roster
from tests.fixtures.tables import api, dealt, log, move, player, rules, url


def bots_at(match):
    return [each for each in roster.describe(match, match.host)["players"] if each["bot"]]


@pytest.mark.parametrize("level", BOTS)
def test_nine_bots_of_one_level_have_nine_names_and_faces_and_keep_the_apis_name(db, level):
    match = lobby.create(player(), 10, rules(), bots=[level] * 9)
    bots = api(match.host).get(url(match)).json()["table"]["players"][1:]
    assert len({bot["short_name"] for bot in bots}) == len({bot["face"] for bot in bots}) == 9
    assert {bot["short_name"] for bot in bots} < set(map(str, CHARACTERS.values()))
    assert all(finders.find(f"faces/{bot['face']}.svg") for bot in bots)
    assert [bot["name"] for bot in bots] == [f"{BOT_NAMES[level]} {number}" for number in range(1, 10)]
    assert {(bot["bot_label"], bot["always_calls"]) for bot in bots} == {(BOT_NAMES[level], level != "easy")}


def test_a_bot_keeps_its_character_while_others_come_and_go_and_seats_close_up(db):
    host = player()
    match = lobby.create(host, 8, rules(), bots=["easy", "easy"])
    lobby.remove(match, host, 6)
    lobby.add_bot(match, host, "easy")
    lobby.add_bot(match, host, "strong")
    waiting = [bot["short_name"] for bot in bots_at(match)]
    lobby.start(match, host)
    assert waiting == [bot["short_name"] for bot in bots_at(match)] == ["Pip", "Ace", "Dot"]


def test_bots_that_were_stored_without_characters_differ_too(db):
    match = lobby.create(player(), 10, rules(), bots=["basic"] * 9)
    match.seats.update(shown_as="")
    assert len({bot["face"] for bot in bots_at(match)}) == 9


def test_the_easy_bot_plays_its_mildest_card_and_forgets_some_calls_for_good(db):
    state = play.state_of(dealt([["R1", "R1", "RS", "RD", "WD"], ["B1"]]).id)
    picks = [make_bot("easy", state.rules, 0, Random(seed)).choose(view(state, 0)) for seed in range(200)]
    assert {(pick["card"], pick["count"]) for pick in picks} == {("R1", 1)}
    assert 70 < sum(pick["uno"] for pick in picks) < 130
    assert {"type": "uno"} in view(state, 1)["options"]
    assert make_bot("easy", state.rules, 1, Random(0)).choose(view(state, 1)) is None


@pytest.mark.parametrize(("level", "waits_ms"), [("easy", 1000 + 3 * 1200), ("random", 1200)])
def test_bots_leave_a_person_time_to_catch_the_one_that_forgets(time, settings, level, waits_ms):
    settings.UNO_BOT_PACE_MS = 1200
    match = dealt([["R1", "R2"], ["R3", "B8", "B9"], ["G1", "G2"]], bots={0: level, 1: "basic"}, preset="classic")
    move(match, 0, "play", card="R1")
    time.sweep_after(waits_ms - 1)
    assert len(log(match)) == 1
    time.sweep_after(1)
    assert len(log(match)) == 2
