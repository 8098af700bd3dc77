import re
import subprocess
import sys
from collections import Counter
from copy import copy
from pathlib import Path
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from engine import Malformed
from engine.env import ACTIONS, CARDS, Action, UnoEnv, env
from engine.house_rules import teams
from engine.offers import offers
from tests.engine.chaos import random_rules
from tests.engine.test_docs import names, table_under
from tests.engine.test_hidden_cards import permuted

ROOT = Path(__file__).parents[2]
TABLES = [
    {"rules": {"preset": "party"}, "seats": 2},
    {"rules": {"preset": "classic"}, "seats": 3},
    {"rules": {"seven_zero": True, "challenge": True, "stacking": "any", "hand_size": 3}, "seats": 10},
    {"rules": {"team_size": 2, "last_card": "number"}, "seats": 4, "bots": {0: "strong", 3: "easy"}},
]


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros", "ignore:Observation space for each agent")
@pytest.mark.parametrize("table", TABLES)
def test_it_passes_pettingzoos_own_tests(table):
    api_test(env(**table), num_cycles=60)
    seed_test(lambda: env(**table), num_cycles=30)


def rounds(seeds, patience=0.6, most_steps=150):
    """Before each step of random play under random rules. Agents are slow to catch, or hands would only grow."""
    for seed in seeds:
        rng = Random(seed)
        seats = rng.choice([2, 3, 4, 6, 10])
        table = UnoEnv(random_rules(rng, seats), seats)
        table.reset(seed)
        for _ in range(most_steps):
            yield table, rng
            if not table._round.questions:
                break
            legal = np.flatnonzero(table.observe(table.agent_selection)["action_mask"]).tolist()
            lays = [action for action in legal if ACTIONS[action].card]
            table.step(rng.choice((lays or legal[:1]) if rng.random() < patience else legal))


def test_an_observation_does_not_depend_on_hidden_cards():
    changed = 0
    for table, rng in rounds(range(20)):
        if (state := table._round.state).phase == "match_over":
            continue
        seat = rng.randrange(table.seats)
        same, twin = asked_afresh(table, state), asked_afresh(table, permuted(state, seat, rng))
        changed += twin._round.state.hands != state.hands
        seen, seen_by_twin = same.observe(f"player_{seat}"), twin.observe(f"player_{seat}")
        assert all(np.array_equal(seen[part], seen_by_twin[part]) for part in seen)
    assert changed > 500


def asked_afresh(table, state):
    """A copy of the table in that state, before anybody has waited."""
    twin = copy(table)
    twin._round = again = copy(table._round)
    again.state, again._lots = state, Random(0)
    again.questions = again._questions()
    return twin


def test_every_move_of_every_seat_is_offered_if_the_others_wait_and_does_what_it_says():
    kinds = Counter()
    for table, _ in rounds(range(40)):
        state = table._round.state
        twin, reached = asked_afresh(table, state), set()
        while twin._round.questions:
            seat = twin._round.questions[0].seat
            for number, option in twin._allowed(f"player_{seat}").items():
                action = ACTIONS[number]
                target = action.target and (seat + action.target) % table.seats
                reached.add((seat, *action._replace(target=target)))
                assert (action.type, action.card, target) == (option["type"], option.get("card"), option.get("target"))
            del twin._round.questions[0]
        legal = {
            (seat, each["type"], each.get("card"), each.get("count", 1), each.get("colour"), each.get("target"))
            for seat in range(table.seats)
            for each in offers(state, seat)
            if each["type"] != "resign"
        }
        assert {move for move in reached if move[1] != "wait"} == legal
        kinds.update(move[1] for move in legal)
    assert kinds.keys() >= {action.type for action in ACTIONS} - {"wait"}


def test_a_last_draw_card_can_be_jumped_on_and_the_round_ends_once_nobody_does():
    table = UnoEnv({"preset": "party"}, 3)
    table.reset(1)
    position = {"top": "R5", "colour": "R", "turn": 0, "phase": "turn", "debt": 0, "called": (True,) * 3}
    table = asked_afresh(table, table._round.state._replace(hands=(("RD",), ("B1", "B2"), ("G1", "RD")), **position))
    table.agent_selection = "player_0"
    table.step(ACTIONS.index(Action("play", "RD")))
    allowed = [ACTIONS[number] for number in np.flatnonzero(table.last()[0]["action_mask"])]
    assert (table.agent_selection, allowed) == ("player_2", [Action("wait"), Action("jump_in", "RD")])
    table.step(ACTIONS.index(Action("wait")))
    assert table.rewards == {"player_0": 1, "player_1": -0.5, "player_2": -0.5}


