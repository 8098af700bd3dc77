from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import connection

from engine import Command
from matches.common.errors import Refused
from matches.models import Match
from matches.service import play
from matches.tournaments.models import Entrant, Tournament
from matches.tournaments.services import entries, planning, rounds, rulings
from tests.tournaments.evening import boss, concede, person, seated, standings, start_round, tournament_of

pytestmark = pytest.mark.django_db


def play_out(tournament):
    """Every round's table sizes."""
    sizes = []
    with pytest.raises(Refused, match="Every round has been played"):  # noqa: PT012
        while len(sizes) < 12:
            tables = start_round(tournament)
            sizes.append([table.sittings.count() for table in tables])
            concede(tables)
    return sizes


@pytest.mark.parametrize(
    ("players", "settings", "sizes"),
    [
        (7, {"rounds": 2, "final_size": 3}, [[3, 4], [3, 4], [3]]),
        (7, {"format": "knockout", "advance": 2}, [[3, 4], [4]]),
        (5, {"format": "knockout", "table_size": 2}, [[2, 2], [2], [2]]),
        (3, {"format": "round_robin", "table_size": 2}, [[2], [2], [2]]),
    ],
)
def test_each_format_plays_its_rounds_and_stops(players, settings, sizes):
    assert list(map(sorted, play_out(tournament_of(players, **settings)))) == sizes


def test_the_final_seats_the_leaders_and_its_winner_wins():
    tournament = tournament_of(4, rounds=1, final_size=2)
    concede(start_round(tournament))
    first, second, *rest = standings(tournament)
    [final] = start_round(tournament)
    play.submit_blocking(final.match_id, Command("disqualify", target=seated(final).index(first)))
    assert list(standings(tournament)) == [second, first, *rest]


def test_a_race_carries_card_points_to_one_round_matches_until_the_target():
    tournament = tournament_of(2, format="race")
    concede(tables := start_round(tournament))
    leader = seated(tables[0])[0]
    rulings.correct(tables[0], boss(), "Scored on paper", [1, 2], [320, 0])
    [table] = start_round(tournament)
    state = play.state_of(table.match_id)
    assert (state.totals[seated(table).index(leader)], state.bell) == (320, True)
    rulings.end(tournament, boss(), table, "Out of time")
    assert standings(tournament)[leader] == 320
    rulings.correct(table, boss(), "Scored on paper", [1, 1], [180, 180])
    assert play_out(tournament) == []


def test_a_swap_survives_asking_for_the_draft_again():
    tournament = tournament_of(3, table_size=2)
    round = rounds.draft(tournament, boss())
    resting, playing = round.sittings.get(table=None).entrant, seated(round.tables.get())[0]
    rounds.swap(tournament, boss(), 1, [resting.pk, playing.pk])
    [table] = start_round(tournament)
    assert table.match.seats.first().user == resting.user


def test_a_draft_that_would_leave_out_a_late_arrival_does_not_start():
    tournament = tournament_of(4)
    rounds.draft(tournament, boss())
    entries.register(tournament, person("late"))
    with pytest.raises(Refused, match="Draw it again"):
        rounds.start(tournament, boss(), 1)
    assert sum(table.sittings.count() for table in start_round(tournament)) == 5


@pytest.mark.django_db(transaction=True)
def test_a_double_click_starts_the_round_once():
    tournament = tournament_of(8)
    rounds.draft(tournament, boss())

    def click(_):
        try:
            return rounds.start(Tournament.objects.get(), boss(), 1).started_at
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(click, range(3)))) == 1
    assert Match.objects.count() == 2


@pytest.mark.parametrize("close", [rounds.draft, rounds.finish])
def test_nothing_closes_while_a_table_is_live(close):
    tournament = tournament_of(4, table_size=2)
    concede(start_round(tournament)[:1])
    with pytest.raises(Refused, match="still in play"):
        close(tournament, boss())


def test_the_points_cannot_change_after_the_start():
    tournament = tournament_of(4)
    start_round(tournament)
    with pytest.raises(Refused, match="can't change"):
        planning.change(tournament, boss(), {"points": [9, 0, 0, 0]}, [])


@pytest.mark.parametrize(("rated", "ladder"), [(True, "party"), (False, "")])
def test_the_organiser_chooses_whether_matches_are_rated(rated, ladder):
    assert start_round(tournament_of(2, rated=rated))[0].match.ladder == ladder


@pytest.mark.django_db(transaction=True)
def test_rebuild_gives_the_same_standings():
    tournament = tournament_of(7, rounds=1)
    concede(tables := start_round(tournament))
    rulings.correct(tables[0], boss(), "Wrong phones", [4, 3, 2, 1], [0, 0, 0, 0])
    rounds.finish(tournament, boss())
    stored = Entrant.objects.values_list("pk", "place", "points")
    before = list(stored)
    tables[1].match.seats.update(place=1, total=7)
    Entrant.objects.update(place=None, points=0)
    call_command("rebuild", verbosity=0)
    assert list(stored.all()) == before
    assert sorted(place for _, place, _ in before) == list(range(1, 8))
