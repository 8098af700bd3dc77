from collections import Counter
from random import Random

import pytest

from engine import PRESETS, Refusal, Rules, Shuffler, decide, read_command, redact, replay, start, view
from engine.bots import BOTS, make_bot
from engine.bots.memory import Memory
from engine.bots.table import play_match
from engine.cards import OF_COLOUR
from engine.decide.opening import position_of
from engine.log import deals
from engine.verify import verify
from tests.engine.chaos import chaotic_match, random_rules
from tests.engine.notation import Table, read_move

CLASSIC = {"preset": "classic"}


@pytest.fixture(autouse=True)
def brief_searches(monkeypatch):
    monkeypatch.setattr("engine.sim.search.ROLLOUTS", {True: 8, False: 8})


def informed(name, seat, *hands, moves=(), **case):
    """A bot that has watched these moves, and its view afterwards."""
    table = Table(*hands, **case)
    state = table.state
    bot = make_bot(name, state.rules, seat, Random(0))
    bot.observe([redact({"type": "position_set", "position": position_of(state), "deadline": 0}, seat)])
    bot.observe([{"type": "starter_turned", "card": state.top, "colour": state.colour}])
    for move in moves:
        bot.observe([redact(event, seat) for event in table.do(move).events])
    return bot, view(table.state, seat)


def choice(name, seat, *hands, **case):
    bot, seen = informed(name, seat, *hands, **case)
    return bot.choose(seen)


def option(text):
    move = read_move(f"0 {text}")[0]
    del move["seat"]
    return {"count": 1, "uno": True, **move} if "card" in move else move


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_always_moves_on_its_turn_and_only_as_offered(name):
    for seed in range(3 if name == "expert" else 40):
        match, rng = chaotic_match(seed), Random(seed)
        bots = [make_bot(name, match.states[0].rules, seat, rng) for seat in range(len(match.states[0].hands))]
        for row, state in zip(match.rows, match.states, strict=True):
            for bot in bots:
                bot.observe([redact(event, bot.seat) for event in row.events])
                seen = view(state, bot.seat)
                chosen = bot.choose(seen)
                if chosen is None:
                    assert state.turn != bot.seat or state.paused, (seed, row.seq)
                else:
                    assert {key: chosen[key] for key in chosen.keys() - {"uno"}} in seen["options"][:-1]


def test_a_new_bot_fed_the_round_chooses_as_one_that_sat_through_the_match():
    rules = Rules(target=150, seven_zero=True, challenge=True)
    rows, _ = play_match(["strong"] * 3, rules, Random(4))
    old, this_round = make_bot("strong", rules, 0, Random(0)), []
    for state, events in replay(rows):
        seen = [redact(event, 0) for event in events]
        this_round = seen if deals(events) else this_round + seen
        old.observe(seen)
        new = make_bot("strong", rules, 0, Random(1))
        new.observe(this_round)
        assert new.choose(view(state, 0)) == old.choose(view(state, 0))
    assert state.round > 1


def test_memory_keeps_count_of_every_hand():
    for seed in range(60):
        match = chaotic_match(seed)
        memory = Memory(match.states[0].rules, 0)
        for row, state in zip(match.rows, match.states, strict=True):
            for event in row.events:
                memory.note(redact(event, 0))
            assert list(map(len, memory.hands)) == list(map(len, state.hands))
            assert sorted(memory.played) == sorted([state.top, *state.discards])


@pytest.mark.parametrize("seed", range(12))
def test_a_match_between_bots_verifies_under_any_rules(seed):
    rng = Random(seed)
    names = rng.choices(list(BOTS), k=rng.choice([2, 3, 6]))
    rows, state = play_match(names, random_rules(rng, len(names)), rng, secret="ab" * 32, opening={"bell": True})
    assert verify(rows, "ab" * 32).state == state
    assert not {"mistaken", "timed_out"} & {event["type"] for row in rows for event in row.events}


def test_strong_plays_on_from_a_position_that_it_knows_little_about():
    position = position_of(Table("WD R1 G2", "B9 B8", rules=CLASSIC).do("0 play WD G").state)
    _, state = play_match(["strong"] * 2, PRESETS["classic"], Random(0), opening={"position": position, "bell": True})
    assert state.status == "finished"


