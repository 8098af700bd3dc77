"""What must hold in every match, whatever its rules."""

import json
from random import Random

import pytest

from engine import Command, Refusal, Row, Shuffler, decide, read_command, replay, start, view
from engine.cards import COLOURS, DECK
from engine.evolve import EVENT_TYPES
from engine.log import deals, skip_to_deal
from tests.engine.chaos import chaotic_match, random_rules, wild_guess

SEEDS = range(120)


def matches(step=1):
    return ((seed, chaotic_match(seed)) for seed in SEEDS[::step])


def test_these_matches_reach_every_kind_of_event():
    seen = {event["type"] for _, match in matches() for row in match.rows for event in row.events}
    assert set(EVENT_TYPES) - seen == {"position_set"}


def test_all_108_cards_are_always_somewhere():
    for seed, match in matches():
        for state in match.states:
            cards = [state.top, *state.pile, *state.discards, *(card for hand in state.hands for card in hand)]
            assert tuple(sorted(cards)) == DECK, (seed, state.seq)


def test_a_running_match_always_waits_for_something():
    for seed, match in matches():
        for state in match.states:
            if state.status == "running":
                assert state.due >= state.now, (seed, state.seq)
                assert state.phase in ("closing", "round_over") or state.hands[state.turn], (seed, state.seq)


def test_replaying_the_stored_json_gives_the_live_states():
    for seed, match in matches():
        rows = [Row(*row) for row in json.loads(json.dumps(match.rows))]
        assert [step.state for step in replay(rows)] == match.states, seed


def test_replay_can_begin_at_any_deal():
    later_deals = 0
    for seed, match in matches():
        for row in match.rows:
            if deals(row.events):
                later_deals += row.seq > 1
                state = skip_to_deal(match.rows[0].events[0], row.seq, row.at, row.events)
                states = [state, *(step.state for step in replay(match.rows[row.seq :], state))]
                assert states == match.states[row.seq - 1 :], (seed, row.seq)
    assert later_deals > 20


def test_every_offered_option_is_accepted_and_is_no_mistake():
    for seed, match in matches():
        shuffler = match.shuffler
        for state in match.states[seed % 3 :: 3]:
            for seat in range(len(state.hands)):
                for option in view(state, seat)["options"]:
                    command = read_command({**option, "seen": state.seq}, seat)
                    outcome = decide(state, command, option.get("not_before", state.now), shuffler)
                    assert not isinstance(outcome, Refusal), (seed, state.seq, command, outcome)
                    assert all(event["type"] != "mistaken" for event in outcome.events), (seed, state.seq, command)


def test_every_move_that_is_accepted_was_offered():
    for seed, match in matches():
        rng, shuffler = Random(seed), match.shuffler
        for state in match.states:
            seat = state.turn if state.turn is not None and rng.random() < 0.5 else rng.choice(state.staying)
            command = wild_guess(state, seat, rng)
            outcome = decide(state, command, state.now, shuffler)
            if not isinstance(outcome, Refusal) and all(event["type"] != "mistaken" for event in outcome.events):
                # The seat on turn may send its jump-in as a play.
                kinds = ("play", "jump_in") if command.type == "play" else (command.type,)
                assert any(
                    option["type"] in kinds
                    and all(option[name] == getattr(command, name) for name in option.keys() - {"type", "not_before"})
                    for option in view(state, seat)["options"]
                ), (seed, state.seq, command)


@pytest.mark.parametrize("seats", [2, 3, 5, 10])
def test_rounds_end_when_seats_play_what_they_can(seats):
    for seed in range(25):
        rng = Random(seed)
        secret = rng.randbytes(32).hex()
        state, _ = start(random_rules(rng, seats), seats, 0, secret, opening={"bell": True})
        while state.phase != "match_over":
            assert state.seq < 10_000, seed
            if state.turn is None:
                command, now = Command("timeout"), state.due
            else:
                options = view(state, state.turn)["options"]
                moves = [option for option in options if option["type"] in ("play", "choose_colour")]
                command, now = read_command(rng.choice(moves or options[:1]), state.turn), state.now
            state = decide(state, command, now, Shuffler(secret)).state
        assert state.points is not None
        assert state.colour in COLOURS
