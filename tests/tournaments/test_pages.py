import csv
import io
import re
from datetime import UTC, datetime

import openpyxl
import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from matches.models import Seat
from matches.tournaments.models import Act, Tournament
from matches.tournaments.services import entries, private_links, rounds, rulings
from tests.fixtures.live import fetch_again, followed_by
from tests.tournaments.evening import boss, concede, person, seated, start_round, tournament_of

pytestmark = pytest.mark.django_db

PUBLIC = ["", "standings/", "rounds/", "projector/", "standings.csv", "standings.xlsx"]
PRIVATE = [f"organise/{page}" for page in ("", "record/", "settings/", "entrants/", "import/", "cards/")]
FORM = {
    "name": "Club night",
    "start": "2030-03-01T19:00",
    "time_zone": "Asia/Shanghai",
    "format": "swiss",
    "table_size": 4,
    "rounds": 3,
    "final_size": 0,
    "advance": 1,
    "round_minutes": 0,
    "cap": 100,
    "no_show_minutes": 5,
    "break_minutes": 1,
}


@pytest.fixture
def desk(client):
    client.force_login(boss())
    return client


@pytest.mark.parametrize("format", ["swiss", "knockout", "round_robin", "race"])
def test_every_page_opens_at_every_stage_and_names_stay_text(desk, format):
    tournament = tournament_of(2, format=format, table_size=2, round_minutes=9)
    guest = entries.enter_guest(tournament, boss(), "<i>x</i>")
    pages = [*PUBLIC, *PRIVATE, f"players/{guest.pk}/", f"organise/entrants/{guest.pk}/"]
    pages += ["bracket/"] * (format == "knockout")

    def open_all():
        for page in pages:
            response = desk.get(tournament.get_absolute_url() + page)
            assert response.status_code == 200, page
            assert "standings." in page or b"<i>" not in response.content

    rounds.draft(tournament, boss())
    open_all()
    tables = start_round(tournament)
    pages.append("organise/rounds/1/tables/1/")
    open_all()
    concede(tables)
    rounds.finish(tournament, boss())
    open_all()


@pytest.mark.parametrize(("who", "status"), [(None, 302), ("p0", 403), ("elsewhere", 403), ("helper", 200)])
def test_only_staff_and_the_named_organisers_may_act(client, who, status):
    tournament = tournament_of(2)
    tournament.organisers.add(person("helper"))
    tournament_of(0).organisers.add(person("elsewhere"))
    if who:
        client.force_login(person(who))
    home = tournament.get_absolute_url()
    assert {client.get(home + page).status_code for page in PRIVATE} == {status}
    client.post(home + "organise/order/", {"type": "draw"})
    assert tournament.drawn_rounds.exists() == (status == 200)
    assert client.post("/tournaments/new/", FORM).status_code == (403 if who else 302)


def test_the_start_time_is_read_in_the_chosen_zone(desk):
    desk.post("/tournaments/new/", {**FORM, "place_points": "5, 3 1.5 0"})
    tournament = Tournament.objects.get()
    assert tournament.starts_at == datetime(2030, 3, 1, 11, tzinfo=UTC)
    assert (tournament.points, tournament.rules["target"]) == ([5, 3, 1.5, 0], 500)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"place_points": "3 2 1"}, "each of the 4 places"),
        ({"place_points": "0 1 2 3"}, "a lower place can"),
        ({"place_points": "nan 1e9"}, "Write numbers"),
        ({"format": "knockout", "advance": 4}, "Fewer must advance"),
        ({"table_size": 11, "expected": 9}, "less than or equal to 10"),
        ({"table_size": 0, "expected": 9}, "greater than or equal to 2"),
        ({"table_size": 10, "rules-hand_size": 15}, "too few cards"),
        ({"start": "0001-01-01T00:00"}, "Check the year"),
        ({"start": "2030-03-31T02:30", "time_zone": "Europe/Paris"}, "The clocks change"),
        ({"helpers": "nobody"}, "No account has the username"),
        ({"fit": "", "expected": 17, "available": 5}, "too short"),
    ],
)
def test_settings_that_do_not_work_get_a_message(desk, change, message):
    assert message in desk.post("/tournaments/new/", {**FORM, **change}).text
    assert not Tournament.objects.exists()


