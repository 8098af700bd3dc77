"""Ordinary staff pause, resume and end matches."""

import pytest

from matches.accounts.models import User
from matches.models import Origin
from matches.moderation.models import Act
from matches.service import lobby
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import HANDS, api, dealt, log, outcome, player, rules, url

pytestmark = pytest.mark.django_db
ADMIN = "/admin/matches/match/"


def by_page(staff, match, order):
    page = f"/club/moderation/matches/{match.id}/"
    return browser_of(staff)[0].post(page, {"order": order, "reason": "Fire drill"}, follow=True)


def by_api(staff, match, order, reason="Fire drill"):
    return api(staff).post(url(match, "orders/"), {"type": order, "reason": reason})


def by_admin(staff, match, order):
    return browser_of(staff)[0].post(ADMIN, {"action": order, "_selected_action": [match.id]}, follow=True)


@pytest.mark.parametrize("give", [by_page, by_api, by_admin])
def test_staff_pause_resume_and_end_a_private_match(give):
    match, staff = dealt(public=False), player(is_staff=True)
    for order, status in (("pause", "paused"), ("pause", "paused"), ("resume", "running"), ("end", "finished")):
        give(staff, match, order)
        match.refresh_from_db()
        assert match.status == status
    assert log(match) == [("organiser", order) for order in ("pause", "resume", "end")]
    recorded = [(act.kind, act.by, act.reason) for act in Act.objects.filter(match=match).order_by("pk")]
    assert recorded == ([] if give is by_admin else [(order, staff, "Fire drill") for _, order in log(match)])


@pytest.mark.parametrize("give", [by_page, by_api, by_admin])
def test_staff_cannot_stop_a_match_that_they_play_in(give):
    match = dealt()
    User.objects.update(is_staff=True)
    assert "play in a match can pause" in give(match.users[0], match, "end").text
    assert log(match) == []


def test_staff_see_no_card_and_a_private_match_stays_closed():
    match, staff = dealt(public=False), player(is_staff=True)
    desk = browser_of(staff)[0]
    pages = [by_page(staff, match, "pause"), desk.get(f"{ADMIN}{match.id}/change/")]
    assert "Resume the match" in pages[0].text
    for page in pages:
        assert not [card for hand in HANDS for card in hand if f"{card}&quot;" in page.text or f'"{card}"' in page.text]
    assert [desk.get(path).status_code for path in (url(match), match.get_absolute_url())] == [404, 404]


def test_a_match_is_found_by_part_of_a_players_name():
    match, other = lobby.seat_match([player(display_name="Annabel"), player()], rules()), dealt()
    page = browser_of(player(is_staff=True))[0].get("/club/moderation/matches/?q=nab").text
    assert (match.id in page, other.id in page) == (True, False)


def test_bad_orders_say_why_and_leave_no_record():
    match, staff = dealt(), player(is_staff=True)
    for order, reason in (("bell", "x"), (None, "x"), ("end", ""), ("end", 5), ("end", "a\0"), ("end", "x" * 201)):
        assert outcome(by_api(staff, match, order, reason)) == (400, "invalid")
    in_a_tournament = lobby.seat_match([player(), player()], rules(), origin=Origin.TOURNAMENT)
    for each, order in ((match, "resume"), (lobby.create(player(), 2, rules()), "end"), (in_a_tournament, "end")):
        assert outcome(by_api(staff, each, order)) == (409, "not_now")
    assert not Act.objects.exists()
