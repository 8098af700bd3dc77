from random import Random

import numpy as np
import pytest

from engine import PRESETS, read_rules, redact, replay, view
from engine.bots import duel, make_bot
from engine.bots.table import play_match
from engine.sim import policy, search, stakes, warming
from tests.sim.given import Round


def choice(table, seat=0, seed=0):
    for other, hand in enumerate(table.state.hands):
        if len(hand) == 1:
            table.then(other, "uno")
    bot = make_bot("expert", table.state.rules, seat, Random(seed))
    bot.observe(redact(event, seat) for event in table.events)
    return bot.choose(view(table.state, seat))


@pytest.fixture
def no_opinion(monkeypatch):
    """The policy prefers nothing at the root, so that the rollouts alone choose."""
    monkeypatch.setattr(search.Position, "preferences", lambda _, options: [0.0] * len(options))


def test_the_same_seed_plays_the_same_round():
    first, second = (
        play_match(["expert", "strong"], PRESETS["party"], Random(3), opening={"bell": True})[0] for _ in range(2)
    )
    assert first == second


def test_a_decision_keeps_to_its_count_of_rollouts_and_a_forced_one_has_none(monkeypatch, no_opinion):
    counts, roll_out = [], search.Position.roll_out

    def counted(position, candidates, count):
        counts.append(len(candidates) * count)
        return roll_out(position, candidates, count)

    monkeypatch.setattr(search.Position, "roll_out", counted)
    assert (choice(Round({}, ["R1 G2 G3", "B1 B2"], "R5"))["card"], counts) == ("R1", [])
    choice(Round({}, ["R1 R2 R3 R4 G7 G8", "B1 B2 B3 B4 B6"], "R5"))
    assert 0 < sum(counts) <= search.ROLLOUTS[True]


def test_rollouts_find_the_order_that_goes_out_in_one_turn(no_opinion):
    assert choice(Round({}, ["R2 RS GS G4 RR", "B9 B8"], "R5"))["card"] in ("RS", "RR")
    assert choice(Round({}, ["R4 RS", "B9"], "R5"))["card"] == "RS"


def test_it_skips_an_opponent_who_is_about_to_go_out_so_that_its_partner_can(no_opinion):
    table = Round({"team_size": 2}, ["R1 RS G2 G3 B4 B6 Y7", "B9", "Y9", "Y1 Y2 Y3 Y4 G5 G6"], "R5")
    assert choice(table)["card"] == "RS"


def test_near_the_end_it_sheds_the_points_that_would_lose_the_match():
    hands = ["R1 WW G2 G3 B4 Y1", "B9"]
    assert choice(Round({}, hands, "R5", totals=[0, 0]))["card"] == "R1"
    assert choice(Round({}, hands, "R5", totals=[490, 450]))["card"] == "WW"


@pytest.mark.parametrize(
    ("rules", "totals", "points", "chances"),
    [
        ({}, [480, 490], [[20, 0], [0, 10]], [1000, 0]),
        ({"scoring": "penalty"}, [-450, -490, -400], [[0, -10, -60], [0, -10, -40]], [1000, 0]),
        ({"scoring": "elimination"}, [-490, -490, -490], [[0, -10, -10], [-10, 0, -5]], [1000, 0]),
        (
            {"rounds": 1, "team_size": 2},
            [10, 40, 10, 40],
            [[31, 0, 31, 0], [30, 0, 30, 0], [29, 0] * 2],
            [1000, 500, 0],
        ),
    ],
)
def test_a_round_that_ends_the_match_is_worth_all_or_nothing(rules, totals, points, chances):
    seen = view(Round(rules, ["R1", "R2", "R3", "R4"][: len(totals)], "R5", totals).state, 0)
    assert stakes.points_matter(read_rules(rules), seen)
    assert stakes.match_chances(read_rules(rules), seen, np.array(points)).tolist() == chances


def test_until_the_simulator_is_loaded_a_bot_that_may_not_wait_moves_as_strong_would(monkeypatch):
    monkeypatch.setattr(warming, "ready", lambda: False)
    monkeypatch.setattr(warming, "load", lambda: pytest.fail("it waited"))
    rules = PRESETS["party"]
    expert, strong = (make_bot(name, rules, 0, Random(0)) for name in ("expert", "strong"))
    expert.may_wait = False
    for state, events in replay(play_match(["basic"] * 3, rules, Random(1), opening={"bell": True})[0]):
        for bot in (expert, strong):
            bot.observe(redact(event, 0) for event in events)
        assert expert.choose(view(state, 0)) == strong.choose(view(state, 0))


@pytest.mark.parametrize("preset", PRESETS)
def test_the_policy_alone_beats_random(monkeypatch, preset):
    monkeypatch.setattr(search, "ROLLOUTS", {True: 0, False: 0})
    wins = list(duel.winners(["expert", "random"], PRESETS[preset], 120, seed=2)).count(0)
    assert duel.interval(wins, 120)[0] > 0.5


def test_one_command_fits_a_policy_that_has_learnt_to_keep_its_wild(monkeypatch, tmp_path):
    from engine.sim import train

    monkeypatch.setattr("sys.argv", ["train", "--rounds=20000", "--only=two_forced", f"--to={tmp_path / 'new.npz'}"])
    train.main()
    monkeypatch.setattr(policy, "WEIGHTS", tmp_path / "new.npz")
    monkeypatch.setattr(policy, "network", policy.network.__wrapped__)
    monkeypatch.setattr(search, "ROLLOUTS", {True: 0, False: 0})
    assert sorted(np.load(policy.WEIGHTS)) == sorted(policy.NETWORKS.values())
    for kept in ("G2 G3 B4", "Y1 Y2 Y3 Y4 B8", "G9 B2", "GS B1 Y3 G6", "B7 B8 B9", "Y6 G7 G8 B1 B3"):
        assert choice(Round({}, [f"R1 WW {kept}", "R2 R3 R4 R6 R7"], "R5"))["card"] == "R1"
