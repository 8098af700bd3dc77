from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matches.tournaments.formats.seating import Seating, knockout, round_robin, swiss, table_sizes

seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def play(players, size, rounds, seed=0):
    random, scores, history = Random(seed), dict.fromkeys(range(players), 0), []
    for number in range(rounds):
        history.append(swiss(scores, history, size, rounds - number - 1))
        for table in history[-1].tables:
            for points, id in enumerate(random.sample(table, len(table))):
                scores[id] += points
    return history


def meetings(history):
    return Counter(pair for seating in history for table in seating.tables for pair in combinations(sorted(table), 2))


def short_tables(history):
    tables = (table for each in history for table in each.tables if len(table) < max(map(len, each.tables)))
    return Counter(id for table in tables for id in table)


def partitions(ids, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for others in combinations(ids[1:], size - 1):
            for tables in partitions([id for id in ids[1:] if id not in others], rest):
                yield [(ids[0], *others), *tables]


def test_thirty_players_make_six_tables_of_four_and_two_of_three():
    assert Counter(map(len, play(30, 4, 1)[0].tables)) == {4: 6, 3: 2}


@pytest.mark.parametrize("size", range(2, 11))
def test_every_head_count_gets_even_tables_and_a_bye_only_head_to_head(size):
    for players in range(2, 1001):
        sizes = table_sizes(players, size)
        assert 2 <= min(sizes) >= max(sizes) - 1
        assert max(sizes) <= size
        assert players - sum(sizes) == (players % 2 if size == 2 else 0)


@seeded
@given(st.integers(2, 70), st.integers(2, 10), st.integers())
def test_everyone_is_seated_exactly_once(players, size, seed):
    for seating in play(players, size, 2, seed):
        assert sorted([*seating.byes, *(id for table in seating.tables for id in table)]) == list(range(players))
        assert sorted(map(len, seating.tables), reverse=True) == table_sizes(players, size)


@seeded
@given(st.integers(5, 10), st.integers(3, 5), st.integers(2, 4), st.integers())
def test_no_fair_seating_of_a_small_field_has_fewer_repeats(players, size, rounds, seed):
    *before, last = play(players, size, rounds, seed)
    met = meetings(before)

    def repeats(tables):
        return sum(met[pair] for table in tables for pair in combinations(sorted(table), 2))

    def shorts(tables):
        return sum(short_tables(before)[id] for id in short_tables([Seating(tables)]))

    possible = list(partitions(list(range(players)), table_sizes(players, size)))
    if min(map(repeats, possible)):
        fewest = min(map(shorts, possible))
        possible = [tables for tables in possible if shorts(tables) == fewest]
        assert shorts(last.tables) == fewest
    assert repeats(last.tables) == min(map(repeats, possible))


@pytest.mark.parametrize("players", [3, 4, 5, 6, 7, 8, 10])
@pytest.mark.parametrize("seed", range(3))
def test_head_to_head_players_all_meet_once_when_there_are_just_enough_rounds(players, seed):
    history = play(players, 2, players - 1 + players % 2, seed)
    assert meetings(history) == Counter(combinations(range(players), 2))


@pytest.mark.parametrize(("players", "size", "rounds"), [(16, 4, 3), (17, 4, 3), (30, 4, 5), (101, 2, 7), (200, 6, 4)])
def test_a_usual_evening_has_no_repeated_opponent(players, size, rounds):
    assert set(meetings(play(players, size, rounds)).values()) == {1}


@pytest.mark.parametrize("players", [3, 9, 27])
def test_nobody_has_a_second_bye_while_another_has_had_none(players):
    byes = [id for seating in play(players, 2, min(players, 9)) for id in seating.byes]
    assert len(set(byes)) == len(byes) == min(players, 9)


def test_a_player_who_missed_a_round_is_not_handed_the_bye():
    assert swiss({1: 1, 2: 0, 3: 1, 4: 0, 5: 0}, [Seating(((1, 2), (3, 4)))], 2).byes == (4,)


def test_short_tables_go_round():
    shorts = Counter(id for seating in play(30, 4, 4) for table in seating.tables if len(table) == 3 for id in table)
    assert set(shorts.values()) == {1}


@pytest.mark.parametrize(("players", "size"), [(5, 4), (7, 4), (10, 4), (11, 4), (5, 3), (7, 6), (9, 5)])
@pytest.mark.parametrize("seed", range(2))
def test_in_a_small_field_the_counts_of_short_tables_stay_within_one(players, size, seed):
    history = play(players, size, 5, seed)
    for rounds in range(1, 6):
        counts = [short_tables(history[:rounds])[id] for id in range(players)]
        assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize("size", [2, 4])
def test_similar_scores_meet(size):
    first = play(32, size, 1)
    scores = {id: seat for table in first[0].tables for seat, id in enumerate(table)}
    assert all(len({scores[id] for id in table}) == 1 for table in swiss(scores, first, size).tables)


def test_four_players_at_one_table_each_get_every_seat():
    history = play(4, 4, 4)
    assert all({seating.tables[0][seat] for seating in history} == {0, 1, 2, 3} for seat in range(4))


def test_the_same_field_gets_the_same_seating():
    assert play(23, 4, 3, seed=5) == play(23, 4, 3, seed=5)


def test_a_knockout_parts_those_who_came_through_one_table():
    first = knockout(range(16), [], 4)
    second = knockout([id for table in first.tables for id in table[:2]], [first], 4)
    assert set(meetings([first, second]).values()) == {1}


def robin(players, history):
    while (seating := round_robin(players, history)).tables:
        history = [*history, seating]
    return history


@pytest.mark.parametrize("players", [2, 3, 6, 11, 20])
def test_a_round_robin_meets_everyone_once_in_the_fewest_rounds(players):
    history = robin(range(players), [])
    assert meetings(history) == Counter(combinations(range(players), 2))
    assert len(history) == players - 1 + players % 2


def test_a_late_entrant_to_a_round_robin_still_meets_everyone():
    history = robin(range(7), robin(range(6), [])[:2])
    assert meetings(history) == Counter(combinations(range(7), 2))
