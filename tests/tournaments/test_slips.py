"""Ordinary slips, each with what must come of it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from matches.common.errors import Refused
from matches.jobs.services import running
from matches.ladder.models import Rating
from matches.ladder.services import profiles, rating
from matches.models import Match, Seat
from matches.tournaments.models import Series, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.services import entries, rounds, rulings, scores, taking_back, timers
from tests.fixtures.live import followed_by
from tests.tournaments.evening import (
    boss,
    concede,
    let_pass,
    person,
    season,
    seated,
    standings,
    start_round,
    tournament_of,
)

pytestmark = pytest.mark.django_db


def read(user, tournament, path):
    client = Client()
    client.force_login(user)
    return client.get(tournament.get_absolute_url() + path).text


def desk(tournament):
    return read(boss(), tournament, "organise/")


def told(entrant):
    return read(entrant.user, entrant.tournament, "me/")


def play(tournament):
    concede(tables := start_round(tournament))
    timers.tick_all()
    return tables


def reached(tournament):
    return {row.id: row.reached for row in scores.load(tournament).ranking}


def miss(tournament, entrant):
    tables = start_round(tournament)
    Seat.objects.filter(user=entrant.user, match__ended_at=None).update(arrived_at=None)
    let_pass(minutes=5)
    timers.tick_all()
    concede(tables)
    timers.tick_all()


def play_out(tournament):
    while scores.load(tournament).outlook.next_round:
        play(tournament)


@pytest.fixture
def semi_finals():
    """A knockout of eight after its first round, in which the first table's winner leads on card points."""
    tournament = tournament_of(8, format="knockout")
    tables = play(tournament)
    rulings.correct(tables[0], boss(), "Scored on paper", [1, 2, 3, 4], [900, 0, 0, 0])
    return tournament, tables


def test_a_knockout_winner_who_withdraws_is_not_crowned_above_the_one_who_stayed(semi_finals):
    tournament, tables = semi_finals
    leaver, stayer = (seated(table)[0] for table in tables)
    entries.withdraw(leaver, leaver.user)
    assert "You are through" in told(stayer)
    rounds.finish(tournament, boss())
    assert list(standings(tournament))[:2] == [stayer, leaver]


@pytest.mark.parametrize("by_organiser", [True, False])
def test_a_knockout_winner_who_withdrew_can_come_back(semi_finals, by_organiser):
    tournament, tables = semi_finals
    leaver, loser = seated(tables[0])[:2]
    for entrant in (leaver, loser):
        entries.withdraw(entrant, entrant.user)
    assert ("Come back" in told(leaver), "Come back" in told(loser)) == (True, False)
    for page in ("organise/", "organise/entrants/"):
        assert read(boss(), tournament, page).count('value="admit"') == 1
    entries.enter(tournament, boss(), leaver.user) if by_organiser else entries.register(tournament, leaver.user)
    assert seated(start_round(tournament)[0]) == [leaver, seated(tables[1])[0]]


def test_every_opponent_of_a_round_robins_no_show_gets_the_walkover():
    tournament = tournament_of(4, format="round_robin", table_size=2)
    absent = tournament.entrants.first()
    miss(tournament, absent)
    play_out(tournament)
    for entrant, points in standings(tournament).items():
        won = Seat.objects.filter(user=entrant.user, place=1).exclude(match__seats__user=absent.user).count()
        assert points == (0 if entrant == absent else won + 1)
    assert sum("Walkover" in read(boss(), tournament, f"players/{each.pk}/") for each in standings(tournament)) == 2
    heading, *lines = read(boss(), tournament, "standings.csv").splitlines()
    assert (heading.split(",")[-1], sum(float(line.split(",")[-1]) for line in lines)) == ("Walkover", 2)


def test_a_no_show_who_comes_back_plays_for_the_walkovers():
    tournament = tournament_of(4, format="round_robin", table_size=2)
    miss(tournament, absent := tournament.entrants.first())
    entries.check_in(absent, absent.user)
    assert sum(standings(tournament).values()) == 2
    play_out(tournament)
    assert sum(standings(tournament).values()) == Match.objects.count() == 6


def test_who_leaves_a_round_robin_gives_walkovers_but_not_in_one_that_an_older_release_finished(semi_finals):
    knockout, tables = semi_finals
    leaver, stayer = (seated(table)[0] for table in tables)
    entries.withdraw(leaver, leaver.user)
    robin = tournament_of(4, format="round_robin", table_size=2)
    entries.withdraw(seated(play(robin)[0])[1], boss())
    play_out(robin)
    assert sum(standings(robin).values()) == 6
    for tournament in (robin, knockout):
        rounds.finish(tournament, boss())
    knockout.entrants.filter(pk=leaver.pk).update(place=1)
    import_module("matches.tournaments.migrations.0006_standings_revision").keep_finished_standings(apps, None)
    running.run_due()
    assert sum(robin.entrants.values_list("points", flat=True)) == 4
    assert knockout.entrants.get(place=1) == stayer


