from itertools import product

import pytest
from django.db import connection
from django.templatetags.static import static
from django.test import Client
from django.test.utils import CaptureQueriesContext

from matches import store
from matches.accounts.models import User
from matches.common import server_time
from matches.common.errors import Refused
from matches.models import Match, Status
from matches.service import lobby
from tests.fixtures.live import fetch_again


def act(client, match, action, invited=False, **data):
    answer = client.post(
        f"/m/{match.id}/{action}/" + (f"?invite={match.invite_key}" if invited else ""), data, follow=True
    )
    match.refresh_from_db()
    return answer


def shuffle(client, match, entropy):
    """What room.js does."""
    url = client.get(f"/m/{match.id}/").text.split('data-entropy-url="')[1].split('"')[0]
    client.post(url, {"entropy": entropy}, content_type="application/json")
    match.refresh_from_db()


def names(match):
    return [seat.name for seat in match.seats.all()]


@pytest.fixture
def table(ann, open_table):
    """Ann's private table for three."""
    return open_table(ann)


@pytest.fixture
def running(ann, bob, open_table):
    match = open_table(ann, bots=1)
    act(bob, match, "join", invited=True)
    shuffle(ann, match, "aa")
    shuffle(bob, match, "bb")
    return match


def test_a_private_table_does_not_exist_without_its_key(table, bob):
    assert bob.get(f"/m/{table.id}/").status_code == 404
    assert bob.get(f"/m/{table.id}/?invite=猜").status_code == 404
    act(bob, table, "join")
    assert names(table) == ["ann"]


def test_a_visitor_with_the_link_joins_under_a_nickname(table, client):
    assert "Take a seat" in client.get(f"/m/{table.id}/?invite={table.invite_key}").text
    act(client, table, "join", invited=True, nickname="小明")
    assert names(table) == ["ann", "小明"]


def test_a_bad_nickname_is_explained_and_keeps_the_invitation(table, client):
    page = act(client, table, "join", invited=True, nickname="x" * 41).text
    assert "at most 40 characters" in page
    assert f"join/?invite={table.invite_key}" in page


def test_a_guest_can_take_a_new_nickname_when_joining(table, client):
    client.post("/play-bots/")
    act(client, table, "join", invited=True, nickname="Cat")
    assert names(table) == ["ann", "Cat"]


def test_an_account_cannot_hide_behind_a_nickname(table, bob):
    act(bob, table, "join", invited=True, nickname="Cat")
    assert names(table) == ["ann", "bob"]


def test_a_full_table_makes_no_guest(ann, client, open_table):
    match = open_table(ann, bots=2, public="on")
    assert "no free seat" in act(client, match, "join", nickname="Late").text
    assert not User.objects.filter(is_guest=True).exists()


def test_onlookers_see_neither_the_invitation_nor_the_secret(ann, bob, open_table):
    match = open_table(ann, public="on")
    page = bob.get(f"/m/{match.id}/").text
    assert match.commitment in page
    assert match.invite_key not in page
    assert match.secret not in page


def test_the_host_adds_and_removes_bots(table, ann):
    act(ann, table, "bots", bot="strong")
    assert names(table) == ["ann", "Strong bot"]
    act(ann, table, f"seats/{table.seats.get(bot='strong').pk}/remove")
    assert names(table) == ["ann"]


@pytest.mark.parametrize("action", ["bots", "start", "seats/{}/remove"])
def test_only_the_host_runs_the_room(table, bob, client, action):
    act(bob, table, "join", invited=True)
    action = action.format(table.seats.first().pk)
    assert "Only the host" in act(bob, table, action, bot="basic").text
    assert "no seat" in act(client, table, action, invited=True, bot="basic").text
    assert (names(table), table.size) == (["ann", "bob"], 3)


def test_a_removed_player_is_told_and_cannot_walk_back_in(table, ann, bob):
    act(bob, table, "join", invited=True)
    act(ann, table, f"seats/{table.seats.last().pk}/remove")
    assert "removed you" in bob.get(f"/m/{table.id}/").text
    assert "removed you" in act(bob, table, "join", invited=True).text
    assert names(table) == ["ann"]


def test_a_stale_page_does_not_remove_whoever_took_the_seat_since(table, ann, bob):
    act(ann, table, "bots", bot="basic")
    removal = f"seats/{table.seats.last().pk}/remove"
    act(ann, table, removal)
    act(bob, table, "join", invited=True)
    act(ann, table, removal)
    assert names(table) == ["ann", "bob"]


def test_the_host_starts_with_those_present(table, ann):
    shuffle(ann, table, "aa")
    act(ann, table, "bots", bot="basic")
    act(ann, table, "start")
    assert (table.status, table.size) == (Status.RUNNING, 2)


def test_the_first_deal_holds_each_browsers_randomness(running):
    assert next(iter(store.rows(running.id))).events[0]["entropy"] == ["aa", "bb", ""]


def test_a_table_that_everyone_left_says_that_it_has_closed(table, ann):
    act(ann, table, "leave")
    assert ann.get(f"/m/{table.id}/?invite={table.invite_key}").status_code == 410


