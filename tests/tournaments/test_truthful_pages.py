"""Pages and files say what happened, and stop saying what no longer holds."""

import io
from datetime import UTC, datetime

import openpyxl
import pytest

from matches.models import Match, Seat
from matches.people.models import Person
from matches.tournaments.models import Series, Tournament
from matches.tournaments.pages import topics
from matches.tournaments.services import planning, rounds, rulings, taking_back, timers
from tests.fixtures.serving import browser_of
from tests.tournaments.evening import (
    boss,
    concede,
    cup,
    entered,
    let_pass,
    person,
    play_hand,
    season,
    seated,
    start_round,
    tournament_of,
)
from tests.tournaments.test_api import api_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff():
    return browser_of(boss())[0]


def test_announcements_are_taken_down_everywhere(staff, client):
    tournament = tournament_of(2)
    (table,) = start_round(tournament)
    home = tournament.get_absolute_url()
    pages = [home, f"{home}projector/", f"/tournaments/strip/{table.match_id}/"]
    watched = [(topics.STRIP, (table.match_id,)), (topics.WHEREABOUTS, (tournament.pk, None, False))]
    for text in ("Pizza at six", "Pizza at eight"):
        rulings.announce(tournament, boss(), text)
    before = [topic.facts([key]) for topic, key in watched]
    assert all("Pizza at eight" in client.get(path).text for path in pages)
    assert 'value="take_down"' in staff.get(f"{home}organise/").text
    staff.post(f"{home}organise/order/", {"type": "take_down"})
    assert not any("Pizza" in client.get(path).text for path in pages)
    assert all(topic.facts([key]) != old for (topic, key), old in zip(watched, before, strict=True))
    rulings.announce(tournament, boss(), "Soup")
    assert all("Soup" in client.get(path).text and "Pizza" not in client.get(path).text for path in pages)


def test_a_rehearsal_is_hidden_and_shown_again(staff, client):
    year = Series.objects.create(name="2027")
    played, planned = (
        cup([person("ann"), "Bo"], name="Dry run", series=year),
        tournament_of(0, name="Dry run", series=year),
    )
    lists = ["/", "/tournaments/", "/api/v1/tournaments/", "/tournaments/calendar.ics", year.get_absolute_url()]
    lists += [f"/series/{year.pk}/calendar.ics", "/players/ann/"]
    assert all("Dry run" in client.get(path).text for path in lists[1:])
    staff.post(f"{played.get_absolute_url()}rehearsal/", {"hide": ""})
    assert (
        api_of(boss())
        .patch(f"/api/v1/tournaments/{planned.pk}/", {"hidden": True}, content_type="application/json")
        .json()["hidden"]
    )
    assert [path for path in lists if "Dry run" in client.get(path).text] == []
    assert (staff.get("/tournaments/").text.count("Dry run"), season(year)) == (2, [])
    assert client.get(played.get_absolute_url()).status_code == 200
    staff.post(f"{played.get_absolute_url()}rehearsal/")
    assert len(season(year)) == 2


def test_a_deleted_rehearsal_takes_its_made_up_names_and_leaves_its_logs(staff):
    cup(["Ann", "Bo"])
    tournament = tournament_of(0)
    for name in ("Ann", "Dummy"):
        entered(tournament, name)
    (table,) = start_round(tournament)
    route, api = f"/api/v1/tournaments/{tournament.pk}/", api_of(boss())
    assert api.delete(route).json()["code"] == "not_hidden"
    api.patch(route, {"hidden": True}, content_type="application/json")
    assert api.delete(route).json()["code"] == "table_live"
    concede([table])
    rulings.correct(table, boss(), "Practice", [2, 1], [0, 0])
    taking_back.take_back(tournament, boss(), 1, "Once more")
    concede(start_round(tournament))
    assert "is deleted" in staff.post(f"{tournament.get_absolute_url()}rehearsal/", {"delete": ""}, follow=True).text
    assert (Tournament.objects.count(), [each.name for each in Person.objects.all()]) == (1, ["Ann", "Bo"])
    match = Match.objects.get(pk=table.match_id)
    assert (match.public, bool(match.voided_at)) == (False, True)
    assert [staff.get(f"/m/{match.pk}/{page}").status_code for page in ("", "result/", "replay/")] == [200] * 3


def test_every_page_gives_the_start_in_the_tournaments_own_zone(client):
    tournament = tournament_of(0, starts_at=datetime(2099, 3, 1, 18, 30, tzinfo=UTC), time_zone="Asia/Shanghai")
    for path in ("/tournaments/", tournament.get_absolute_url(), f"{tournament.get_absolute_url()}projector/"):
        assert "March 2, 2099, 2:30 a.m. (Asia/Shanghai)" in client.get(path).text


