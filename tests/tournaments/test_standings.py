from fractions import Fraction as F
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matches.tournaments.formats import estimate
from matches.tournaments.formats.estimate import Plan
from matches.tournaments.formats.points import award, scaled
from matches.tournaments.formats.progress import what_next
from matches.tournaments.formats.standings import Competitor, Finish, RoundResult, Scheme, TableResult, rank

FOUR = (F(3), F(2), F(1), F(0))
SWISS = Scheme("swiss", FOUR)
DUEL = Scheme("swiss", (F(1), F(0)))
KNOCKOUT = Scheme("knockout", FOUR, advance=2)
RACE = Scheme("race", FOUR)


def players(count):
    """Lots fall with the id, so that player 1 wins every drawing."""
    return [Competitor(id, 100 - id) for id in range(1, count + 1)]


def table(*ids, state="played"):
    return TableResult(tuple(Finish(id, place) for place, id in enumerate(ids, 1)), state)


def played(*tables, **options):
    return RoundResult(
        tuple(each if isinstance(each, TableResult) else TableResult(each) for each in tables), **options
    )


def order(scheme, count, *rounds):
    return [row.id for row in rank(scheme, players(count), rounds)]


def survivors(scheme, field, rounds):
    return what_next(scheme, field, rounds, rank(scheme, field, rounds)).next_round.players


def points(scheme, count, *rounds):
    return {row.id: row.points for row in rank(scheme, players(count), rounds)}


@settings(max_examples=60, derandomize=True, database=None)
@given(st.lists(st.integers(0, 50), min_size=2, max_size=10), st.integers(2, 10))
def test_a_short_table_has_the_same_average_and_no_higher_prize(values, seats):
    full = tuple(map(F, sorted(values, reverse=True)))
    short = scaled(full, min(seats, len(full)))
    assert sum(short) / len(short) == sum(full) / len(full)
    assert list(short) == sorted(short, reverse=True)
    assert short[0] <= full[0]


def test_a_table_of_three_gets_the_scaled_points():
    assert points(SWISS, 3, played(table(2, 3, 1))) == {2: F("2.75"), 3: F("1.5"), 1: F("0.25")}


def test_tied_seats_share_the_places_that_they_cover():
    assert award(FOUR, [2, 1, 2, 4]) == [F("1.5"), 3, F("1.5"), 0]


def test_a_forfeit_earns_nothing_even_where_last_place_has_points():
    result = played((Finish(1, 1, forfeit=True), Finish(2, 2)))
    assert points(Scheme("swiss", (F(3), F(1))), 2, result) == {1: 0, 2: 3}


def test_a_bye_is_a_win_and_a_missed_round_is_nothing():
    assert points(DUEL, 4, played(table(1, 2), byes=(3,))) == {1: 1, 2: 0, 3: 1, 4: 0}


@pytest.mark.parametrize("state", ["live", "void"])
def test_a_table_with_no_result_counts_for_nobody(state):
    assert points(DUEL, 2, played(table(1, 2, state=state))) == {1: 0, 2: 0}


def test_stronger_opposition_breaks_a_tie():
    rounds = [played(table(5, 2), table(3, 4), table(1, 6)), played(table(5, 3), table(2, 1), table(6, 4))]
    rows = rank(DUEL, players(6), rounds)
    assert [(row.id, row.opposition) for row in rows[1:5]] == [(2, F(3, 2)), (1, 1), (3, 1), (6, F(1, 2))]
    assert [row.behind_on for row in rows[1:5]] == ["points", "opposition", "lot", "opposition"]


def test_card_points_come_before_the_lot():
    result = played((Finish(1, 1, 500), Finish(2, 2)), (Finish(3, 1, 520), Finish(4, 2)))
    assert order(DUEL, 4, result) == [3, 1, 2, 4]


def test_head_to_head_breaks_a_tie_in_a_round_robin():
    results = [(2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4)]
    assert order(Scheme("round_robin", DUEL.points), 4, *(played(table(*ids)) for ids in results)) == [2, 1, 3, 4]


