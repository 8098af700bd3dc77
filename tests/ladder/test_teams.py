"""Results and ratings under partners, a set number of rounds and elimination."""

from random import Random

import pytest

from engine import Command, read_command, view
from engine.bots import make_bot
from matches.clubhouse.services import turns
from matches.ladder.models import Change, Rating
from matches.ladder.services import computing, profiles, publishing, queue, rating, voiding
from matches.ladder.skill import RATER, START, Finish, Skill
from matches.service import lobby, pace, play, results
from tests.fixtures.tables import api, dealt, move, outcome, player, rules, url
from tests.ladder.results import numbers, players

DOUBLES = {"team_size": 2, "rounds": 1, "hand_size": 3}
KNOCK_OUT = {"scoring": "elimination", "target": 20, "hand_size": 3}


def gains(*table):
    return [round(skill.mu - START) for skill in RATER.rate([Finish(Skill(), *each) for each in table])]


def test_newcomers_move_in_a_team_as_they_do_alone():
    assert gains((1, False, 0), (2, False, 1), (1, False, 0), (2, False, 1)) == [9, -9, 9, -9]


def test_a_quitter_loses_though_the_partner_wins():
    assert gains((1, False, 0), (2, False, 1), (3, True, 0), (2, False, 1)) == [9, -9, -9, -9]


def test_a_team_with_an_unrated_member_is_not_taken_for_half_as_good():
    assert gains((1, False, 0), (2, False, 1), (2, False, 1)) == [9, -9, -9]


def test_a_win_beside_a_strong_partner_earns_less():
    def beside(partner):
        return RATER.rate([Finish(Skill(), 1, team=0), Finish(partner, 1, team=0), *[Finish(Skill(), 2, team=1)] * 2])

    assert START < beside(Skill(1900))[0].mu < beside(Skill(1100))[0].mu


def rated_match(users, options):
    return lobby.seat_match(users, rules(**options), rated=True)


def play_until(match, done=lambda state: False):
    while (state := play.state_of(match.id)).phase != "match_over" and not done(state):
        if state.phase == "round_over":
            move(match, next(seat for seat in state.staying if seat not in state.ready), "ready")
        elif state.turn is None:
            raise AssertionError("these rules have no closing window")
        else:
            seen = view(state, state.turn)
            seen["options"] = [option for option in seen["options"] if option["type"] != "catch"]
            choice = make_bot("basic", state.rules, state.turn, Random(0)).choose(seen)
            play.submit_blocking(match.id, read_command(choice, state.turn))
    return state


def settle(match):
    results.record(match.id)
    rating.rate_waiting()
    changes = {change.user_id: change.gain for change in Change.objects.filter(result__match=match)}
    return [(seat.place, changes.get(seat.user_id)) for seat in match.seats.all()]


@pytest.fixture
def publish(db):
    def published(options):
        options = {**options, "closing_ms": 0}
        return publishing.publish("Ours", rules(**options)).key, options

    return published


def test_partners_change_and_voiding_agrees_with_a_rebuild(publish):
    (ladder, options), (a, b, c, d) = publish(DOUBLES), players(*"abcd")
    matches = [rated_match(users, options) for users in ([a, b, c, d], [a, c, b, d], [a, b, d, c])]
    for match in matches:
        play_until(match)
    first, *later = map(settle, matches)
    assert first in ([(1, 9), (2, -9)] * 2, [(2, -9), (1, 9)] * 2)
    assert all((place == 1) == (gain > 0) for table in later for place, gain in table)
    voiding.void(matches[0], a, "A test")
    voiding.recompute(None, matches[0].pk)
    voided = numbers()
    computing.compute(ladder, None)
    assert (numbers(), set(Rating.objects.values_list("matches", flat=True))) == (voided, {2})


@pytest.fixture(autouse=True)
def no_progress(monkeypatch):
    monkeypatch.setattr(voiding.running, "report", lambda *_: None)


