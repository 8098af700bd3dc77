from datetime import UTC, datetime, timedelta

import pytest

from matches.accounts.services.guests import create_guest
from matches.models import Match, Seat
from tests.replays.logs import play
from tests.replays.stored import keep

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)


@pytest.fixture
def past(people):
    def past(opponent="basic", rules=None, when=NOON, place=1, **fields):
        match = keep(play(seats=2, rules=rules or {"preset": "party"}, moves=1), [people["ann"], opponent], **fields)
        match.seats.update(ended_at=when)
        match.seats.filter(number=0).update(place=place)
        return match.id

    return past


def listed(client, **query):
    ids = [seat.match_id for seat in client.get("/players/ann/matches/", query).context["page"]]
    assert [each["id"] for each in client.get("/api/v1/players/ann/matches/", query).json()["results"]] == ids
    return ids


def test_matches_come_newest_first(visit, past):
    middle, old, new = (past(when=NOON + timedelta(days=days)) for days in (0, -1, 1))
    assert listed(visit()) == [new, middle, old]


def test_running_matches_are_not_listed(visit, seated):
    keep(play(moves=3, end=False), seated)
    assert listed(visit("ann")) == []


def test_private_matches_are_listed_for_their_players_and_staff_alone(visit, past, people):
    match = past(people["bob"], public=False)
    seen = {name: listed(visit(name)) for name in ("ann", "bob", "staff", "eve", None)}
    assert seen == {"ann": [match], "bob": [match], "staff": [match], "eve": [], None: []}


def test_the_opponent_may_be_an_account_a_guest_or_a_bot(visit, past, people):
    account, guest, bot = past(people["bob"]), past(create_guest("小明")), past("strong")
    found = [listed(visit(), opponent=name) for name in ("BOB", "小明", "strong", "Strong bot", "ann", "%")]
    assert found == [[account], [guest], [bot], [bot], [], []]


def test_any_part_of_a_name_finds_the_opponent(visit, past, people):
    account, guest, bot = past(people["bob"]), past(create_guest("王小明 Lee")), past("strong")
    found = [listed(visit(), opponent=part) for part in ("OB", "ｏｂ", "小明", "ＬＥ", "tron", "guest", "_")]
    assert found == [[account], [account], [guest], [guest], [bot], [], []]


def test_a_whole_name_finds_longer_ones_on_the_page_but_not_for_programs(visit, past, people):
    bob, bobby = past(people["bob"]), past(create_guest("Bobby"))
    page, answer = (visit().get(f"{root}/players/ann/matches/?opponent=bob") for root in ("", "/api/v1"))
    assert {seat.match_id for seat in page.context["page"]} == {bob, bobby}
    assert [each["id"] for each in answer.json()["results"]] == [bob]


def test_rules_are_told_apart_whatever_the_turn_clock(visit, past):
    party, classic, house = (past(rules=r) for r in ({"turn_seconds": 5}, {"preset": "classic"}, {"twins": False}))
    assert [listed(visit(), rules=name) for name in ("party", "classic", "house")] == [[party], [classic], [house]]


def test_results_are_the_players_own(visit, past):
    won, lost, abandoned = past(place=1), past(place=2), past(place=None)
    Seat.objects.filter(match=lost, number=0).update(left=True)
    found = [listed(visit(), result=name) for name in ("won", "lost", "left", "abandoned")]
    assert found == [[won], [lost], [lost], [abandoned]]


def test_days_include_both_ends_in_the_readers_zone(visit, past):
    noon, evening = past(), past(when=NOON + timedelta(hours=8))
    assert listed(visit(), since="2026-03-10", until="2026-03-10") == [evening, noon]
    assert listed(visit(), since="2026-03-11", zone="Asia/Shanghai") == [evening]
    assert listed(visit(), until="2026-03-10", zone="Asia/Shanghai") == [noon]


def test_pages_hold_each_match_once_in_a_fixed_number_of_queries(visit, past, django_assert_max_num_queries):
    made = {past() for _ in range(23)}
    with django_assert_max_num_queries(7):
        first = visit().get("/players/ann/matches/", {"result": "won"})
    second = visit().get("/players/ann/matches/", {"result": "won", "page": 2})
    assert "?result=won&amp;page=2" in first.text
    assert sorted(seat.match_id for each in (first, second) for seat in each.context["page"]) == sorted(made)


@pytest.mark.parametrize(
    "query",
    [
        {"since": "0001-01-01"},
        {"until": "soon"},
        {"since": "2026-02-02", "until": "2026-02-01"},
        {"zone": "../x"},
        {"zone": "Asia"},
        {"result": "drew"},
        {"opponent": "a\0"},
    ],
)
def test_a_bad_filter_is_named(visit, query):
    assert visit().get("/players/ann/matches/", query).status_code == 400
    assert visit().get("/api/v1/players/ann/matches/", query).json()["message"].startswith(list(query)[-1])


def test_a_guests_history_is_theirs_alone(visit, people):
    people["guest"] = guest = create_guest("Kim")
    keep(play(seats=2, moves=1), [guest, "basic"])
    url = f"/players/{guest.username}/matches/"
    assert [seat.match for seat in visit("guest").get(url).context["page"]] == [Match.objects.get()]
    assert visit("ann").get(url).status_code == 404
