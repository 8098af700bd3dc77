"""Rounds with real cards: slips typed at the desk, and scorepads kept at the tables."""

import re

import pytest

from matches.common.errors import Refused
from matches.models import Match
from matches.tournaments.services import real_cards, rounds, rulings, scores, taking_back, timers
from tests.fixtures.serving import browser_of
from tests.scorepads.pads import enter
from tests.tournaments.evening import boss, let_pass, score_round, seated, start_round, tournament_of, undo_round

pytestmark = pytest.mark.django_db


def under_way(players=4, rules=None, **settings):
    tournament = tournament_of(players, rules, real_cards=True, **settings)
    return tournament, start_round(tournament)


def pad_of(table):
    return real_cards.open_scorepad(table, boss(), {each.pk for each in seated(table)})


def result(table):
    tournament = table.round.tournament
    timers.tick_all()
    so_far = scores.load(tournament)
    lines = [so_far.line(each.pk, table.round.number) for each in seated(table)]
    return [(line.place, line.cards) if line.kind == "played" else line.kind for line in lines]


def hidden_in(page):
    return dict(re.findall(r'type="hidden" name="(drawn|shown|doubted)" value="([^"]*)"', page))


def type_slip(table, totals, places=(), page=""):
    """`page` is the one that was open."""
    fields = {f"score{side}": total for side, total in enumerate(totals)}
    fields |= {f"place{side}": place for side, place in enumerate(places)} | hidden_in(page)
    address = f"{table.round.tournament.get_absolute_url()}organise/rounds/{table.round.number}/results/"
    return browser_of(boss())[0].post(f"{address}?table={table.number}", fields, follow=True).text


def test_a_start_opens_no_match_and_no_clock_forfeits_anybody(client):
    tournament, (table,) = under_way(round_minutes=20)
    phone = browser_of(seated(table)[2].user)[0]
    assert "Table 1 · Seat 3" in phone.get(tournament.get_absolute_url()).text
    assert "30 seconds" not in phone.get(tournament.get_absolute_url()).text
    assert "data-until" in client.get(f"{tournament.get_absolute_url()}projector/").text
    let_pass(days=2)
    assert result(table) == ["live"] * 4
    assert "Last round of cards" in phone.get(tournament.get_absolute_url()).text
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("rules", "totals", "places", "expected"),
    [
        ({}, ["120", " \uff15\uff11\uff10 ", "X", "120"], [], [(2, 120), (1, 510), "forfeit", (2, 120)]),
        ({}, [0, 0, 0, "-"], [3, 1, 2, ""], [(3, 0), (1, 0), (2, 0), "forfeit"]),
        ({"scoring": "penalty"}, [510, -40, 0, 200], [], [(4, -510), (2, -40), (1, 0), (3, -200)]),
    ],
)
def test_a_slip_is_read_as_people_write_it(rules, totals, places, expected, client):
    tournament, (table,) = under_way(rules=rules)
    type_slip(table, totals, places)
    assert result(table) == expected
    assert [each.checked_in for each in seated(table)] == [each != "forfeit" for each in expected]
    board = client.get(f"{tournament.get_absolute_url()}rounds/").text
    assert "Finished" in board
    assert "Corrected" not in board


@pytest.mark.parametrize(
    ("rules", "totals", "places", "cause"),
    [
        ({}, ["12o", 1, 2, 3], [], "whole number"),
        ({}, [777, 1, 2, ""], [], "required"),
        ({}, [777, 1, 2, 3], [1], "a place, or nobody"),
        ({"scoring": "elimination"}, [777, 1, 502, 503], [], "who lasted longest"),
    ],
)
def test_a_slip_that_cannot_be_read_keeps_what_was_typed(rules, totals, places, cause):
    _tournament, (table,) = under_way(rules=rules)
    page = type_slip(table, totals, places)
    assert cause in page
    assert f'value="{totals[0]}"' in page
    assert result(table) == ["live"] * 4


def test_a_slip_can_be_typed_again_until_the_next_round_starts():
    tournament, (table,) = under_way()
    for totals in ([1, 2, 3, "x"], [1, 2, 3, "x"], [1, 2, 3, 4]):
        page = type_slip(table, totals)
    assert "had a result" in page
    assert tournament.acts.filter(kind="result").count() == 2
    assert all(each.checked_in for each in seated(table))
    start_round(tournament)
    assert "correct it" in type_slip(table, [4, 3, 2, 1])
    assert result(table) == [(4, 1), (3, 2), (2, 3), (1, 4)]


def test_an_online_table_takes_no_slip():
    (table,) = start_round(tournament_of(2))
    with pytest.raises(Refused, match="plays online"):
        real_cards.type_in(table, boss(), [1, 2], [0, 0])


def test_players_open_one_scorepad_without_whoever_did_not_come():
    tournament, (table,) = under_way()
    players = seated(table)
    address = f"{tournament.get_absolute_url()}rounds/1/tables/1/scorepad/"
    opened = browser_of(players[0].user)[0].post(address, {"here": [players[seat].pk for seat in (0, 2, 3)]})
    assert browser_of(players[3].user)[0].post(address, {"here": [each.pk for each in players]}).url == opened.url
    table.refresh_from_db()
    score_round(table.scorepad, 2, 250)
    assert result(table) == [(2, 0), "forfeit", (2, 0), (1, 500)]


def test_a_scorepad_can_play_on_until_the_next_round_starts():
    tournament, (table,) = under_way(2, table_size=2)
    pad = score_round(pad_of(table), 0, 520)
    rounds.draft(tournament, boss())
    undo_round(pad)
    with pytest.raises(Refused):
        rounds.start(tournament, boss(), 2)
    assert result(table) == ["live"] * 2
    score_round(pad, 1, 510)
    start_round(tournament)
    with pytest.raises(Refused, match="closed"):
        undo_round(pad)
    assert result(table) == [(2, 0), (1, 510)]


