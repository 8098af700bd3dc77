"""The Match admin: useful to staff, and no way to see a running match's cards."""

import pytest

from matches.models import Match, Origin
from matches.service import lobby
from tests.fixtures.tables import dealt, finished, move, player, rules

pytestmark = pytest.mark.usefixtures("time")
LIST = "/admin/matches/match/"


@pytest.fixture
def staff(client):
    client.force_login(player(is_staff=True, is_superuser=True), "django.contrib.auth.backends.ModelBackend")
    return client


def act(staff, action, match):
    page = staff.post(LIST, {"action": action, "_selected_action": [match.id]}, follow=True)
    match.refresh_from_db()
    return page.text


def test_a_running_match_shows_its_moves_but_no_hand_or_secret(staff):
    match = dealt([["R1", "G7", "G8"], ["B8", "B9"]], pile=["Y4", "Y6"])
    move(match, 0, "play", card="R1")
    move(match, 1, "draw")
    page = staff.get(f"{LIST}{match.id}/change/").text
    assert "&quot;R1&quot;" in page
    assert not any(f"&quot;{card}&quot;" in page for card in ("G7", "G8", "B8", "B9", "Y4", "Y6"))
    assert match.secret not in page


def test_a_finished_match_shows_every_card(staff):
    assert "&quot;B8&quot;" in staff.get(f"{LIST}{finished().id}/change/").text


@pytest.mark.parametrize("query", ["secret__startswith=a", "invite_key__gt=a", "opening__position__top=R5"])
def test_a_filter_cannot_spell_out_a_hidden_column(staff, query):
    assert staff.get(f"{LIST}?{query}").status_code == 400


def test_matches_are_found_by_player_and_status(staff):
    match, other = dealt(), dealt()
    page = staff.get(LIST, {"q": match.users[0].username, "status__exact": "running"}).text
    assert match.id in page
    assert other.id not in page


def test_staff_pause_resume_and_end_a_match_through_its_log(staff):
    match = dealt()
    for head, (action, status) in enumerate([("pause", "paused"), ("resume", "running"), ("end", "finished")], 2):
        act(staff, action, match)
        assert (match.head, match.status) == (head, status)


def test_a_tournament_table_is_left_to_its_organisers_pages(staff):
    match = lobby.seat_match([player(), player()], rules(), origin=Origin.TOURNAMENT)
    assert "which records it" in act(staff, "pause", match)
    assert match.status == "running"


def test_a_match_that_was_set_aside_can_be_put_back(staff):
    match = dealt()
    Match.objects.update(fault="KeyError")
    act(staff, "put_back", match)
    assert match.fault == ""
