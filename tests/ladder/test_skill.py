import random

import pytest

from matches.ladder import chart
from matches.ladder.pairing import Waiter, pair
from matches.ladder.services.profiles import streaks
from matches.ladder.skill import RATER, START, Finish, Skill
from tests.ladder import seasons
from tests.ladder.seasons import LibraryDefaults, equal_season, top_against_bottom


def gains(*places, left=()):
    return [skill.mu - START for skill in RATER.rate([Finish(Skill(), place, place in left) for place in places])]


def test_a_better_place_gains_more():
    assert gains(3, 1, 4, 2) == pytest.approx([-5.571, 16.712, -16.712, 5.571], abs=0.001)


def test_equal_players_who_tie_change_equally():
    assert gains(1, 1, 3, 3) == pytest.approx([11.141, 11.141, -11.141, -11.141], abs=0.001)


def test_a_tie_between_unequal_players_is_rated_as_it_always_was():
    rated = RATER.rate([Finish(Skill(1700), 2), Finish(Skill(1400), 2), Finish(Skill(), 1)])
    assert [skill.mu for skill in rated] == pytest.approx([1688.653, 1396.713, 1514.635], abs=0.001)


def test_every_quitter_loses_and_the_earliest_loses_most():
    winner, *quitters = gains(1, 2, 3, 4, left=(2, 3, 4))
    assert winner > 0 > quitters[0] > quitters[1] > quitters[2]


def test_a_winners_rating_never_falls_even_when_first_place_is_shared():
    dice = random.Random(1)
    for _ in range(500):
        places = [1, *(dice.randint(1, 3) for _ in range(dice.randint(1, 9)))]
        table = [Finish(Skill(dice.uniform(800, 2400), dice.uniform(20, 100)), place) for place in places]
        assert RATER.rate(table)[0].mu >= table[0].skill.mu


@pytest.mark.parametrize("size", [2, 4, 10])
def test_luck_alone_makes_no_favourite_among_forty_equals(size):
    assert max(top_against_bottom(RATER, equal_season(seed, sizes=[size])) for seed in range(5)) <= 0.65


def test_the_librarys_defaults_would_invent_a_favourite():
    assert top_against_bottom(LibraryDefaults(), equal_season(0)) > 0.8


def test_a_lead_of_a_hundred_points_wins_eleven_matches_in_twenty_as_the_ladder_page_says():
    assert round(20 * RATER.chance(Skill(1600), Skill(1500))) == 11


def test_ratings_tell_bots_that_think_from_those_that_do_not_and_predict_a_held_out_season():
    season = seasons.bot_season(1, "party", 60, each=2, sizes=[2])
    skills = seasons.rate_season(RATER, season[:40])
    unthinking, *thinking = seasons.group_means(skills)
    hits, blind = seasons.winners_predicted(skills, season[40:])
    assert unthinking < min(thinking)
    assert hits > blind


def seated(size, *waiters):
    return [sorted(w.user for w in table) for table in pair([Waiter(i, *w) for i, w in enumerate(waiters)], size)]


def test_the_closest_ratings_sit_together():
    assert seated(2, (1500, 60), (1700, 50), (1510, 1), (1690, 1)) == [[0, 2], [1, 3]]


def test_distant_ratings_sit_together_only_after_a_wait():
    assert seated(2, (1400, 5), (1600, 0)) == []
    assert seated(2, (1400, 30), (1600, 0)) == [[0, 1]]


def test_whoever_waited_longest_is_not_the_one_left_over():
    assert seated(3, (1500, 1), (1500, 9), (1500, 8), (1500, 7)) == [[1, 2, 3]]


def test_nobody_is_put_at_two_tables():
    dice = random.Random(2)
    tables = seated(4, *((dice.randint(1300, 1700), dice.uniform(0, 90)) for _ in range(103)))
    assert len({user for table in tables for user in table}) == 4 * len(tables) > 80


def test_streaks_count_wins_in_a_row():
    assert (streaks([1, 1, 1, 2, 3, 1, 1]), streaks([1, 2]), streaks([])) == ((2, 3), (0, 1), (0, 0))


def test_a_long_history_is_drawn_with_few_points_and_keeps_its_peak():
    drawn = chart.draw([(1500 + i / 10, 50) for i in range(5001)])
    assert (len(drawn.line.split()), drawn.peak) == (201, 2000)
