"""Every route of `expected` again, with `UNO_ACCESS=members`. A new one must be closed, unless it is listed here."""

import re

import pytest
from django.test import Client
from django.urls import path

from matches.accounts.models import User
from matches.accounts.services import security
from matches.service import lobby
from matches.tournaments.services import entries
from tests.fixtures.serving import browser_of
from tests.fixtures.settings import read_settings
from tests.fixtures.tables import player, rules
from tests.roles.expected import EXPECTED, ROLES
from tests.roles.visiting import admin_paths, surprises
from tests.tournaments.evening import boss, tournament_of
from uno_site import urls

pytestmark = pytest.mark.django_db

FOR_ANYONE = [
    "/language/.*",
    "/club/(logo|icon-192).png",
    "/site.webmanifest",
    "/uno-verify.pyz",
    "/learn/.*",
    "/accounts/(signup|login|logout|reset|reset/{reset})/",
    "/accounts/company/[a-z]+/(callback/)?",
    "/api/v1/(accounts|tokens)/",
    "/tournaments/card/{card}/",
    "/notifications/unsubscribe/.*",
]
FOR_A_GUEST = ["/nickname/", "/accounts/(|download/|delete/)", "/api/v1/(accounts/me|tokens/current)/"]
# At their own tables and tournaments.
FOR_A_PLAYER = [
    r"(/m|/api/v1/matches)/{\w+}/(?!orders|branch|share).*",
    "/ladder/rated/{over}/",
    "/tournaments/strip/.*",
    r"(/api/v1)?/scorepads/{\w+}/(|act/|rounds/|corrections/|orders/)",
    r"(/api/v1)?/tournaments/{\w+}/(|standings.*|calendar.ics|players/.*|rounds/(1/)?|bracket/|projector/|me/)",
    r"/tournaments/{\w+}/(register|check-in|withdraw|partner|rounds/1/tables/1/scorepad)/",
]


@pytest.fixture
def visitor(visitor, settings):
    settings.UNO_ACCESS = "members"
    return visitor


def split(patterns):
    """The rows of `EXPECTED` that match, and the rest."""
    matching = [row for row in EXPECTED if re.fullmatch("|".join(patterns), row[1])]
    return matching, [row for row in EXPECTED if row not in matching]


def is_turned_away(response):
    if response.status_code == 302:
        return response.url.startswith("/accounts/login/?next=")
    return response.status_code in (401, 403) and "for its members" in response.text


def let_in(who, rows):
    def got_in(method, path, body):
        response, wrote = who.attempt(method, path, body)
        # The door leaves this one route to look for its key in the body.
        has_no_key = re.fullmatch("/api/v1/matches/.*/join/", path) and response.status_code == 404
        return wrote or not (has_no_key or is_turned_away(response))

    return [f"{method} {path}" for method, path, _, body in rows if got_in(method, path, body)]


@pytest.mark.parametrize(("role", "patterns"), [("anonymous", FOR_ANYONE), ("guest", FOR_ANYONE + FOR_A_GUEST)])
def test_an_outsider_can_sign_in_and_no_more(visitor, role, patterns):
    who, (opened, closed) = visitor(role), split(patterns)
    admin = [("GET", path, None, {}) for path in admin_paths() if path not in ("/admin/login/", "/admin/logout/")]
    assert let_in(who, closed + admin) == []
    assert surprises(who, role, opened) == []


def test_a_suspended_member_is_an_outsider(visitor):
    who = visitor("owner")
    security.suspend(who.user)
    assert let_in(who, split(FOR_ANYONE)[1]) == []


def test_a_guest_has_their_own_tables_and_tournaments_and_no_more(visitor):
    who, (opened, closed) = visitor("owner"), split(FOR_ANYONE + FOR_A_GUEST + FOR_A_PLAYER)
    User.objects.filter(pk=who.user.pk).update(is_guest=True)
    assert let_in(who, closed) == []
    assert surprises(who, "owner", opened) == []


@pytest.mark.parametrize("role", [role for role in ROLES if role not in ("anonymous", "guest")])
def test_a_member_can_do_all_that_they_could_on_a_public_site(visitor, role):
    assert surprises(visitor(role), role) == []


urlpatterns = [path("brand-new/", lambda request: pytest.fail("An outsider got in.")), *urls.urlpatterns]


def test_a_new_route_is_closed_without_asking(client, settings):
    settings.UNO_ACCESS, settings.ROOT_URLCONF = "members", type("Urls", (), {"urlpatterns": urlpatterns})
    assert client.get("/brand-new/?a=1").url == "/accounts/login/?next=/brand-new/%3Fa%3D1"


def test_what_was_cached_for_a_member_is_not_given_to_an_outsider(visitor):
    member = visitor("other")
    standings = "/tournaments/{under_way}/standings/".format(**member.club.names)
    part = {"X-Live-Part": "standings", "X-Live-Change": "1"}
    assert member.client.get(standings, headers=part).text.startswith('<div id="standings"')
    assert is_turned_away(Client().get(standings, headers=part))
    assert "private" in member.client.get("/api/v1/schema/")["Cache-Control"]
    assert is_turned_away(Client().get("/api/v1/schema/"))


