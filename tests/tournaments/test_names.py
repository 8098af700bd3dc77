"""Renaming, merging, and what a private link opens."""

import pytest
from django.test import Client

from matches.accounts.models import User
from matches.accounts.services import guests, signup
from matches.people.models import Claim, Person
from matches.people.services import claims
from matches.privacy import services as privacy
from matches.service import roster
from matches.tournaments.models import Series
from matches.tournaments.services import entries, naming, planning, private_links, rounds
from tests.fixtures.serving import browser_of
from tests.tournaments.evening import boss, cup, entered, person, play_round, season, start_round, tournament_of
from tests.tournaments.test_api import api_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def year():
    return Series.objects.create(name="2027")


def helper():
    return person("helper")


def helped(**settings):
    tournament = tournament_of(0, **settings)
    tournament.organisers.add(helper())
    return tournament


def order(by, type, *entrants, **fields):
    body = {"type": type, "entrants": [each.pk for each in entrants], **fields}
    reply = api_of(by).post(
        f"/api/v1/tournaments/{entrants[0].tournament_id}/orders/", body, content_type="application/json"
    )
    if type != "merge":
        entrants[0].refresh_from_db()
    return reply


def opened(entrant):
    phone = Client()
    phone.post(entrant.private_link)
    entrant.refresh_from_db()
    return phone, User.objects.get(pk=phone.session["_auth_user_id"])


def names_at(table):
    return {each["name"] for each in roster.describe(table.match, boss())["players"]}


def test_a_rename_reaches_open_tables_past_matches_the_roster_and_the_series(year, client, monkeypatch):
    past, tournament, rung = cup(["Jhon", "Bo"], series=year), tournament_of(1), []
    entrant = entered(tournament, "Jhon")
    (table,) = start_round(tournament)
    monkeypatch.setattr("matches.common.doorbell.seating_changed", rung.append)
    assert order(boss(), "rename", entrant, name="\u202aJohn 👩\u200d💻\u200b").status_code == 200
    assert (names_at(table), set(rung)) == ({"John 👩\u200d💻", "p0"}, {table.match_id})
    assert season(year)[0][1] == entrant.user.person.name == "John 👩\u200d💻"
    played = past.drawn_rounds.get().tables.get().match_id
    for path in (f"{past.get_absolute_url()}standings/", tournament.get_absolute_url(), f"/m/{played}/result/"):
        page = client.get(path, follow=True).text
        assert ("John" in page, "Jhon" in page) == (True, False), path
    assert "Until then: Jhon" in browser_of(boss())[0].get(f"{tournament.get_absolute_url()}organise/record/").text


def test_importing_the_list_again_adds_nobody_who_was_renamed_or_opened_a_helpers_link():
    tournament = helped()
    order(boss(), "rename", entered(tournament, "Jhon"), name="John")
    opened(entered(tournament, "Bo,bo@x.org"))
    for row in ("Jhon", "Bo,bo@x.org", "Bo,", "Jhon,other@x.org"):
        entered(tournament, row)
    assert [each.name for each in tournament.entrants.all()] == ["John", "Bo", "Jhon"]


def test_a_rename_on_the_roster_reaches_its_tournaments():
    entrant = cup(["Li", "Bo"]).entrants.first()
    browser_of(boss())[0].post(entrant.user.person.get_absolute_url(), {"name": "Li (Sales)"})
    assert "Li (Sales)" in Client().get(f"{entrant.tournament.get_absolute_url()}standings/").text


@pytest.mark.parametrize(
    ("name", "status"), [("bo\u200d", 409), ("", 400), ("\u200b", 400), ("x" * 41, 400), ("ANN", 200)]
)
def test_a_new_name_must_be_one_and_nobody_elses(name, status):
    tournament = tournament_of(0)
    ann, _ = entered(tournament, "Ann"), entered(tournament, "Bo")
    assert order(boss(), "rename", ann, name=name).status_code == status
    assert ann.name == ("ANN" if status == 200 else "Ann")


def test_an_account_is_renamed_in_that_tournament_alone_until_it_is_deleted():
    tournament = tournament_of(2)
    entrant = tournament.entrants.first()
    play_round(tournament, list(tournament.entrants.all()))
    order(boss(), "rename", entrant, name="Pat Doe")
    order(boss(), "rename", entrant, name="Pat")
    start_round(tournament)
    tables = [round.tables.get() for round in tournament.drawn_rounds.all()]
    assert [names_at(table) for table in tables] == [{"Pat", "p1"}] * 2
    assert person("p0").name == "p0"
    assert privacy.download(person("p0"))["tournaments"]["former_names"] == ["p0", "Pat Doe"]
    privacy.delete_account(person("p0"))
    assert names_at(tables[0]) == {"Deleted player", "p1"}
    assert "Pat" not in str(list(tournament.acts.values_list("details")))


def test_a_helper_renames_on_the_roster_only_those_who_are_theirs_alone(year):
    cup(["Ann", "Bo"], series=year)
    tournament = helped()
    for old, new in (("Ann", "Fool"), ("Cj", "Cy")):
        order(helper(), "rename", entered(tournament, old), name=new)
    assert names_at(start_round(tournament)[0]) == {"Fool", "Cy"}
    assert [each.name for each in Person.objects.all()] == ["Ann", "Bo", "Cy"]
    assert season(year)[0][1] == "Ann"