def test_a_slip_voids_a_scorepad_only_if_they_differ():
    _tournament, (table,) = under_way(2, table_size=2)
    pad = score_round(pad_of(table), 0, 520)
    for totals, void in (([520, 0], False), ([52, 500], True)):
        type_slip(table, totals)
        pad.refresh_from_db()
        assert bool(pad.voided_at) == void
        assert [cards for _place, cards in result(table)] == totals


def test_the_bell_allows_one_more_round_and_ending_needs_scores():
    tournament, (first, second, third) = under_way(6, table_size=2, round_minutes=20)
    pads = [score_round(pad_of(table), 0, 30) for table in (first, second)]
    let_pass(minutes=21)
    assert result(first) == ["live"] * 2
    score_round(pads[0], 1, 45)
    assert result(first) == [(2, 30), (1, 45)]
    with pytest.raises(Refused, match="Table 3 has no scores"):
        rulings.end(tournament, boss(), None, "Closing time")
    rulings.void(third, boss(), "They left")
    rulings.end(tournament, boss(), None, "Closing time")
    assert result(second) == [(1, 30), (2, 0)]


def test_a_race_carries_totals_to_the_scorepad_and_a_taken_back_one_is_void():
    tournament, (table,) = under_way(3, format="race")
    type_slip(table, [70, 0, 0])
    leader = seated(table)[0]
    (table,) = start_round(tournament)
    pad = score_round(pad_of(table), seated(table).index(leader), 10)
    assert pad.seats.get(user=leader.user).total == 90
    assert (1, 20) in result(table)
    taking_back.take_back(tournament, boss(), 2, "Wrong deck")
    pad.refresh_from_db()
    assert pad.voided_at
    assert scores.load(tournament).by_id[leader.pk].points == 70


@pytest.mark.parametrize(
    ("settings", "totals", "doubt"),
    [
        ({}, [5100, 20], "5100 is more than"),
        ({}, [510, 520], "only one total"),
        ({"rules": {"scoring": "zero_sum"}}, [510, -501], "come to 9"),
        ({"format": "race"}, [70, 45], "only whoever went out"),
    ],
)
def test_totals_that_no_game_ends_on_are_asked_about_once(settings, totals, doubt):
    _tournament, (table,) = under_way(2, table_size=2, **settings)
    page = type_slip(table, totals)
    assert doubt in page
    assert result(table) == ["live"] * 2
    type_slip(table, totals, page=page)
    assert [cards for _place, cards in result(table)] == totals


def test_a_slip_left_open_overwrites_no_other_desk_and_reaches_no_other_players():
    tournament, (table,) = under_way(2, table_size=2)
    left_open = type_slip(table, ["", ""])
    type_slip(table, [500, 20])
    assert "just come in" not in type_slip(table, [500, 20], page=left_open)
    asked = type_slip(table, [20, 500], page=left_open)
    assert "just come in" in asked
    assert result(table) == [(1, 500), (2, 20)]
    type_slip(table, [20, 500], page=asked)
    assert result(table) == [(2, 20), (1, 500)]
    taking_back.take_back(tournament, boss(), 1, "Too soon")
    assert "has been taken back" in type_slip(table, [20, 500], page=left_open)
    phone = browser_of(tournament.entrants.first().user)[0]
    address = f"{tournament.get_absolute_url()}rounds/1/tables/1/scorepad/"
    assert "has been taken back" in phone.get(address, follow=True).text
    (table,) = start_round(tournament)
    assert "drawn again" in type_slip(table, [20, 500], page=left_open)
    assert result(table) == ["live"] * 2


def test_places_given_by_hand_are_kept_when_a_slip_is_typed_again():
    tournament, (table,) = under_way(2, table_size=2)
    type_slip(table, [90, 90], [2, 1])
    page = browser_of(boss())[0].get(f"{tournament.get_absolute_url()}organise/rounds/1/results/?table=1").text
    assert re.findall(r'name="place\d" value="(\d)"', page) == ["2", "1"]


def test_a_races_slip_counts_the_round_of_cards_won_and_a_correction_keeps_it():
    tournament, (table,) = under_way(2, format="race", table_size=2)
    type_slip(table, [70, 0])
    rulings.correct(table, boss(), "Miscounted", [1, 2], [75, 0])
    assert [(row.points, row.rounds_won) for row in scores.load(tournament).ranking] == [(75, 1), (0, 0)]
    (table,) = start_round(tournament)
    behind = [each.carried for each in table.sittings.all()].index(0)
    pad = score_round(pad_of(table), behind, 10)
    type_slip(table, [10 * (seat == behind) for seat in range(2)])
    pad.refresh_from_db()
    assert not pad.voided_at
    page = browser_of(boss())[0].get(pad.get_absolute_url()).text
    assert f"{seated(table)[behind].name} went out" in page
    assert "wins the game" not in page


def test_a_disqualified_player_writes_no_more_in_the_scorepad():
    _tournament, (table,) = under_way(3, table_size=3)
    pad, (cheat, other, _third) = pad_of(table), seated(table)
    rulings.disqualify(cheat, boss(), "Hid a card")
    assert "You have been disqualified" in browser_of(cheat.user)[0].get(pad.get_absolute_url()).text
    assert enter(cheat.user, pad, 0, [0, 300, 300]).status_code == 403
    assert enter(other.user, pad, 1, [0, 0, 500]).data["totals"] == [0, 500, 0]
    assert result(table) == ["forfeit", (1, 500), (2, 0)]