def test_taking_back_a_final_seats_the_corrected_winner(semi_finals):
    tournament, tables = semi_finals
    [final] = start_round(tournament)
    rulings.pause(tournament, boss(), final, "A dispute")
    rulings.correct(tables[0], boss(), "Wrong phones", [2, 1, 3, 4], [0, 500, 0, 0])
    loser, winner = seated(tables[0])[:2]
    warning = desk(tournament).split("mismatch")[1]
    assert f"no longer qualified: <bdi>{loser.name}" in warning
    assert f"not seated: <bdi>{winner.name}" in warning
    taking_back.take_back(tournament, boss(), 2, "The wrong finalist")
    match = Match.objects.get(pk=final.match_id)
    assert (match.over, match.void_reason) == (True, "The wrong finalist")
    assert "no longer agrees" not in desk(tournament)
    assert "You are in the final" in told(winner)
    assert "no more rounds" in told(loser)
    assert set(seated(start_round(tournament)[0])) == {winner, seated(tables[1])[0]}
    record = read(boss(), tournament, "organise/record/")
    assert all(words in record for words in ("Took back a round", "The wrong finalist", "A dispute", "Taken back"))


def test_taking_back_a_finished_tournaments_round_undoes_its_ratings_places_and_series_points(client):
    year = Series.objects.create(name="2030")
    tournament = tournament_of(2, rated=True, rounds=2, series=year, auto_advance=True, break_seconds=3600)
    play(tournament)
    rating.rate_waiting()
    ratings = Rating.objects.order_by("user").values_list("user", "mu", "sigma")
    before, points = list(ratings.all()), standings(tournament)
    [table] = play(tournament)
    rating.rate_waiting()
    rounds.finish(tournament, boss())
    assert (list(ratings.all()) != before, len(season(year))) == (True, 2)
    client.force_login(boss())
    order = {"type": "take_back", "round": 2, "reason": "Wrong rules"}
    url = f"/api/v1/tournaments/{tournament.pk}/orders/"
    first, again = (client.post(url, order, content_type="application/json") for _ in range(2))
    assert (first.json()["stage"], again.status_code) == ("running", 409)
    running.run_due()
    tournament.refresh_from_db()
    assert (list(ratings.all()), standings(tournament), season(year)) == (before, points, [])
    assert not tournament.entrants.exclude(place=None)
    assert profiles.results(person("p0")).count() == 1
    assert tournament.drawn_rounds.get(number=2).started_at is None
    assert "whereabouts" in followed_by(look_back(table))


def look_back(table):
    client = Client()
    client.force_login(person("p0"))
    return client.get(reverse("replays:match", args=[table.match_id])).text


def test_taking_back_the_first_round_opens_a_knockout_again():
    tournament = tournament_of(4, format="knockout", table_size=2)
    rounds.start(tournament, boss(), rounds.draft(tournament, boss()).number, browser=True)
    with pytest.raises(Refused, match="Give a reason"):
        taking_back.take_back(tournament, boss(), 1, "")
    taking_back.take_back(tournament, boss(), 1, "Started too soon")
    assert all(match.over and match.voided_at for match in Match.objects.all())
    entries.register(tournament, person("late"))
    assert rounds.draft(tournament, boss()).sittings.count() == 5


@pytest.mark.parametrize("places", [[2, 1, 3, 4], None])
def test_a_ruling_on_round_one_of_a_finished_knockout_sends_nobody_on(semi_finals, places):
    tournament, tables = semi_finals
    play(tournament)
    rounds.finish(tournament, boss())
    before, podium = reached(tournament), list(standings(tournament))[:2]
    rulings.correct(tables[0], boss(), "Late", places, [0] * 4) if places else rulings.void(tables[0], boss(), "Late")
    assert (reached(tournament), list(standings(tournament))[:2]) == (before, podium)
    assert read(boss(), tournament, "bracket/").count("Advances") == 2
    assert "no longer agrees" in desk(tournament)


def test_voiding_a_finished_knockouts_only_table_gives_nobody_a_second_round():
    tournament = tournament_of(4, format="knockout")
    [final] = play(tournament)
    rounds.finish(tournament, boss())
    rulings.void(final, boss(), "Marked cards")
    assert set(reached(tournament).values()) == {1}
    assert "The final is void" in desk(tournament)


def test_a_correction_that_changes_the_finalists_of_a_swiss_is_shown():
    tournament = tournament_of(4, rounds=1, final_size=2)
    [table] = play(tournament)
    start_round(tournament)
    rulings.correct(table, boss(), "Both are in the final", [2, 1, 3, 4], [0] * 4)
    assert "no longer agrees" not in desk(tournament)
    rulings.correct(table, boss(), "One is not", [1, 3, 2, 4], [0] * 4)
    assert f"not seated: <bdi>{seated(table)[2].name}" in desk(tournament)


