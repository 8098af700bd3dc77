import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import HttpRequest
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from matches.accounts.models import User
from matches.accounts.services import security
from matches.accounts.services.guests import create_guest
from matches.ladder.models import Rating, Season
from matches.ladder.rebuilding import rebuild
from matches.ladder.services.rating import rate_waiting
from matches.models import Origin
from matches.privacy import services as privacy
from tests.ladder.results import finished, numbers, players

pytestmark = pytest.mark.django_db


def fill(count, **fields):
    """p000 leads; every tenth player is a newcomer."""
    users = User.objects.bulk_create(User(username=f"p{i:03}", **fields) for i in range(count))
    Rating.objects.bulk_create(
        Rating(user=user, ladder="party", mu=1800 - i, sigma=50, matches=3 if i % 10 == 1 else 20)
        for i, user in enumerate(users)
    )
    return users


def usernames(client, query=""):
    return [row["username"] for row in client.get(f"/api/v1/ladder/{query}").json()["results"]]


def test_the_api_lists_established_party_players_best_first(client):
    fill(3)
    assert client.get("/api/v1/ladder/").json()["results"] == [
        {"username": "p000", "rating": 1800, "uncertainty": 98, "matches": 20, "provisional": False},
        {"username": "p002", "rating": 1798, "uncertainty": 98, "matches": 20, "provisional": False},
    ]


def test_the_api_includes_newcomers_on_request(client):
    fill(3)
    assert usernames(client, "?provisional=true") == ["p000", "p001", "p002"]


def test_following_the_apis_pages_gives_every_player_once(client):
    users, seen, url = fill(230), [], "/api/v1/ladder/?provisional=true"
    while url:
        page = client.get(url).json()
        seen, url = seen + [row["username"] for row in page["results"]], page["next"]
    assert seen == [user.username for user in users]


@pytest.mark.parametrize("query", ["ladder=x", "season=x", f"season={10**30}", "season=7", "provisional=maybe"])
def test_a_bad_ladder_query_gets_a_clear_error(client, query):
    answer = client.get(f"/api/v1/ladder/?{query}")
    assert answer.status_code in (400, 404)
    assert {"code", "message"} <= answer.json().keys()


def test_bot_accounts_have_a_ladder_of_their_own(client):
    finished(*players("hal", "eliza", is_bot=True), ladder="party-bots")
    rate_waiting()
    assert usernames(client, "?provisional=true") == []
    assert usernames(client, "?provisional=true&ladder=party-bots") == ["hal", "eliza"]


def test_a_suspended_player_is_off_the_ladder(client):
    security.suspend(fill(3)[0])
    assert usernames(client) == ["p002"]


def test_deleting_an_account_changes_nobodys_rating(client):
    ann, bob, cat = players("ann", "bob", "cat")
    finished(ann, bob, cat)
    rate_waiting()
    before = numbers()
    privacy.delete_account(ann)
    rebuild(progress=False)
    assert (numbers(), usernames(client, "?provisional=true")) == (before, ["bob", "cat"])
    assert "Deleted player" in client.get("/players/bob/").text


def test_a_search_shows_true_ranks(client):
    fill(30)
    assert [(row.user.username, row.rank) for row in client.get("/ladder/?q=Ｐ025").context["page"]] == [("p025", 23)]


@pytest.mark.parametrize("who", [0, 1, 55, 56, 111, 119])
def test_find_me_opens_the_page_with_my_row(client, who):
    client.force_login(fill(120)[who])
    assert 'id="me"' in client.get("/ladder/?me=1", follow=True).text


@pytest.mark.parametrize("path", ["/ladder/", "/ladder/?q=p", "/api/v1/ladder/?provisional=true", "/players/ann/"])
def test_the_number_of_queries_does_not_grow_with_the_data(client, path):
    ann, pat = players("ann", "pat")

    def queries():
        rate_waiting()
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    for _ in range(10):
        finished(ann, pat)
    few = queries()
    for other in players(*(f"p{i}" for i in range(12))):
        finished(other, ann, pat)
    assert queries() == few


def test_a_profile_adds_up_finished_matches_but_not_practice(client):
    ann, bob = players("ann", "bob")
    for table in [(ann, bob), (ann, bob), (bob, ann)]:
        finished(*table)
    finished(ann, bob, target=200, ladder="")
    finished(ann, bob, origin=Origin.BRANCH, ladder="")
    page = client.get("/players/ANN/").context
    assert page["totals"] == {
        "played": 4,
        "won": 3,
        "full_played": 3,
        "full_won": 2,
        "rounds_played": 4,
        "rounds_taken": 3,
        "points": 1200,
        "best": 500,
    }
    assert page["streaks"] == (1, 2)
    assert page["rivals"] == [{"rival": bob, "played": 4, "ahead": 3, "behind": 1}]


