"""Teams, set rounds and elimination over whole matches, and the sums that need no cards."""

from collections import Counter
from copy import deepcopy
from itertools import pairwise

import pytest

from engine import Malformed, Rules, read_rules, replay, scoring, view
from engine.decide.opening import position_of, start
from engine.export import BadLog, read
from engine.house_rules import last_card, teams
from engine.log import Row
from engine.referee import set_up
from engine.scoring import Score
from engine.verify import verify
from tests.engine.chaos import chaotic_match
from tests.engine.notation import Table
from tests.engine.test_golden import GOLDEN

MATCHES = range(120)


def test_adding_up_without_cards_agrees_with_every_match():
    reasons = Counter()
    for seed in MATCHES:
        match = chaotic_match(seed)
        rules, seats = match.states[0].rules, len(match.states[0].hands)
        score, dealer = Score((0,) * seats), None
        for event in (event for row in match.rows for event in row.events):
            if event["type"] == "round_dealt":
                assert dealer is None or event["dealer"] == scoring.next_dealer(score, dealer), seed
                assert [seat for seat, hand in enumerate(event["hands"]) if hand] == score.staying, seed
                dealer = event["dealer"]
            elif event["type"] == "left":
                score = score._replace(left=(*score.left, event["seat"]))
            elif event["type"] == "round_ended":
                held = [scoring.hand_points(hand) for hand in event["hands"]]
                score = scoring.after_round(rules, score, event["winner"], held)
            elif event["type"] == "match_ended":
                assert (event["totals"], event["places"]) == (list(score.totals), scoring.places(rules, score)), seed
                if event["reason"] in ("target", "rounds", "elimination"):
                    assert scoring.ending(rules, score) == event["reason"], seed
                    reasons[event["reason"]] += 1
    assert len(reasons) == 3


def test_partners_stay_level_and_whoever_is_out_stays_as_they_were():
    for seed in MATCHES:
        for before, state in pairwise(chaotic_match(seed).states):
            team_of = teams.of_seats(state.rules, len(state.hands))
            for shared in (state.totals, state.places or state.totals):
                stayed = {(team, shared[seat]) for seat, team in enumerate(team_of) if seat not in state.left}
                assert len(stayed) == len(dict(stayed)), (seed, state.seq)
            for seat in before.out:
                assert state.totals[seat] == before.totals[seat], (seed, state.seq)
                assert (state.turn != seat, view(state, seat)["options"]) == (True, []), (seed, state.seq)
            if state.winner is not None and before.winner is None:
                assert not last_card.bars(state.rules, state.top), (seed, state.seq)


def test_going_out_later_places_higher_whatever_the_totals():
    score = Score((-90, -510, -700, -510, -520, 0), left=(5,), eliminated=((1,), (2, 3, 4)))
    assert scoring.places(Rules(scoring="elimination"), score) == [1, 5, 4, 2, 3, 6]


def test_an_eliminated_seat_is_shown_then_dealt_out_and_not_waited_for():
    table = Table("R1", "B9", "WW", "G3", rules={"scoring": "elimination", "target": 50}).do("0 play R1")
    assert (view(table.state, None)["hands"][2], view(table.state, 0)["eliminated"]) == (("WW",), (2,))
    table.do("2 ready -> not_now", "2 resign -> not_now", "server disqualify @2 -> invalid")
    table.do("0 ready", "1 ready", "3 ready")
    assert (table.state.round, table.state.hands[2], table.state.after(1, 1)) == (2, (), 3)


def test_a_tie_after_the_last_round_is_played_off_until_one_leads():
    rules, score, endings = Rules(rounds=2), Score((0, 0)), []
    for winner, held in ((0, [0, 9]), (None, [5, 5]), (1, [9, 0]), (1, [0, 0]), (1, [1, 0])):
        score = scoring.after_round(rules, score, winner, held)
        endings.append(scoring.ending(rules, score))
    assert endings == [None, None, None, None, "rounds"]


@pytest.mark.parametrize(("size", "seats"), [(2, 2), (2, 5), (3, 4), (5, 5)])
def test_the_seats_must_make_two_whole_teams(size, seats):
    with pytest.raises(Malformed, match="whole teams"):
        read_rules({"team_size": size}, seats)


def test_the_referee_refuses_partners_with_different_totals():
    with pytest.raises(Malformed, match="same for partners"):
        set_up({"team_size": 2}, {"hands": [["R1"]] * 4, "top": "R5", "totals": [1, 0, 0, 0]})


def golden(name):
    header, rows = read((GOLDEN / f"{name}.jsonl").read_bytes())
    return list(rows), header["secret"]


def pay_the_winner_alone(events, event):
    for seat in teams.partners(Rules(team_size=2), len(event["points"]), event["winner"]):
        event["totals"][seat] -= event["points"][seat]
        event["points"][seat] = 0


@pytest.mark.parametrize(
    ("name", "kind", "forge", "problem"),
    [
        ("teams", "round_ended", pay_the_winner_alone, "score"),
        ("teams", "match_ended", lambda _, event: event.update(places=[1, 2, 3, 4]), "score"),
        ("elimination", "eliminated", lambda _, event: event.update(seats=[]), "score"),
        ("elimination", "eliminated", lambda events, event: events.append(event), "score"),
        ("elimination", "eliminated", lambda events, event: events.remove(event), "events"),
        ("elimination", "round_dealt", lambda _, event: event.update(eliminated=[[99]]), "shuffle"),
        ("rounds", "round_dealt", lambda _, event: event.update(unscored=1), "events"),
        ("rounds", "match_ended", lambda events, event: events.remove(event), "events"),
    ],
)
def test_a_forged_score_or_elimination_fails_where_it_is(name, kind, forge, problem):
    rows, secret = golden(name)
    row, event = next((row, event) for row in rows for event in row.events if event["type"] == kind)
    forge(row.events, event)
    with pytest.raises(BadLog) as caught:
        verify(rows, secret)
    assert (caught.value.problem, caught.value.seq) == (problem, row.seq)


def test_a_position_carries_its_eliminations_but_cannot_put_everyone_out():
    rows, secret = golden("elimination")
    state = next(step.state for step in replay(rows) if step.state.eliminated and step.state.turn is not None)
    seats = len(state.hands)
    _, events = start(state.rules, seats, 0, secret, opening={"position": position_of(state)})
    first = Row(1, 0, "clock", {"type": "start"}, events)
    assert verify([first], secret).state.eliminated == state.eliminated
    for eliminated in ([list(range(seats))], [[state.turn]], [[seats]]):
        forged = deepcopy(first)
        forged.events[1]["position"]["eliminated"] = eliminated
        with pytest.raises(BadLog, match="can't be read"):
            verify([forged], secret)
