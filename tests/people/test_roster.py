from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from matches.accounts.models import User
from matches.accounts.services import guests, signup
from matches.common.errors import Refused
from matches.people.models import Claim, Person
from matches.people.services import claims, merging
from matches.privacy import services as privacy
from matches.tournaments.models import Series
from matches.tournaments.services import entries, importing, private_links, rounds, rulings
from matches.tournaments.sheets.entrant_list import read_people
from tests.fixtures.serving import browser_of
from tests.tournaments.evening import boss, cup, entered, person, play_round, season, start_round, tournament_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def year():
    return Series.objects.create(name="2027")


def listed(who):
    return entered(tournament_of(0), who)


def guest(name):
    return Person.objects.get(name=name).user


@pytest.mark.parametrize(
    ("lists", "who"),
    [
        (["Ann Lee", " ＡＮＮ  lee"], "aa"),
        (["Ann", "Ann,a@x.org", "Ann"], "aaa"),
        (["张伟,zw@x.org", "Wei Zhang,ZW@x.org"], "aa"),
        (["张伟,sales@x.org", "张伟,it@x.org", "张伟,sales@x.org", "张伟,it@x.org"], "abab"),
        (["张伟,sales@x.org", "张伟,it@x.org", "张伟", "张伟"], "abcc"),
        (["Ann", "Ann,a@x.org", "Ann,b@x.org"], "aab"),
    ],
)
def test_who_is_the_same_person_from_list_to_list(lists, who):
    users = [listed(row).user for row in lists]
    assert [users.index(user) for user in users] == [who.index(letter) for letter in who]


def test_a_shared_address_does_not_make_two_people_one():
    mother, tournament = listed("Ann,home@x.org").user, tournament_of(0)
    importing.apply(tournament, boss(), read_people(b"name,email\nBo,home@x.org\nAnn,home@x.org"), True)
    assert [each.user == mother for each in tournament.entrants.all()] == [False, True]


def test_a_colleague_imported_or_added_again_has_one_row_in_the_series(year):
    cup(["Ann", "Bo"], series=year)
    cup(["ann", "Cy"], series=year)
    assert season(year) == [(1, "Ann", 50), (2, "Bo", 20), (2, "Cy", 20)]
    assert entries.enter_guest(tournament_of(0), boss(), "BO").user == guest("Bo")


def test_the_preview_asks_which_namesake_and_can_make_a_new_one():
    _, second, ann = (listed(row).user for row in ("张伟,a@x.org", "张伟,b@x.org", "Ann"))
    tournament, staff = tournament_of(0), browser_of(boss())[0]
    with pytest.raises(Refused, match="Several people on the roster"):
        entries.enter_guest(tournament, boss(), "张伟")
    path = f"/tournaments/{tournament.pk}/organise/import/"
    preview = staff.post(path, {"file": SimpleUploadedFile("a.csv", "name\n张伟\nAnn\nBo".encode())})
    assert [row.on_roster for row in preview.context["listed"]] == ["unsure", "known", "new"]
    choices = [f"2:{second.person.pk}", "3:0"]
    assert all(f'value="{choice}"' in preview.text for choice in choices)
    form = {key: preview.context[key] for key in ("data", "shown")} | {"row": [2, 3, 4], "import": ""}
    staff.post(path, {**form, "who": [*choices, f"4:{ann.person.pk}"]})
    assert [each.user in (second, ann) for each in tournament.entrants.all()] == [True, False, False]


def test_staff_tell_namesakes_apart_by_renaming_one(year):
    cup(["Li,a@x.org", "Bo"], series=year)
    other = cup(["Bo", "Li,b@x.org"], series=year).entrants.last().user
    staff = browser_of(boss())[0]
    assert staff.get("/roster/").text.count("Shares a name") == 2
    staff.post(other.person.get_absolute_url(), {"name": "Li (Sales)", "email": "b@x.org"})
    assert season(year) == [(1, "Bo", 45), (2, "Li", 25), (3, "Li (Sales)", 20)]
    assert listed("Li,b@x.org").user == listed("li (sales)").user == other


def test_a_list_gives_no_link_to_a_guest_who_registered_themselves():
    own = entries.register(tournament_of(0), guests.create_guest("Ann")).user
    assert listed("Ann").user != own
    assert Person.objects.filter(name="Ann").count() == 2


def test_replacing_a_link_ends_those_of_the_persons_other_tournaments(client):
    old, new = cup(["Ann", "Bo"]).entrants.first(), listed("Ann")
    assert client.get(old.private_link).status_code == 200
    private_links.give_new(new, boss())
    assert [client.get(each.private_link).status_code for each in (old, new)] == [404, 200]


def test_merging_adds_up_two_entries_and_remembers_both_names(year):
    card = cup(["Bob", "Cy"], series=year).entrants.first().private_link
    cup(["Robert", "Cy"], series=year)
    staff, bob, robert = browser_of(boss())[0], guest("Bob"), guest("Robert")
    for _ in range(2):
        assert staff.post(f"/roster/{bob.person.pk}/merge/", {"into": robert.username}).url.endswith(
            f"/{robert.person.pk}/"
        )
    merging.merge(robert, bob, boss())
    assert season(year) == [(1, "Robert", 50), (2, "Cy", 40)]
    assert (listed("Bob").user, robert.seats.count()) == (robert, 2)
    assert Client().post(card).wsgi_request.user == robert