def test_a_table_of_a_race_is_no_full_match_and_adds_only_the_points_won_at_it(client):
    finished(*players("ann", "bob"), ladder="", opening={"totals": [440, 0], "bell": True})
    totals = client.get("/players/ann/").context["totals"]
    assert (totals["full_played"], totals["points"]) == (0, 60)


@pytest.mark.parametrize(("conceded", "won"), [(False, 0), (True, 1)])
def test_a_match_with_no_round_played_is_a_win_only_if_someone_gave_it_up(client, conceded, won):
    seats = finished(*players("ann", "bob")).seats
    seats.update(place=1, total=0, rounds=0, rounds_won=0)
    seats.filter(number=1).update(place=1 + conceded, left=conceded)
    assert client.get("/players/ann/").context["totals"]["won"] == won


def test_a_profile_shows_a_private_match_only_to_its_players(client):
    ann, bob = players("ann", "bob")
    finished(ann, bob, public=False)
    assert "bob" not in client.get("/players/ann/").text
    client.force_login(bob)
    assert len(client.get("/players/ann/").context["recent"]) == 1


def test_a_guest_has_no_profile(client):
    assert client.get(f"/players/{create_guest('Ann').username}/").status_code == 404


def test_the_result_page_waits_for_the_ratings_then_shows_each_change(client):
    match = finished(*players("ann", "bob"))
    tag, context = (
        Template("{% load ladder %}{% rating_changes match %}"),
        {"match": match, "user": AnonymousUser(), "request": HttpRequest()},
    )
    assert "Working out" in tag.render(Context(context))
    assert client.get(f"/ladder/rated/{match.pk}/").status_code == 204
    rate_waiting()
    assert client.get(f"/ladder/rated/{match.pk}/")["HX-Refresh"] == "true"
    assert ">+9<" in tag.render(Context(context))


def test_a_match_cut_short_is_unrated_and_its_page_says_so():
    match = finished(*players("ann", "bob"), target=499)
    rate_waiting()
    tag, context = (
        Template("{% load ladder %}{% rating_changes match %}"),
        {"match": match, "user": AnonymousUser(), "request": HttpRequest()},
    )
    assert "it is unrated" in tag.render(Context(context))
    assert not Rating.objects.exists()


@pytest.mark.parametrize("staff", [True, False])
def test_only_staff_void_a_match(client, staff):
    match = finished(*players("ann", "bob"))
    client.force_login(*players("cat", is_staff=staff))
    client.post(f"/ladder/void/{match.pk}/", {"reason": "Collusion"})
    match.refresh_from_db()
    assert (match.void_reason == "Collusion") is staff


def test_a_void_match_is_not_offered_for_voiding_again(client):
    match = finished(*players("ann", "bob"))
    client.force_login(*players("cat", is_staff=True))
    client.post(f"/ladder/void/{match.pk}/", {"reason": "Collusion"})
    assert client.get(f"/ladder/void/{match.pk}/").url == f"/m/{match.pk}/result/"


def test_a_match_of_a_tournament_is_not_voided_behind_its_back(client):
    match = finished(*players("ann", "bob"), origin=Origin.TOURNAMENT, home_url="/tournaments/1/")
    client.force_login(*players("cat", is_staff=True))
    assert client.post(f"/ladder/void/{match.pk}/", {"reason": "Collusion"}).url == "/tournaments/1/"
    match.refresh_from_db()
    assert match.voided_at is None


def test_staff_open_and_close_a_season_in_the_admin(client):
    client.force_login(*players("cat", is_staff=True))
    client.post("/admin/ladder/season/add/", {"name": "Spring"})
    assert "Close the season" in client.post("/admin/ladder/season/add/", {"name": "Summer"}).text
    season = Season.objects.get()
    client.post("/admin/ladder/season/", {"action": "close", "_selected_action": season.pk})
    assert "its table is final" in client.get(f"/ladder/?season={season.pk}").text


def test_asking_whether_a_match_is_rated_does_not_show_that_it_exists(client, db):
    assert client.get("/ladder/rated/zzzzzzzzzz/")["HX-Refresh"] == "true"