@pytest.mark.parametrize(("watched", "status"), [(False, 410), (True, 200)])
def test_a_table_expires_unless_one_of_its_players_is_waiting_there(table, ann, monkeypatch, watched, status):
    page, opened = ann.get(f"/m/{table.id}/"), server_time.now()
    monkeypatch.setattr(server_time, "now", lambda: opened + lobby.EXPIRY_MS * 3 // 4)
    if watched:
        fetch_again(ann, page, "room")
    monkeypatch.setattr(server_time, "now", lambda: opened + lobby.EXPIRY_MS + 1)
    lobby.start_or_expire(table.id)
    assert ann.get(f"/m/{table.id}/").status_code == status


def test_leaving_the_room_just_after_the_deal_does_not_resign(running, bob):
    act(bob, running, "leave")
    assert running.head == 1


def test_leaving_a_room_that_was_dealt_since_it_was_read_does_not_resign(table, ann, bob):
    lobby.join(table, bob.user, table.invite_key)
    shuffle(ann, table, "aa")
    stale = Match.objects.get(pk=table.pk)
    lobby.start(table, ann.user)
    with pytest.raises(Refused, match="started already"):
        lobby.leave(stale, bob.user, may_resign=False)
    assert Match.objects.get(pk=table.pk).head == 1


def test_a_late_invitation_says_that_the_match_has_started(running, client):
    answer = client.get(f"/m/{running.id}/?invite={running.invite_key}")
    assert answer.status_code == 403
    assert "started without you" in answer.text
    assert "started without you" in act(client, running, "join", invited=True, nickname="Late").text


def test_the_seats_are_sent_again_only_when_they_change_and_the_page_reloads_at_the_deal(table, ann, bob):
    page = ann.get(f"/m/{table.id}/")
    assert fetch_again(ann, page, "room").status_code == 204
    act(bob, table, "join", invited=True)
    assert "bob" in fetch_again(ann, page, "room").text
    shuffle(ann, table, "aa")
    shuffle(bob, table, "bb")
    act(ann, table, "start")
    assert fetch_again(ann, page, "room").headers["HX-Refresh"] == "true"


def test_both_players_who_ask_for_a_rematch_meet_at_one_table(running, ann, bob):
    lobby.leave(running, bob.user)
    lobby.leave(running, ann.user)
    act(bob, running, "rematch")
    act(ann, running, "rematch")
    assert names(running.rematch) == ["bob", "ann", "Basic bot"]
    assert running.rematch.rules == running.rules


def test_a_stranger_needs_the_invitation_to_sit_at_a_public_rematch(running, ann, bob, browser_of):
    Match.objects.filter(pk=running.pk).update(public=True)
    lobby.leave(running, bob.user)
    lobby.leave(running, ann.user)
    act(bob, running, "rematch")
    again, eve = running.rematch, browser_of("eve")
    assert again.id not in eve.get("/").text + eve.get("/api/v1/matches/").text
    assert "Take a seat" not in eve.get(f"/m/{again.id}/").text
    assert "Take a seat" in ann.get(f"/m/{again.id}/").text
    assert eve.post(f"/api/v1/matches/{again.id}/join/", {}, content_type="application/json").status_code == 403
    act(eve, again, "join", invited=True)
    assert names(again) == ["bob", "eve", "Basic bot"]


def test_bots_of_one_kind_are_numbered_at_the_table(ann, open_table):
    table = ann.get(f"/api/v1/matches/{open_table(ann, bots=2).id}/").json()["table"]
    assert [player["name"] for player in table["players"]] == ["ann", "Basic bot 1", "Basic bot 2"]


def test_one_click_seats_a_visitor_against_bots(client, db):
    client.post("/play-bots/")
    match = Match.objects.get()
    shuffle(client, match, "aa")
    assert (match.status, match.public, match.host.is_guest) == (Status.RUNNING, False, True)


def test_the_home_page_lists_public_tables_and_ones_own(ann, bob, open_table, running):
    public, private, watched = open_table(ann, public="on"), open_table(ann), open_table(ann, public="on", bots=2)
    shuffle(ann, watched, "aa")
    theirs = bob.get("/").context["lists"]
    assert (theirs.mine, theirs.open, theirs.live) == ([running], [public], [watched])
    assert private in ann.get("/").context["lists"].mine
    assert running.id not in Client().get("/").text


def test_the_home_page_makes_no_more_queries_for_more_tables(ann, bob, open_table):
    def queries():
        open_table(ann, public="on", bots=1)
        open_table(bob, public="on", bots=1)
        with CaptureQueriesContext(connection) as made:
            bob.get("/")
        return len(made)

    assert queries() == queries() == queries()


def test_unchanged_lists_are_not_sent_again(ann, bob, open_table):
    page = bob.get("/")
    assert fetch_again(bob, page, "public-tables").status_code == 204
    match = open_table(ann, public="on")
    assert match.id in fetch_again(bob, page, "public-tables").text


def test_the_table_names_all_its_scripts_so_that_they_load_at_once(running, ann):
    assert f'<link rel="modulepreload" href="{static("table/connection.js")}">' in ann.get(f"/m/{running.id}/").text


def test_what_tables_pages_share_follows_each_readers_language_and_seat(running, ann, client):
    Match.objects.filter(pk=running.pk).update(public=True)
    for reader, language in product((ann, client), ("en", "zh-hans")):
        page = reader.get(f"/m/{running.id}/", headers={"Accept-Language": language}).text
        assert ('id="chat-text"' in page) == (reader is ann)
        for words in ("About this match", "Final placings", "Moves, scores and rules", "No messages to show."):
            assert (words in page) == (language == "en")


def test_an_elimination_table_says_where_players_go_out(ann, open_table):
    match = open_table(ann)
    Match.objects.filter(pk=match.pk).update(rules={**match.rules, "scoring": "elimination"})
    page = ann.get(f"/m/{match.id}/").text
    assert "out at −500" in page
    assert "to 500 points</span>" not in page