def test_the_final_orders_the_finalists_and_adds_no_points():
    rounds = [played(table(1, 2, 3, 4)), played(table(2, 1), final=True)]
    assert order(SWISS, 4, *rounds) == [2, 1, 3, 4]
    assert points(SWISS, 4, *rounds) == {1: 3, 2: 2, 3: 1, 4: 0}


def test_the_disqualified_come_last():
    rows = rank(DUEL, [Competitor(1, 9, disqualified=True), Competitor(2, 1)], [played(table(1, 2))])
    assert [row.id for row in rows] == [2, 1]


def test_the_order_of_the_entrants_makes_no_difference():
    rounds = [played(table(1, 2, 3, 4), table(5, 6, 7, 8))]
    assert rank(SWISS, Random(1).sample(players(8), 8), rounds) == rank(SWISS, players(8), rounds)


def test_the_top_of_each_table_advance_and_a_short_table_still_loses_one():
    assert survivors(KNOCKOUT, players(6), [played(table(4, 3, 2, 1), table(6, 5))]) == [4, 3, 6]


@pytest.mark.parametrize(("rounds_won", "through"), [(0, 2), (1, 3)])
def test_a_tie_at_the_cut_goes_by_the_tie_breaks_and_then_the_lot(rounds_won, through):
    result = played((Finish(1, 1, 500), Finish(2, 2, 80), Finish(3, 2, 80, rounds_won), Finish(4, 4)))
    assert survivors(KNOCKOUT, players(4), [result]) == [1, through]


def test_everyone_at_a_void_knockout_table_plays_on():
    assert survivors(KNOCKOUT, players(3), [played(table(1, 2, 3, state="void"))]) == [1, 2, 3]


def test_a_knockout_ranks_by_how_far_each_player_came():
    rounds = [played(table(1, 2, 3, 4), table(5, 6, 7, 8)), played(table(6, 2, 5), final=True)]
    assert order(KNOCKOUT, 8, *rounds) == [6, 2, 5, 1, 3, 7, 4, 8]


def test_a_disqualification_frees_a_knockout_place_only_until_it_has_been_used():
    field = [*players(7), Competitor(8, 0, disqualified=True)]
    first = played(table(8, 2, 3, 4), table(5, 6, 7, 1))
    assert survivors(KNOCKOUT, field, [first]) == [2, 3, 5, 6]
    rows = rank(KNOCKOUT, field, [first, played(table(8, 2, 5, 6), final=True)])
    assert {row.id for row in rows if row.reached == 2} == {8, 2, 5, 6}


def test_a_race_adds_up_card_points():
    rounds = [played((Finish(1, 1, 60), Finish(2, 2))), played((Finish(1, 2), Finish(2, 1, 75)))]
    assert points(RACE, 2, *rounds) == {1: 60, 2: 75}


def test_missing_a_round_of_a_penalty_race_costs_as_much_as_the_worst_hand():
    assert points(RACE, 3, played((Finish(1, 1), Finish(2, 2, -40)))) == {1: 0, 2: -40, 3: -40}


def test_one_table_of_four_to_500_takes_forty_minutes():
    assert estimate.minutes(Plan(4, rounds=1)) == 40


@pytest.mark.parametrize("format", ["swiss", "knockout", "race"])
@pytest.mark.parametrize("available", [120, 180])
def test_a_fitted_plan_fits(format, available):
    assert estimate.minutes(estimate.fit(Plan(17, format, final_size=4), available)) <= available


def test_fitting_uses_the_longest_limit_and_drops_rounds_only_if_it_must():
    assert estimate.fit(Plan(17, final_size=4), 120) == Plan(17, final_size=4, round_minutes=24)
    assert estimate.fit(Plan(17, final_size=4), 50).rounds == 2
    assert estimate.fit(Plan(17, final_size=4), 20) is None


def test_a_knockout_is_counted_down_to_its_final():
    assert estimate.fields(Plan(17, "knockout", advance=2)) == [17, 10, 6, 4]