def test_fitting_the_rounds_keeps_what_was_typed_and_calls_only_the_time_wrong(desk):
    typed = {**FORM, "name": "", "cap": "many", "helpers": "nobody", "fit": "", "expected": 16}
    form = desk.post("/tournaments/new/", {**typed, "available": 240}).context["form"]
    assert (form.errors, form["cap"].value(), form["helpers"].value()) == ({}, "many", "nobody")
    assert int(form["round_minutes"].value()) > 0
    for wrong in ({"available": "soon"}, {"available": 240, "table_size": 99}):
        assert list(desk.post("/tournaments/new/", typed | wrong).context["form"].errors) == ["available"]


def test_settings_can_be_changed_during_play(desk):
    tournament = tournament_of(2, {"target": 7})
    start_round(tournament)
    desk.post(tournament.get_absolute_url() + "organise/settings/", {**FORM, "rounds": 5, "table_size": 9})
    tournament.refresh_from_db()
    assert (tournament.rounds, tournament.table_size, tournament.rules["target"]) == (5, 4, 7)


@pytest.mark.parametrize(
    "sent",
    [
        {"type": "launch"},
        {"type": "announce", "reason": "a\0b"},
        {"type": "swap", "round": 1, "entrants": ["9" * 30, ""]},
        {"type": "withdraw", "entrants": ""},
        {"type": "correct", "round": 1, "table": 1, "reason": "x", "places": [1, 7], "cards": [0, 0]},
        {"type": "add_time", "minutes": -1, "next": "https://example.org/"},
    ],
)
def test_a_bad_order_gets_a_message_and_does_nothing(desk, sent):
    tournament = tournament_of(2)
    concede(start_round(tournament))
    acts = Act.objects.count()
    response = desk.post(tournament.get_absolute_url() + "organise/order/", sent, follow=True)
    assert [message.level_tag for message in response.context["messages"]] == ["error"]
    assert Act.objects.count() == acts


def test_a_visitor_registers_with_only_a_name(client):
    tournament = tournament_of(1)
    register = tournament.get_absolute_url() + "register/"
    assert "already entered" in client.post(register, {"nickname": "P0"}, follow=True).text
    assert "You are checked in" in client.post(register, {"nickname": "李娜"}, follow=True).text


def test_a_private_link_signs_in_on_a_press_and_stops_when_replaced(client):
    entrant = entries.enter_guest(tournament_of(0), boss(), "Ada")
    link = entrant.private_link
    client.get(link)
    assert "_auth_user_id" not in client.session
    client.post(link)
    assert client.session["_auth_user_id"] == str(entrant.user_id)
    private_links.give_new(entrant, boss())
    assert client.post(link).status_code == 404


def test_replacing_a_link_signs_out_whoever_found_the_card(client):
    entrant = entries.enter_guest(tournament_of(0), boss(), "Ada")
    client.post(entrant.private_link)
    assert client.get("/api/v1/accounts/me/").status_code == 200
    private_links.give_new(entrant, boss())
    assert client.get("/api/v1/accounts/me/").status_code == 401
    client.post(entrant.private_link)
    assert client.get("/api/v1/accounts/me/").json()["name"] == "Ada"


def test_private_links_and_addresses_are_on_no_public_page(client):
    tournament = tournament_of(1)
    entrant = entries.enter_guest(tournament, boss(), "Ada")
    tournament.entrants.update(email="ada@example.org")
    start_round(tournament)
    for page in [*PUBLIC[:-1], f"players/{entrant.pk}/"]:
        assert not re.search(f"{entrant.key}|ada@", client.get(tournament.get_absolute_url() + page).text)