def test_a_finals_draft_names_a_qualifier_who_is_not_checked_in(client):
    tournament = tournament_of(4, rounds=2, final_size=2)
    leader = seated(play(tournament)[0])[0]
    miss(tournament, leader)
    last = tournament.drawn_rounds.get(number=2).tables.get()
    rulings.correct(last, boss(), "Played on paper", [1 + (each != leader) for each in seated(last)], [0] * 4)
    client.force_login(boss())
    assert client.post(f"/api/v1/tournaments/{tournament.pk}/rounds/").json()["missing"] == [leader.user.username]
    assert f">{leader.name}</bdi>" in desk(tournament).split("have qualified")[1].split("</section>")[0]
    assert "You have qualified for the final" in told(leader)
    entries.check_in(leader, leader.user)
    assert leader in seated(start_round(tournament)[0])


def test_a_draft_from_before_a_correction_must_be_drawn_again():
    tournament = tournament_of(8)
    tables = play(tournament)
    rounds.draft(tournament, boss())
    rulings.correct(tables[0], boss(), "Upside down", [4, 3, 2, 1], [0] * 4)
    assert "A result has changed since this draft" in desk(tournament)
    with pytest.raises(Refused, match="A result has changed"):
        rounds.start(tournament, boss(), 2)
    assert len(start_round(tournament)) == 2


@pytest.mark.parametrize(("cards", "words"), [([0, 0], "a race goes by card points"), ([0, 90], "standings follow")])
def test_correcting_a_race_says_whether_the_standings_follow(client, cards, words):
    tournament = tournament_of(2, format="race")
    play(tournament)
    client.force_login(boss())
    order = {"type": "correct", "round": 1, "table": 1, "reason": "Swapped", "places": [2, 1], "cards": cards}
    response = client.post(tournament.get_absolute_url() + "organise/order/", order, follow=True)
    [message] = response.context["messages"]
    assert words in str(message)


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_finalists_are_told_when_a_void_final_is_to_be_played_again(format):
    tournament = tournament_of(4, format=format, table_size=2, rounds=1, final_size=2)
    play(tournament)
    [final] = play(tournament)
    finalist = seated(final)[0]
    key = (tournament.pk, finalist.user_id, True)
    before = topics.WHEREABOUTS.facts([key])
    assert "no more rounds" in told(finalist)
    rulings.void(final, boss(), "Marked cards")
    assert "You are in the final" in told(finalist)
    assert topics.WHEREABOUTS.facts([key]) != before


def test_who_leaves_before_a_void_final_is_replayed_does_not_win_it():
    tournament = tournament_of(4, rounds=1, final_size=2)
    leaver, second, third, _ = seated(play(tournament)[0])
    rulings.void(play(tournament)[0], boss(), "Marked cards")
    entries.withdraw(leaver, leaver.user)
    play(tournament)
    assert list(standings(tournament))[:3] == [second, third, leaver]


def test_a_newcomer_is_promised_no_seat_when_only_the_final_is_left():
    tournament = tournament_of(4, rounds=1, final_size=2)
    play(tournament)
    with pytest.raises(Refused, match="Registration is closed"):
        entries.register(tournament, person("late"))
    assert "You join at the next round" not in read(person("late"), tournament, "")
    assert "No round is left for you" in told(entries.enter(tournament, boss(), person("late")))


def test_a_disqualified_player_reads_that_above_their_table(client):
    tournament = tournament_of(3)
    [table] = start_round(tournament)
    culprit, other, _ = seated(table)
    rulings.disqualify(culprit, boss(), "Peeking")
    for entrant in (culprit, other):
        client.force_login(entrant.user)
        assert ("You have been disqualified" in client.get(table.match.get_absolute_url()).text) == (entrant == culprit)


def test_lifting_a_disqualification_made_after_the_finish_restores_the_standings(semi_finals):
    tournament, _ = semi_finals
    rounds.finish(tournament, boss())
    before = list(standings(tournament))
    rulings.disqualify(before[0], boss(), "Peeking")
    rulings.reinstate(before[0], boss(), "It was someone else")
    assert "Until then" not in read(boss(), tournament, "organise/record/")
    assert list(standings(Tournament.objects.get())) == before


@pytest.mark.parametrize("format", ["swiss", "round_robin", "race"])
def test_a_crowd_is_told_without_reading_results_while_a_round_is_in_play(format):
    tournament = tournament_of(8, format=format, table_size=2)
    concede(start_round(tournament)[:2])
    with CaptureQueriesContext(connection) as queries:
        topics.WHEREABOUTS.facts([(tournament.pk, entrant.user_id, True) for entrant in tournament.entrants.all()])
    assert len(queries) <= 6
