import csv
import io
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from matches.ladder.services import voiding
from matches.privacy.services import delete_account
from matches.tournaments.formats.series import Result, Scale, add_up
from matches.tournaments.models import Series, Sitting, Table
from matches.tournaments.pages import topics
from matches.tournaments.services import entries, rounds, rulings, series
from tests.fixtures.serving import browser_of, token_of
from tests.tournaments.evening import boss, concede, cup, person, season, start_round, tournament_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def year():
    return series.save(Series(), {"name": "2027"})


@pytest.fixture
def api(client):
    def call(method, path, body=None):
        send = getattr(client, method)
        return send(f"/api/v1/{path}", body, content_type="application/json", headers=token_of(boss()))

    return call


def accounts(names):
    return [person(name) for name in names]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), st.integers(1, 6)), st.integers(0, 4))
def test_a_total_is_the_best_results_and_a_place_counts_those_ahead(places, best):
    scale = Scale([Fraction(5), Fraction(3), Fraction(3), Fraction(1, 2)], Fraction(1, 10), best)
    totals = add_up(scale, [Result(*key, place) for key, place in places.items()])
    assert {total.player for total in totals} == {player for player, _ in places}
    for total in totals:
        own = sorted(place for (player, _), place in places.items() if player == total.player)
        assert total.points == sum(map(scale.earned, own[: best or None]))
        assert total.points == sum(result.points for result in total.results if result.counted)
        assert total.place == 1 + sum(other.points > total.points for other in totals)


def test_two_cups_add_up_and_equal_points_share_a_place(year):
    cup(accounts("abc"), series=year)
    cup(accounts("bad"), series=year)
    assert season(year) == [(1, "a", 45), (1, "b", 45), (3, "c", 16), (3, "d", 16)]


def test_only_the_best_results_count_and_the_page_shows_which(year, client):
    for order in ("ab", "ba", "ab"):
        cup(accounts(order), series=year)
    series.save(year, {"best": 2})
    assert season(year) == [(1, "a", 50), (2, "b", 45)]
    page = client.get(f"/series/{year.pk}/players/{person('b').pk}/").text
    assert "20 + 25 = <strong>45</strong>" in page
    assert page.count("Not counted") == 1


def test_an_unfinished_tournament_counts_once_it_has_finished(year):
    tournament = tournament_of(2, series=year)
    concede(start_round(tournament))
    assert season(year) == []
    rounds.finish(tournament, boss())
    assert [points for _, _, points in season(year)] == [25, 20]


def test_the_table_and_its_topic_follow_every_later_change(year):
    tournament = cup(accounts("abc"), series=year)
    table, seen = Table.objects.get(), []

    def now():
        seen.append(repr(topics.SERIES.facts([(year.pk,)])))
        assert len(set(seen)) == len(seen), "An open page would not have been told"
        return season(year)

    assert now() == [(1, "a", 25), (2, "b", 20), (3, "c", 16)]
    places = [{"c": 1, "a": 2, "b": 3}[sitting.entrant.name] for sitting in table.sittings.all()]
    rulings.correct(table, boss(), "Wrong phones", places, [0, 0, 0])
    assert now() == [(1, "c", 25), (2, "a", 20), (3, "b", 16)]
    rulings.disqualify(tournament.entrants.get(user=person("c")), boss(), "Peeking")
    assert now() == [(1, "a", 25), (2, "b", 20), (3, "c", 0)]
    delete_account(person("a"))
    assert now() == [(1, "b", 20), (2, "c", 0)]
    type(boss()).objects.filter(username="b").update(is_active=False)
    assert now() == [(1, "c", 0)]
    series.put_in(tournament, boss(), None)
    assert now() == []