def test_an_account_beside_its_imported_namesake_is_noticed_and_merged(year):
    cup(["Ann Lee", "Bo"], series=year)
    tournament, staff = tournament_of(1), browser_of(boss())[0]
    listed, home = entered(tournament, "Ann Lee"), tournament.get_absolute_url()
    assert "already on the list" in browser_of(person("ann_lee"))[0].post(f"{home}register/", follow=True).text
    rounds.draft(tournament, boss())
    for path in ("organise/", "organise/entrants/"):
        assert staff.get(home + path).text.count("may be one person") == 1
    account = tournament.entrants.get(user=person("ann_lee"))
    assert order(boss(), "merge", account, tournament.entrants.first()).status_code == 400
    assert order(boss(), "merge", listed, account).status_code == 200
    assert [each.user.username for each in tournament.entrants.all()] == ["p0", "ann_lee"]
    assert season(year)[0][1] == "ann_lee"
    assert "may be one person" not in staff.get(f"{home}organise/").text


def test_renaming_one_of_two_namesakes_ends_the_doubt():
    tournament = tournament_of(0)
    listed, account = entered(tournament, "Li"), entered(tournament, person("li"))
    assert naming.doubles(tournament) == [(listed, account)]
    order(boss(), "rename", account, name="Li (Sales)")
    assert naming.doubles(tournament) == []


def test_a_helper_merges_one_entry_and_staff_are_asked_about_the_rest(year):
    cup(["Ann", "Bo"], series=year)
    tournament = helped()
    listed, account = entered(tournament, "Ann"), entered(tournament, person("ann"))
    opened(listed)
    assert order(helper(), "merge", listed, account).status_code == 200
    assert list(tournament.entrants.values_list("user", "checked_in_themselves")) == [(person("ann").pk, False)]
    assert season(year)[0][1] == "Ann"
    claims.answer(Claim.objects.get(user=person("ann")).pk, boss(), approve=True)
    assert season(year)[0][1] == "ann"


@pytest.mark.parametrize("organiser", [boss, helper])
def test_a_guest_who_lost_their_cookie_gets_a_link_back_to_their_seat(organiser):
    tournament = helped() if organiser is helper else tournament_of(0)
    entered(tournament, person("bo"))
    entrant = entries.register(tournament, guests.create_guest("Ann"))
    (table,) = start_round(tournament)
    manage = f"{tournament.get_absolute_url()}organise/entrants/{entrant.pk}/"
    assert "Give a link" in browser_of(organiser())[0].get(manage).text
    order(organiser(), "new_link", entrant)
    phone, user = opened(entrant)
    assert (user, user.name, tournament.entrants.count()) == (entrant.user, "Ann", 2)
    assert phone.get(f"/api/v1/matches/{table.match_id}/").json()["table"]["you"] == entrant.sittings.get().seat
    assert order(organiser(), "new_link", tournament.entrants.first()).status_code == 409


def test_a_helpers_link_opens_their_tournament_and_nothing_else(year):
    ann = cup(["Ann,ann@x.org", "Bo"], series=year).entrants.first().user
    other, tournament = tournament_of(0), helped(series=year, table_size=2)
    entrant, bo = entered(tournament, "Ann"), entered(tournament, "Bo")
    _, holder = opened(entrant)
    phone, again = opened(entrant)
    assert holder == again != ann
    assert [each.tournament for each in holder.entrants.all()] == [tournament]
    assert "ann@x.org" not in str(privacy.download(holder))
    assert "another tournament" in phone.post(f"{other.get_absolute_url()}register/", follow=True).text
    play_round(tournament, [entrant, bo])
    rounds.finish(tournament, boss())
    assert season(year)[0] == (1, "Ann", 50)
    assert browser_of(boss())[0].get(ann.person.get_absolute_url()).text.count("Place 1 of 2") == 2
    signup.sign_up("eve", "seven red cards", guest=holder)
    assert (entered(other, "Ann").user, ann.seats.count()) == (ann, 1)


def test_a_claim_by_a_helpers_link_waits_for_staff(year):
    cup(["Ann", "Bo"], series=year)
    entrant = entered(helped(), "Ann")
    reply = browser_of(helper())[0].post(entrant.private_link, {"claim": ""}, follow=True)
    assert ("Staff have been asked" in reply.text, season(year)[0][1]) == (True, "Ann")
    opened(entrant)
    claims.answer(Claim.objects.get().pk, boss(), approve=True)
    assert (season(year)[0][1], helper().entrants.count()) == ("helper", 2)


@pytest.mark.parametrize("way", ["steps down", "deletes their account"])
def test_links_stay_narrow_when_the_helper_has_gone(way):
    tournament = helped()
    entrant = entered(tournament, "Ann")
    if way == "steps down":
        planning.change(tournament, helper(), {}, [])
    else:
        privacy.delete_account(helper())
    assert entrant.user != opened(entrant)[1]


def test_a_helpers_new_link_leaves_the_persons_other_links_and_browsers_alone():
    elsewhere, here = entered(tournament_of(0), "Ann"), entered(helped(), "Ann")
    (own, _), (finder, _), lost = opened(elsewhere), opened(here), here.private_link
    private_links.give_new(here, helper())
    assert [each.get("/api/v1/accounts/me/").status_code for each in (own, finder)] == [200, 401]
    assert own.get(elsewhere.private_link).status_code == 200
    dead = finder.get(lost)
    assert (dead.status_code, "Ask the organiser for your new link" in dead.text) == (404, True)


def test_a_helper_gets_no_way_into_a_guest_by_entering_their_username():
    theirs = entered(helped(), "Ann")
    _, holder = opened(theirs)
    entrant = entries.enter(helped(), helper(), holder)
    private_links.give_new(entrant, helper())
    assert opened(entrant)[1] != holder