@pytest.mark.parametrize("order", [["Bob", "Cy", "Robert"], ["Robert", "Cy", "Bob"]])
def test_two_entries_that_played_one_tournament_count_once_and_change_no_result(year, order):
    tournament = cup(order, series=year)
    merging.merge(guest("Bob"), guest("Robert"), boss())
    assert season(year) == [(1, "Robert", 25), (2, "Cy", 20)]
    merging.merge(guest("Robert"), person("rob"), boss())
    assert season(year) == [(1, "rob", 25), (2, "Cy", 20)]
    assert [each.name for each in tournament.entrants.order_by("place")] == order
    assert person("rob").entrants.get().place == 1
    rulings.disqualify(tournament.entrants.get(place=3), boss(), "Played twice")
    assert season(year) == [(1, "Cy", 20), (2, "rob", 0)]


def test_of_two_entries_in_play_one_goes_on():
    tournament = tournament_of(0)
    first, second, third = (entered(tournament, who) for who in ("Ann", "Bo", person("ann")))
    play_round(tournament, [first, second, third])
    rounds.draft(tournament, boss())
    merging.merge(first.user, person("ann"), boss())
    (table,) = start_round(tournament)
    assert {(each.entrant, each.entrant.user) for each in table.sittings.all()} == {
        (first, person("ann")),
        (second, second.user),
    }


def test_an_entry_that_has_not_played_goes_and_frees_its_place():
    tournament = tournament_of(0, cap=2)
    imported, _ = entered(tournament, "Ann"), entered(tournament, "Bo")
    for name in ("cy", "ann"):
        entries.register(tournament, person(name))
    entries.withdraw(tournament.entrants.get(user=person("cy")), boss())
    merging.merge(imported.user, person("ann"), boss())
    assert set(tournament.entrants.values_list("user", "status")) == {
        (guest("Bo").pk, "entered"),
        (person("cy").pk, "withdrawn"),
        (person("ann").pk, "entered"),
    }


def test_nobody_is_merged_away_from_a_table_and_accounts_are_never_merged():
    tournament = tournament_of(1)
    ann = entered(tournament, "Ann").user
    start_round(tournament)
    with pytest.raises(Refused, match="Ann is at a table"):
        merging.merge(ann, person("ann"), boss())
    assert (ann.entrants.count(), Person.objects.merged().count()) == (1, 0)
    with pytest.raises(Refused, match="accounts can't be merged"):
        merging.merge(person("p0"), person("ann"), boss())


def test_a_private_link_claims_the_whole_record(year):
    cup(["Ann Lee", "Bo"], series=year)
    card, phone, member = listed("Ann Lee").private_link, Client(), browser_of(person("ann"))[0]
    phone.post(card)
    assert "/login/" in phone.post(card, {"claim": ""}).url
    assert len({member.post(card, {"claim": ""}).url for _ in range(2)}) == 1
    assert season(year)[0] == (1, "ann", 25)
    assert (person("ann").entrants.count(), person("ann").seats.count()) == (2, 1)
    assert not phone.get("/tournaments/").wsgi_request.user.is_authenticated
    assert phone.get(card).status_code == 404
    again = listed("Ann Lee")
    assert (again.user, again.private_link) == (person("ann"), "")


def test_signing_up_from_a_link_keeps_the_record(year):
    cup(["Ann Lee", "Bo"], series=year)
    signup.sign_up("ann", "seven red cards", guest=guest("Ann Lee"))
    cup(["Ann Lee", "Bo"], series=year)
    assert season(year)[0] == (1, "ann", 50)


def test_a_claim_changes_nothing_until_staff_approve_it(year):
    cup(["Ann Lee", "Bo"], series=year)
    staff, entry = browser_of(boss())[0], guest("Ann Lee").person
    for name in ("eve", "ann", "ann", "zed"):
        browser_of(person(name))[0].post(f"/roster/{entry.pk}/claim/")
    eve, ann, zed = Claim.objects.all()
    staff.post(f"/roster/claims/{eve.pk}/")
    assert "Declined" in browser_of(person("eve"))[0].get("/roster/claim/").text
    assert season(year)[0][1] == "Ann Lee"
    staff.post(f"/roster/claims/{ann.pk}/", {"approve": ""})
    assert "already been answered" in staff.post(f"/roster/claims/{zed.pk}/", {"approve": ""}, follow=True).text
    assert season(year)[0][1] == "ann"


def test_a_member_cannot_flood_staff_with_claims():
    people = [listed(f"P{number}").user.person for number in range(claims.MAX_OPEN + 1)]
    for each in people[1:]:
        claims.ask(each, person("eve"))
    with pytest.raises(Refused, match="claims waiting"):
        claims.ask(people[0], person("eve"))


def test_a_download_and_a_deletion_reach_what_was_merged():
    ann = person("ann")
    tournament = cup([ann, "Ann Lee,ann@x.org"])
    merging.merge(guest("Ann Lee"), ann, boss())
    assert privacy.download(ann)["merged_guests"][0]["people"]["entry"] == {"name": "Ann Lee", "email": "ann@x.org"}
    privacy.delete_account(ann)
    assert {(each.name, each.email) for each in tournament.entrants.all()} == {("Deleted player", "")}
    assert not Person.objects.exists()


def test_entrants_from_before_the_roster_are_put_on_it(year):
    for order in (["Ann", "Li,a@x.org"], ["ann,ann@x.org", "Li,b@x.org"]):
        cup(order, series=year)
        Person.objects.all().delete()
    entries.register(tournament_of(1), guests.create_guest("Ann"))
    Person.objects.all().delete()
    import_module("matches.tournaments.migrations.0005_entrants_onto_roster").fill_roster(apps, None)
    assert season(year) == [(1, "ann", 50), (2, "Li", 20), (2, "Li", 20)]
    assert Person.objects.current().count() == 4
    merging.merge(User.objects.filter(display_name="Ann").earliest("pk"), person("lee"), boss())
    assert [each.place for each in person("lee").entrants.all()] == [1, 1]