def test_a_player_is_sent_to_their_table_until_they_have_been_there(client):
    tournament = tournament_of(2)
    client.force_login(person("p0"))
    [table] = start_round(tournament, arrive=False)
    poll = tournament.get_absolute_url() + "me/"
    assert client.get(poll)["HX-Redirect"] == table.match.get_absolute_url()
    Seat.objects.update(arrived_at=datetime.now(UTC))
    assert "Go to your table" in client.get(poll).text


@pytest.mark.parametrize("name", ["replays:match", "replays:viewer"])
def test_a_player_who_looks_back_between_rounds_is_still_called_to_the_next(client, name):
    tournament = tournament_of(2)
    [table] = start_round(tournament)
    concede([table])
    page = reverse(name, args=[table.match_id])
    assert "whereabouts" not in followed_by(client.get(page).text)
    client.force_login(person("p0"))
    assert "whereabouts" in followed_by(client.get(page).text)
    rounds.finish(tournament, boss())
    assert "whereabouts" not in followed_by(client.get(page).text)


def test_a_poll_brings_only_news(client):
    tournament = tournament_of(2)
    client.force_login(person("p0"))
    poll = tournament.get_absolute_url() + "me/"
    known = {"X-Live-Version": re.search(r'data-version="(\d+)"', client.get(poll).text)[1]}
    assert client.get(poll, headers=known).status_code == 204
    rulings.announce(tournament, boss(), "Pizza is here")
    assert "Pizza is here" in client.get(poll, headers=known).text


def test_a_draft_is_not_public(client):
    tournament = tournament_of(2)
    rounds.draft(tournament, boss())
    assert client.get(tournament.get_absolute_url() + "rounds/1/").status_code == 404


def test_exports_have_the_standings_with_a_formula_as_text(client):
    tournament = tournament_of(1, table_size=2)
    entrant = entries.enter_guest(tournament, boss(), "=1+1")
    concede(tables := start_round(tournament))
    rulings.correct(tables[0], boss(), "Agreed", [1 + (each != entrant) for each in seated(tables[0])], [0, 0])
    home = tournament.get_absolute_url()
    rows = list(csv.reader(io.StringIO(client.get(home + "standings.csv").content.decode("utf-8-sig"))))
    assert [row[:4] for row in rows[1:]] == [["1", "'=1+1", "", "1"], ["2", "p0", "p0", "0"]]
    cell = openpyxl.load_workbook(io.BytesIO(client.get(home + "standings.xlsx").content))["Standings"]["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_profile_lists_finished_tournaments():
    tournament = tournament_of(3)
    concede(tables := start_round(tournament))
    rounds.finish(tournament, boss())
    section = Template("{% load tournaments %}{% tournament_results user %}")
    assert "Place 2 of 3" in section.render(Context({"user": seated(tables[0])[1].user}))


@pytest.mark.parametrize("page", ["standings/", "rounds/"])
def test_more_players_take_no_more_queries(client, page):
    counts = []
    for players in (4, 16):
        tournament = tournament_of(players)
        concede(start_round(tournament))
        rounds.record_results(tournament)
        with CaptureQueriesContext(connection) as queries:
            client.get(tournament.get_absolute_url() + page)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_table_page_shows_the_round_and_its_announcement(client):
    tournament = tournament_of(2, round_minutes=20)
    [table] = start_round(tournament)
    rulings.announce(tournament, boss(), "Pizza is here")
    for url in (table.match.get_absolute_url(), f"/tournaments/strip/{table.match_id}/"):
        assert re.search("Round 1 · Table 1.*data-until.*Pizza is here", client.get(url).text, re.DOTALL)


@pytest.mark.parametrize("real_cards", [False, True])
def test_the_desks_small_parts_are_the_same_without_its_tables(desk, real_cards):
    tournament = tournament_of(8, real_cards=real_cards)
    rounds.draft(tournament, boss())
    rounds.start(tournament, boss(), 1)
    page = desk.get(tournament.get_absolute_url() + "organise/")
    queries = {}
    for part in ("board", "tools", "latest-round"):
        with CaptureQueriesContext(connection) as queries[part]:
            assert fetch_again(desk, page, part).status_code == 204
    assert len(queries["tools"]) == len(queries["latest-round"]) < len(queries["board"])
