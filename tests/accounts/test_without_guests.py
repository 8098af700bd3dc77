"""`UNO_GUESTS=off`"""

import pytest

from matches.accounts.models import User
from matches.models import Seat
from matches.service import lobby
from matches.tournaments.services import entries, planning
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import PLAY, api, dealt, finished, outcome, player, refusal, rules, url

pytestmark = pytest.mark.django_db


@pytest.fixture
def cup():
    return planning.create(player(is_staff=True), {"name": "Cup", "rules": rules().as_json()})


@pytest.mark.parametrize("is_guest", [False, True])
def test_nobody_without_an_account_gets_a_seat_or_enters_a_tournament(client, settings, cup, is_guest):
    waiting, over = lobby.create(player(), 4, rules()), finished()
    client = browser_of(player(is_guest=True, display_name="Bo"))[0] if is_guest else client
    settings.UNO_GUESTS = False
    before = User.objects.count(), Seat.objects.count()
    for path in ("/play-bots/", f"/m/{waiting.id}/join/", f"/tournaments/{cup.pk}/register/"):
        assert "every player needs an account" in client.post(path, {"nickname": "Bo"}, follow=True).text
    for path in ("/new/", f"/m/{over.id}/branch/"):
        assert client.post(path, {"nickname": "Bo"}).url == f"/accounts/login/?next={path}"
    assert (User.objects.count(), Seat.objects.count(), cup.entrants.count()) == (*before, 0)
    for path in (f"/m/{waiting.id}/", f"/tournaments/{cup.pk}/"):
        page = client.get(path).text
        assert ("Log in to " in page, 'name="nickname"' in page) == (True, False)


def test_an_organiser_can_add_no_guest_and_private_links_stop(client, settings, cup):
    staff = player(is_staff=True)
    key = entries.enter_guest(cup, staff, "Ann").key
    settings.UNO_GUESTS = False
    assert refusal(entries.enter_guest, cup, staff, "Bo").code == "no_guests"
    imported = api(staff).post(f"/api/v1/tournaments/{cup.pk}/entrants/import/", "name\nBo\n", content_type="text/csv")
    assert outcome(imported) == (403, "no_guests")
    assert client.post(f"/tournaments/card/{key}/").status_code == 403
    assert client.get("/accounts/").status_code == 302


def test_a_guest_finishes_their_match_and_can_still_sign_up(settings):
    match = dealt()
    guest = match.users[0]
    User.objects.filter(pk=guest.pk).update(is_guest=True)
    settings.UNO_GUESTS = False
    assert api(guest).post(url(match, "commands/"), PLAY).status_code == 200
    assert outcome(api(guest).post("/api/v1/matches/", {"seats": 2})) == (403, "no_guests")
    browser_of(guest)[0].post("/accounts/signup/", {"username": "bo", "password": "right horse"})
    assert api(guest).post("/api/v1/matches/", {"seats": 2}).status_code == 201