def test_a_token_opens_only_the_api_and_a_bad_one_nothing(visitor):
    member = visitor("other")
    assert Client().get("/api/v1/matches/", headers=member.token).status_code == 200
    assert is_turned_away(Client().get("/ladder/", headers=member.token))
    assert is_turned_away(member.client.get("/api/v1/matches/", headers={"Authorization": "Token wrong"}))


def test_a_request_by_htmx_reloads_its_page_rather_than_showing_the_log_in_inside_it(client, settings):
    settings.UNO_ACCESS = "members"
    response = client.post("/new/preview/", headers={"HX-Request": "true"})
    assert (response["HX-Refresh"], response.content) == ("true", b"")


def test_monitors_and_files_stay_open(client, settings):
    settings.UNO_ACCESS, settings.UNO_METRICS_TOKEN = "members", "key"
    assert client.get("/healthz").json()["database"] == "ok"
    assert client.get("/static/site/base.css").status_code == 200
    assert client.get("/metrics").status_code == 404
    assert client.get("/metrics", headers={"Authorization": "Bearer key"}).status_code == 200


def test_an_invitation_opens_its_table_and_no_other(client, settings):
    settings.UNO_ACCESS = "members"
    host = player()
    ours, other = lobby.create(host, 2, rules()), lobby.create(host, 2, rules())
    key = f"?invite={ours.invite_key}"
    assert client.get(f"/m/{ours.id}/{key}").status_code == 200
    client.post(f"/m/{ours.id}/join/{key}", {"nickname": "Bo"})
    assert ours.seats.filter(user__display_name="Bo").exists()
    assert client.get(f"/m/{ours.id}/").status_code == 200
    assert is_turned_away(client.post(f"/m/{other.id}/join/{key}"))
    assert is_turned_away(client.get(f"/m/nosuch/{key}"))


def test_whoever_comes_too_late_or_was_removed_is_told_and_sees_nothing(client, settings):
    settings.UNO_ACCESS = "members"
    host, guest = player(), player(is_guest=True)
    match = lobby.create(host, 3, rules())
    lobby.join(match, guest, match.invite_key)
    lobby.remove(match, host, 1)
    assert "has removed you" in browser_of(guest)[0].get(f"/m/{match.id}/").text
    lobby.join(match, player())
    lobby.start(match, host)
    assert "started without you" in client.get(f"/m/{match.id}/?invite={match.invite_key}").text
    assert is_turned_away(client.get(f"/api/v1/matches/{match.id}/?invite={match.invite_key}"))


def test_a_shared_link_opens_its_replay_until_it_is_withdrawn(client, visitor):
    owner = visitor("owner")
    over, other = owner.club.names["over"], owner.club.names["running"]
    key = re.search(r"\?share=[\w-]+", owner.client.post(f"/m/{over}/share/", follow=True).text)[0]
    for address in (f"/m/{over}/result/", f"/m/{over}/replay/", f"/api/v1/matches/{over}/frames/"):
        assert client.get(address + key).status_code == 200
    assert is_turned_away(client.get(f"/m/{other}/replay/{key}"))
    assert is_turned_away(client.post(f"/m/{over}/branch/{key}", {"nickname": "Bo", "seat": 0, "bot": "basic"}))
    owner.client.post(f"/m/{over}/share/", {"stop": ""})
    assert is_turned_away(client.get(f"/m/{over}/replay/{key}"))


def test_a_private_link_opens_its_tournament_and_no_other(client, visitor):
    names = visitor("owner").club.names
    assert client.post("/tournaments/card/{card}/".format(**names), follow=True).resolver_match.url_name == "tournament"
    assert client.get("/tournaments/{drafted}/projector/".format(**names)).status_code == 200
    for address in ("/tournaments/", "/tournaments/{under_way}/", "/m/{tournament_match}/"):
        assert is_turned_away(client.get(address.format(**names)))


def test_a_guest_who_taps_the_logo_finds_the_way_back_to_their_own_and_no_other(settings):
    settings.UNO_ACCESS = "members"
    guest = player(is_guest=True)
    ours, _ = tournament_of(0), tournament_of(2)
    entries.enter(ours, boss(), guest)
    table, _ = (lobby.seat_match([first, player()], rules()) for first in (guest, player()))
    page = browser_of(guest)[0].get("/", follow=True).text
    assert re.findall(r'href="(/(?:m|tournaments|api)/.*?)"', page) == [f"/tournaments/{ours.pk}/", f"/m/{table.id}/"]


def test_a_guest_watches_the_other_tables_of_their_tournament(settings):
    settings.UNO_ACCESS = "members"
    guest = player(is_guest=True)
    _, beside, elsewhere = (
        lobby.seat_match([first, player()], rules(), origin="tournament", home_url=f"/tournaments/{number}/")
        for first, number in [(guest, 1), (player(), 1), (player(), 2)]
    )
    browser = browser_of(guest)[0]
    assert browser.get(f"/api/v1/matches/{beside.id}/").status_code == 200
    assert is_turned_away(browser.get(f"/api/v1/matches/{elsewhere.id}/"))


@pytest.mark.parametrize(
    ("environment", "mode"),
    [
        ({}, "open"),
        ({"UNO_ACCESS": "members"}, "invitation"),
        ({"UNO_ACCESS": "Members", "UNO_SIGNUP": "open"}, "open"),
    ],
)
def test_sign_up_is_by_invitation_unless_the_host_says_otherwise(environment, mode):
    assert read_settings("accounts", **environment)["UNO_SIGNUP"] == mode