def test_a_match_that_both_opponents_quit_is_rated_and_one_cut_short_is_not(publish):
    _, options = publish(DOUBLES)
    quit, cut = (rated_match([player() for _ in range(4)], options) for _ in range(2))
    move(quit, 1, "resign")
    move(quit, 3, "resign")
    play.submit_blocking(cut.id, Command("end"))
    assert (settle(quit), settle(cut)) == ([(1, 9), (3, -9), (1, 9), (2, -9)], [(1, None)] * 4)


def test_elimination_is_rated_by_place_and_nobody_has_quit(publish):
    match = rated_match(players(*"abc"), publish(KNOCK_OUT)[1])
    play_until(match)
    table = sorted(settle(match))
    assert (table[0][1] > 0, table[-1][1] < 0, match.seats.filter(left=True).exists()) == (True, True, False)


def test_an_elimination_that_is_cut_short_is_unrated_though_a_total_passed_the_target(db):
    ladder = publishing.publish("Ours", rules(**KNOCK_OUT))
    match = dealt([["R1"], ["WW"], ["B1"]], **KNOCK_OUT)
    match.ladder = ladder.key
    match.save(update_fields=["ladder"])
    move(match, 0, "play", card="R1")
    play.submit_blocking(match.id, Command("end"))
    assert settle(match) == [(1, None), (3, None), (2, None)]


def test_an_eliminated_player_watches_and_is_free_to_queue(db):
    match = dealt([["R1"], ["WW"], ["B1"]], **KNOCK_OUT)
    match.ladder = "party"
    match.save(update_fields=["ladder"])
    for user in match.users:
        queue.join(user, "party", 2)
    move(match, 0, "play", card="R1")
    move(match, 0, "ready")
    move(match, 2, "ready")
    client = api(match.users[1])
    seen = client.get(url(match)).json()["view"]
    assert (seen["round"], seen["eliminated"], seen["hand"], seen["options"], seen["hands"]) == (2, [1], [], [], None)
    resign = client.post(url(match, "commands/"), {"id": "r", "seen": 1, "type": "resign"}, format="json")
    assert outcome(resign) == (409, "not_now")
    assert [queue.is_asked(user) for user in match.users] == [True, False, True]
    assert not turns.on_turn([match.users[1].pk]).get(match.users[1].pk)


def test_an_eliminated_players_rounds_end_with_the_elimination(db):
    match = dealt([["R1"], ["WW"], ["B1"]], **KNOCK_OUT, closing_ms=0)
    move(match, 0, "play", card="R1")
    state = play_until(match)
    results.record(match.id)
    assert [seat.rounds for seat in match.seats.all()] == [state.round, 1, state.round]


def test_bots_play_on_for_one_who_is_eliminated_though_another_has_left(db):
    match = dealt([["R1"], ["WW"], ["B1"], ["B2"]], bots={0: "basic", 3: "basic"}, **KNOCK_OUT)
    move(match, 2, "resign")
    move(match, 0, "play", card="R1")
    state = play.state_of(match.id)
    assert (state.humans, state.status, pace.is_deserted(state)) == ([], "running", False)


def test_partners_share_a_win_and_are_no_rivals_but_a_leaver_shares_nothing(db):
    match = dealt([["R1"], ["B9"], ["WW"], ["G3"], ["G4"], ["G5"]], team_size=3, rounds=1)
    move(match, 4, "resign")
    move(match, 0, "play", card="R1")
    results.record(match.id)
    records = [profiles.totals(profiles.results(user)) for user in match.users]
    assert [(each["won"], each["rounds_taken"]) for each in records] == [(1, 1), (0, 0)] * 2 + [(0, 0)] * 2
    assert (records[0]["full_played"], match.sides) == (0, 3)
    rivals = profiles.head_to_head(match.users[2], profiles.results(match.users[2]))
    assert [(row["rival"], row["ahead"]) for row in rivals] == [(user, 1) for user in match.users[1::2]]