def test_a_match_voided_from_its_own_page_changes_the_table(year):
    tournament = tournament_of(2, series=year)
    concede([table := start_round(tournament)[0]])
    rounds.finish(tournament, boss())
    winner, loser = (sitting.entrant for sitting in table.sittings.all())
    tournament.entrants.filter(pk=winner.pk).update(lot=1)
    assert season(year)[0][1] == winner.name
    voiding.void(table.match, boss(), "Agreed beforehand")
    assert season(year)[0][1] == loser.name


def test_who_withdrew_keeps_their_place_and_who_never_came_earns_nothing(year):
    tournament = tournament_of(3, series=year)
    concede([table := start_round(tournament)[0]])
    first, second, absent = (sitting.entrant for sitting in table.sittings.all())
    Sitting.objects.filter(entrant=absent).update(forfeit="no_show")
    entries.withdraw(first, boss())
    entries.enter(tournament, boss(), person("late"))
    rounds.finish(tournament, boss())
    points = {name: points for _, name, points in season(year)}
    assert points == {first.name: 25, second.name: 20, absent.name: 0, "late": 0}
    rulings.correct(table, boss(), "She was there", [2, 3, 1], [0, 0, 0])
    assert season(year)[0] == (1, absent.name, 25)


def test_the_files_add_up_and_keep_names_as_text(year, client):
    for order in (["=1+1", "张伟"], ["张伟", "=1+1"], ["张伟", "=1+1"]):
        cup(order, series=year)
    series.save(year, {"best": 2})
    text = client.get(f"/series/{year.pk}/standings.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1:] == [
        ["1", "张伟", "", "50.0", "20.0", "25.0", "25.0", "20.0"],
        ["2", "'=1+1", "", "45.0", "25.0", "20.0", "20.0", "20.0"],
    ]
    standings, results = load_workbook(io.BytesIO(client.get(f"/series/{year.pk}/standings.xlsx").content))
    assert (standings["B3"].value, standings["B3"].data_type, standings["D3"].value) == ("=1+1", "s", 45)
    assert [row[4] for row in results.values].count("Not counted") == 2


def test_a_series_by_api(api):
    id = api("post", "series/", {"name": "2027"}).json()["id"]
    assert api("post", "tournaments/", {"name": "Next", "series": id}).json()["series"] == id
    played = cup(accounts("ab"))
    assert api("patch", f"tournaments/{played.pk}/", {"series": id}).json()["series"] == id
    assert api("patch", f"series/{id}/", {"points": [2.5]}).json()["rest"] == 0
    rows = api("get", f"series/{id}/standings/").json()["results"]
    assert [(row["username"], row["name"], row["place"], row["points"]) for row in rows] == [
        ("a", "a", 1, 2.5),
        ("b", "b", 2, 0),
    ]


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        *(("series/", "points", value) for value in ([], [1, 2], [-1], ["nan"], [1] * 101)),
        *(("series/", *pair) for pair in (("rest", 3), ("rest", "nan"), ("best", -1), ("name", ""))),
        *(("tournaments/", "series", value) for value in (999_999, 10**30, "x", [1], True)),
        ("tournaments/", "repeats", "daily"),
    ],
)
def test_a_bad_setting_is_refused_by_name(api, path, field, value):
    reply = api("post", path, {"name": "Cup", field: value})
    assert (reply.status_code, reply.json()["message"].split(":")[0]) == (400, field)


def test_the_form_keeps_what_was_typed_and_reads_full_width_numbers():
    staff, form = browser_of(boss())[0], {"name": "春季", "rest": "1", "best": "0"}
    refused = staff.post("/series/new/", {**form, "points": "1 2"})
    assert "earn more than a higher one" in refused.text
    assert 'value="春季"' in refused.text
    staff.post("/series/new/", {**form, "points": "１０，６、3"})
    assert Series.objects.get().points == [10, 6, 3]


def test_the_queries_do_not_grow_with_the_tournaments(year, django_assert_num_queries):
    for _ in range(3):
        cup(accounts("ab"), series=year)
        series.table(year)
        with django_assert_num_queries(6):
            series.table(year)