def test_an_observation_says_what_the_table_holds_and_the_winning_team_is_rewarded():
    ended = 0
    for table, rng in rounds(range(25), patience=0.95, most_steps=300):
        state, seat = table._round.state, rng.randrange(table.seats)
        seen = table.observe(f"player_{seat}")
        assert table.observation_space(f"player_{seat}").contains(seen)
        part = {name: seen["observation"][where].tolist() for name, where in table.parts.items()}
        assert part["hand"] == [state.hands[seat].count(card) for card in CARDS]
        assert part["discards"] == [state.discards.count(card) for card in CARDS]
        assert part["counts"] == [len(hand) for hand in state.hands[seat:] + state.hands[:seat]]
        if state.phase == "match_over" and state.winner is not None:
            ended += 1
            winners = {state.winner, *teams.partners(state.rules, table.seats, state.winner)}
            assert [reward == 1 for reward in table.rewards.values()] == [
                each in winners for each in range(table.seats)
            ]
            assert sum(table.rewards.values()) == pytest.approx(0)
            assert all(table.terminations.values())
        elif state.phase != "match_over":
            assert not any(table.rewards.values())
    assert ended > 10


def test_a_masked_action_is_refused_and_changes_nothing():
    table = env()
    table.reset(seed=1)
    before = table.last()[0]
    legal = int(before["action_mask"].argmax())
    not_numbers = (None, legal + 0.7, str(legal), ACTIONS[legal], np.array([legal, legal]))
    for action in (int(before["action_mask"].argmin()), len(ACTIONS), -1, *not_numbers):
        with pytest.raises(ValueError, match="action_mask allows"):
            table.step(action)
    assert all(np.array_equal(before[part], table.last()[0][part]) for part in before)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"rules": {"twin": True}}, "twin"),
        ({"seats": 11}, "seats"),
        ({"rules": {"team_size": 2}, "seats": 5}, "whole teams"),
        ({"rules": "classic"}, 'rules must be {"preset"'),
        ({"bots": {2: "basic"}}, "a seat in bots must be 0..1"),
        ({"bots": {1: "clever"}}, "a name in bots must be random"),
        ({"bots": ["basic"]}, "bots must be {SEAT: NAME"),
        ({"bots": {0: "basic", 1: "basic"}}, "leave one"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_its_cause(given, cause):
    with pytest.raises((Malformed, ValueError), match=cause):
        env(**given)


def test_numpys_numbers_serve_as_pythons_do():
    three = np.int64(3)
    table = env({"hand_size": three, "twins": np.False_}, three, {np.int64(1): "basic"})
    same = env({"hand_size": 3, "twins": False}, 3, {1: "basic"})
    table.reset(seed=three)
    same.reset(seed=3)
    action = table.last()[0]["action_mask"].argmax()
    table.step(np.array(action))
    same.step(int(action))
    assert table.events("player_0") == same.events("player_0")


@pytest.mark.parametrize("seed", [-1, 1.5, "1"])
def test_a_seed_that_would_deal_as_another_does_is_refused(seed):
    with pytest.raises(ValueError, match="seed must be a whole number"):
        env().reset(seed=seed)


@pytest.mark.parametrize("method", ["observe", "view", "events"])
def test_asking_too_soon_or_for_a_bots_seat_says_so(method):
    table = UnoEnv(bots={1: "basic"})
    with pytest.raises(RuntimeError, match="call reset"):
        getattr(table, method)("player_0")
    table.reset(1)
    with pytest.raises(KeyError, match="They are player_0"):
        getattr(table, method)("player_1")


def test_without_numba_an_expert_is_refused_before_the_deal(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(ModuleNotFoundError, match="pip install numba"):
        env(bots={1: "expert"})


def test_the_manual_lists_the_parts_and_the_actions():
    table = env(seats=3)
    sizes = {
        names(row[0])[0]: eval(row[1].replace("×", "*"), {"seats": 3}) for row in table_under("gym.md", "Observations")
    }
    assert list(sizes.items()) == [(name, where.stop - where.start) for name, where in table.parts.items()]
    ranges = re.findall(r"^\| (\d+) to (\d+) \|(.*?)\|", (ROOT / "docs/gym.md").read_text("utf-8"), re.M)
    for first, last, kinds in ranges:
        assert list(dict.fromkeys(action.type for action in ACTIONS[int(first) : int(last) + 1])) == names(kinds)
    assert int(ranges[-1][1]) + 1 == len(ACTIONS)


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, timeout=240)


def test_without_pettingzoo_the_engine_loads_and_the_gym_says_what_to_install():
    done = python("-S", "-c", "import engine.cli, engine.bots; print('loaded'); import engine.env")
    assert (done.stdout, done.stderr.split(": ")[-1]) == ("loaded\n", "pip install pettingzoo\n")


def test_the_documented_agent_learns_to_beat_random():
    source = re.search(r"```python\n(.*?)```", (ROOT / "docs/gym.md").read_text("utf-8"), re.S)[1]
    done = python("-c", source, "300", "300")
    assert done.returncode == 0, done.stderr
    assert float(re.search(r"interval ([\d.]+)%", done.stdout)[1]) > 50