def test_strong_moves_even_if_it_has_observed_nothing():
    state, _ = start(Rules(hand_size=15), 2, 0, "00" * 32)
    chosen = make_bot("strong", state.rules, state.turn, Random(0)).choose(view(state, state.turn))
    assert not isinstance(decide(state, read_command(chosen, state.turn), 0, Shuffler("00" * 32)), Refusal)


def test_random_picks_each_playable_card_and_colour_equally_often():
    bot, seen = informed("random", 0, "R1 R1 WW G2", "B9", rules=CLASSIC)
    picks = [bot.choose(seen) for _ in range(3600)]
    counted = Counter((pick["card"], pick.get("colour")) for pick in picks)
    assert counted == pytest.approx({("R1", None): 2400, **{("WW", colour): 300 for colour in "RYGB"}}, abs=70)
    assert all(pick["uno"] for pick in picks)


@pytest.mark.parametrize("name", [name for name in BOTS if BOTS[name].always_calls])
def test_a_bot_calls_uno_off_turn_and_otherwise_waits(name):
    assert choice(name, 1, "G1 G2", "B9") == {"type": "uno"}
    assert choice(name, 1, "G1 G2", "B9 B8") is None


@pytest.mark.parametrize("name", ["basic", "strong", "expert"])
def test_a_bot_catches_a_lone_card_but_does_not_guess_at_twins(name):
    assert choice(name, 2, "G1 G1", "B9", "G3 G4")["target"] == 1
    assert choice(name, 2, "G1 G1", "B9 B8", "G3 G4") is None


@pytest.mark.parametrize("name", ["basic", "strong"])
def test_a_bot_keeps_its_wild_plays_twins_stacks_and_jumps_in(name):
    assert choice(name, 0, "R1 WW G2 B3", "B9 B8 B7") == option("play R1")
    assert choice(name, 0, "R1 R1 G2 B3", "B9 B8 B7") == option("play R1 x2")
    assert choice(name, 1, "RD G1 G2", "BD B8 B7", moves=["0 play RD"]) == option("play BD")
    assert choice(name, 2, "G1 G2", "B9 B8", "R5 G3 G4") == option("jump_in R5")


def test_strong_finds_the_order_that_goes_out_in_one_turn():
    assert choice("strong", 0, "RS RD GD G4", "B9 B8 B7", rules=CLASSIC) == option("play RS")


def test_strong_remembers_what_a_seat_could_not_follow():
    bot, seen = informed("strong", 0, "G1 G2", "B9 B8 B7", turn=1, rules=CLASSIC, moves=["1 draw", "1 pass"])
    odds = bot.memory.odds(1, seen)
    assert odds.lacks(OF_COLOUR["R"]) == 1
    assert odds.lacks(OF_COLOUR["B"]) < 0.5


@pytest.mark.parametrize("colour", "GB")
def test_strong_turns_to_the_colour_that_its_rival_lacks(colour):
    moves = ["1 draw", "1 pass", "0 play R5", "1 play R8"]
    chosen = choice("strong", 0, "R5 G8 B8 Y2", "R8 Y9 Y7", top=f"{colour}5", turn=1, rules=CLASSIC, moves=moves)
    assert chosen["card"] == f"{colour}8"


def test_strong_bluffs_to_go_out_unless_somebody_has_challenged():
    bot, seen = informed("strong", 0, "WD R1", "B9 B8", rules=CLASSIC)
    assert bot.choose(seen) == option("play WD R")
    bot.observe([{"type": "challenged", "seat": 1, "target": 0, "bluff": False}])
    assert bot.choose(seen) == option("play R1")


def test_strong_challenges_a_big_hand_but_not_a_small_one():
    big = "WD " + " ".join(f"{colour}{number}" for colour in "GB" for number in range(1, 8))
    assert choice("strong", 1, big, "B9 B8", rules=CLASSIC, moves=["0 play WD G"]) == option("challenge")
    assert choice("strong", 1, "WD G1 G2", "B9 B8", rules=CLASSIC, moves=["0 play WD G"]) == option("draw")


def test_strong_swaps_with_the_smallest_hand():
    hands = ("R7 G1 G2 B3 B4 Y5", "B9 B8 B7 B6 B5 B4", "G3 G4")
    assert choice("strong", 0, *hands, rules={"seven_zero": True}) == option("play R7 @2")