def test_the_record_names_the_final_the_settings_and_the_players(staff):
    tournament = tournament_of(2, rounds=1)
    planning.change(tournament, boss(), {"final_size": 2, "late_entry": False, "rounds": 1}, [person("helper")])
    concede(start_round(tournament))
    concede(final := start_round(tournament))
    first, second = seated(final[0])
    rulings.correct(final[0], boss(), "Misread", [None, 1], [0, 40])
    page = " ".join(staff.get(f"{tournament.get_absolute_url()}organise/record/").text.split())
    assert (page.count("· Final"), "Round 2" in page) == (3, False)
    for setting in ("Seats at the final table: 0 → 2", "after the start: yes → no", "Other organisers"):
        assert setting in page
    assert f"1. <bdi>{second.name}</bdi> (40) · Forfeit: <bdi>{first.name}</bdi> (0)" in page
    taking_back.take_back(tournament, boss(), 2, "Replay it")
    assert f"1. <bdi>{second.name}</bdi> (40)" in staff.get(f"{tournament.get_absolute_url()}organise/record/").text


def test_the_workbook_tells_a_no_show_from_a_last_place(client):
    tournament = tournament_of(3)
    (table,) = start_round(tournament, arrive=False)
    Seat.objects.filter(number__lt=2).update(arrived_at=datetime.now(UTC))
    let_pass(minutes=6)
    timers.tick(tournament)
    concede([table])
    rounds.record_results(tournament)
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"{tournament.get_absolute_url()}standings.xlsx").content))
    standings, results = (list(sheet.values)[1:] for sheet in book)
    assert [row[-1] for row in standings] == ["Registered", "Registered", "No-show"]
    assert [(row[3], row[-1]) for row in results] == [(1, None), (2, None), (None, "No-show")]


@pytest.mark.parametrize("name", ["P0", 'A "<b>" ' + "x" * 40])
def test_a_refused_registration_keeps_the_name(client, name):
    reply = client.post(f"{tournament_of(1).get_absolute_url()}register/", {"nickname": name}, follow=True)
    escaped = name.replace('"', "&quot;").replace("<", "&lt;").replace(">", "&gt;")
    assert f'name="nickname" value="{escaped}"' in reply.text


def test_the_projector_invites_latecomers_only_while_they_can_join(client):
    for format, invited in (("swiss", True), ("knockout", False)):
        tournament = tournament_of(4, format=format)
        start_round(tournament)
        page = client.get(f"{tournament.get_absolute_url()}projector/").text
        assert ('class="qr"' in page, "Scan to join" in page) == (True, invited)


@pytest.mark.parametrize(("players", "shown"), [(0, [0, 0]), (18, [18, 18]), (19, [10, 9])])
def test_the_projectors_slides_share_the_standings_evenly(client, players, shown):
    wall = f"{tournament_of(players).get_absolute_url()}projector/"
    assert [len(client.get(wall, headers={"X-Slide": slide}).context["rows"]) for slide in "01"] == shown


def test_a_voided_table_tells_its_players_why(client):
    (table,) = start_round(tournament_of(2))
    concede([table])
    assert "is void" not in client.get(f"/m/{table.match_id}/").text
    rulings.void(table, boss(), "Wrong seats")
    for path in (f"/m/{table.match_id}/", f"/tournaments/strip/{table.match_id}/"):
        assert "is void, and counts for no rating: Wrong seats" in client.get(path).text


def test_a_races_result_and_replay_credit_whoever_went_out(client):
    tournament = tournament_of(2, {"closing_ms": 0, "hand_size": 3, "target": 5000}, format="race")
    concede(first := start_round(tournament))
    rulings.correct(first[0], boss(), "Scored on paper", [1, 2], [2000, 0])
    leader, chaser = seated(first[0])
    # The leader has lost a hand within 30, but for one time in a billion.
    for _ in range(30):
        (table,) = start_round(tournament)
        state = play_hand(table)
        if seated(table)[state.winner] == chaser:
            break
    rounds.record_results(tournament)
    assert state.places[seated(table).index(leader)] == 1
    result = client.get(f"/m/{table.match_id}/result/").text
    assert f"{chaser.name} won this round of the race" in result
    replay = client.get(f"/m/{table.match_id}/replay/")
    frames = client.get(replay.context["setup"]["framesUrl"], {"after": state.seq - 1, "sentences": 1}).text
    transcript = client.get(f"/api/v1/matches/{table.match_id}/transcript/").getvalue().decode()
    for told in (frames, transcript):
        assert f"{chaser.name} wins this round." in told
    for told in (result, replay.text, frames, transcript):
        assert not any(words in told for words in ("Time was", "Time is", "First place", "Last place", "Round 1"))
    assert [seat.user for seat in table.match.seats.all() if seat.won] == [chaser.user]


def test_the_desk_keeps_a_refused_name_and_words_a_return_and_a_void_final(staff):
    tournament = tournament_of(2, format="knockout")
    desk, first = f"{tournament.get_absolute_url()}organise/", tournament.entrants.first()
    order = {"entrants": first.pk, "next": f"{desk}entrants/{first.pk}/"}
    assert 'value="P1"' in staff.post(f"{desk}order/", order | {"type": "rename", "name": "P1"}, follow=True).text
    for type in ("withdraw", "admit"):
        page = staff.post(f"{desk}order/", order | {"type": type}, follow=True).text
    assert "Came back" in page
    concede(tables := start_round(tournament))
    rulings.void(tables[0], boss(), "Wrong deck")
    assert "The final is void, and is to be played again" in staff.get(desk).text
