"""Ladders that take real cards, and where a finished sheet shows."""

import pytest
from django.core.management import call_command

from matches.ladder.models import Change, Rating, Result
from matches.ladder.services import rating, seasons
from matches.scorepads.services import ladder_choice
from matches.service import ladders, lobby, results
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import api, move, outcome, player, rules
from tests.scorepads.pads import correct, enter, pad_of, read, send
from tests.scorepads.test_agreeing import called

pytestmark = pytest.mark.django_db


@pytest.fixture
def users(settings):
    settings.UNO_RATE_LIMITS = False
    ladder_choice.choose(ladders.PARTY, True)
    return [player() for _ in range(4)]


def ratings(season=None):
    rating.rate_waiting()
    return {each.user: each.rating for each in Rating.objects.filter(season=season)}


def won_by(winner, loser):
    pad = pad_of(winner, loser, rated=True)
    enter(winner, pad, 0, [0, 500])
    send(loser, pad, "confirm")
    return pad


def won_online(winner, loser):
    match = lobby.seat_match([winner, loser], rules(), rated=True)
    move(match, 1, "resign")
    results.record(match.id)


def test_no_rating_moves_until_every_player_has_acted(users):
    ann, bo, cy, di = users
    pad = pad_of(*users, rated=True)
    assert called(*users) == [None, "join", "join", "join"]
    send(bo, pad, "join")
    enter(ann, pad, 0, [0, 500, 1, 1])
    assert outcome(send(di, pad, "join")) == (409, "not_now")
    send(cy, pad, "confirm")
    assert (read(pad, "status"), ratings(), called(*users)) == ("finished", {}, [None, "ended", None, "confirm"])
    correct(ann, pad, 1, 0, [0, 500, 1, 2])
    send(di, pad, "confirm")
    assert ratings() == {}  # Cy confirmed another score.
    assert send(cy, pad, "confirm").json()["counts"]
    assert ratings()[ann] > 1500 > ratings()[bo] == ratings()[di]
    assert outcome(correct(ann, pad, 1, 1, [500, 0, 1, 2])) == (409, "closed")
    assert Result.objects.count() == 1


def test_joining_alone_rates_nobody_and_a_dispute_holds_the_rating_back(users):
    ann, bo, *_ = users
    pad = pad_of(ann, bo, rated=True)
    send(bo, pad, "join")
    enter(ann, pad, 0, [0, 500])
    send(bo, pad, "dispute", reason="No")
    assert ratings() == {}
    send(player(is_staff=True), pad, "orders", type="uphold", reason="Yes")
    assert ratings() == {ann: 1509, bo: 1491}


def test_staff_cannot_rate_a_player_who_never_agreed(users):
    ann, bo, *_ = users
    pad = pad_of(ann, bo, rated=True)
    enter(ann, pad, 0, [0, 500])
    send(bo, pad, "dispute", reason="I never played")
    send(player(is_staff=True), pad, "orders", type="uphold", reason="You did")
    assert (read(pad, "status"), ratings()) == ("finished", {})


def test_what_is_unrated(users):
    ann, bo, *_ = users
    others = [pad_of(ann, bo), pad_of(ann, bo, rated=True, preset="classic"), pad_of(ann, bo, "Cy", rated=True)]
    assert [pad.ladder for pad in others] == [""] * 3
    cut_short = pad_of(ann, bo, rated=True)
    enter(ann, cut_short, 0, [0, 499])
    send(ann, cut_short, "orders", type="end")
    assert (send(bo, cut_short, "confirm").json()["status"], ratings()) == ("finished", {})


def test_staff_choose_the_ladders_and_partners_are_rated_together(users):
    staff, options = player(is_staff=True), {"team_size": 2, "rounds": 1}
    ladder = api(staff).post("/api/v1/ladders/", {"name": "Pairs", "rules": options, "real_cards": True}).json()
    assert api(staff).patch("/api/v1/ladders/party/", {"real_cards": False}).status_code == 200
    browser_of(staff)[0].post("/club/ladders/classic/real-cards/", {"takes": "1"})
    assert [each["real_cards"] for each in api().get("/api/v1/ladders/").json()["results"]] == [False, True, True]
    pad = pad_of(*users, rated=True, **options)
    enter(users[0], pad, 1, [5, 0, 5, None])
    for user in users[1:]:
        send(user, pad, "confirm")
    ann, bo, cy, di = map(ratings().get, users)
    assert (read(pad, "ladder"), bo == di > 1500 > ann == cy) == (ladder["id"], True)


@pytest.mark.django_db(transaction=True)
def test_ratings_survive_a_rebuild_and_a_void_takes_one_sheet_out(users):
    ann, bo, cy, _ = users
    season = seasons.open_season("Spring")
    first = won_by(ann, bo)
    ratings()
    won_online(bo, cy)
    won_by(cy, bo)
    before = ratings()
    seasons.close_season(season)
    call_command("rebuild", verbosity=0)
    assert ratings() == ratings(season) == before
    send(player(is_staff=True), first, "orders", type="void", reason="Made up")
    after = ratings()
    assert (ann in after, after[bo] > before[bo]) == (False, True)
    assert not Change.objects.filter(result__scorepad=first, season=None).exists()
    call_command("rebuild", verbosity=0)
    assert (ratings(), ratings(season)) == (after, before)


def test_a_sheet_reaches_histories_and_profiles_once_it_is_confirmed(users, client):
    ann, bo, *_ = users
    pad = pad_of(ann, bo, rated=True)
    enter(ann, pad, 0, [0, 500])
    pages = [f"/players/{bo.username}/", f"/players/{bo.username}/matches/"]
    assert [pad.pk in client.get(page).text for page in pages] == [False, False]
    send(bo, pad, "confirm")
    won_online(bo, ann)
    ratings()
    profile, history = (client.get(page) for page in pages)
    assert (pad.pk in profile.text, "With real cards" in profile.text, "Real cards" in history.text) == (True,) * 3
    assert [seat.place for seat, _ in history.context["rows"]] == [1, 2]
    filters = {"result=lost": True, "result=won": False, "ladder=party": True, "ladder=classic": False}
    filters |= {"rules=party": True, "rules=house": False, f"opponent={ann.username}": True, "opponent=zed": False}
    filters |= {"since=2020-01-01": True, "until=2020-01-01": False}
    assert {query: pad.pk in client.get(f"{pages[1]}?{query}").text for query in filters} == filters
    page = client.get(pad.get_absolute_url()).text
    assert ('class="chart"' in page, "1509" in page) == (True, True)
