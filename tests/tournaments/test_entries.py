from datetime import timedelta

import pytest
from django.utils import timezone

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.tournaments import personal_data
from matches.tournaments.services import entries, importing, rounds, rulings
from matches.tournaments.sheets.entrant_list import read_people
from matches.tournaments.sheets.limits import BadList
from tests.tournaments.evening import boss, concede, person, standings, start_round, tournament_of

pytestmark = pytest.mark.django_db


def statuses(tournament):
    return {entrant.name: entrant.status for entrant in tournament.entrants.all()}


def imported(tournament, text):
    return [each.outcome for each in importing.apply(tournament, boss(), read_people(text.encode()), check_in=True)]


def test_past_the_cap_players_wait_and_move_up_in_order():
    tournament = tournament_of(0, cap=2)
    first, *_ = [entries.register(tournament, person(name)) for name in "abcd"]
    entries.withdraw(first, first.user)
    assert statuses(tournament) == {"a": "withdrawn", "b": "entered", "c": "entered", "d": "waiting"}


def test_rejoining_goes_to_the_back_of_the_waiting_list_with_the_same_lot():
    tournament = tournament_of(0, cap=2)
    first, second, *_ = [entries.register(tournament, person(name)) for name in "abcd"]
    entries.withdraw(first, first.user)
    assert entries.register(tournament, first.user).lot == first.lot
    entries.withdraw(second, second.user)
    assert statuses(tournament) == {"a": "waiting", "b": "withdrawn", "c": "entered", "d": "entered"}


def test_a_player_checks_in_only_in_the_last_hour_but_an_organiser_can_sooner():
    tournament = tournament_of(0, starts_at=timezone.now() + timedelta(hours=2))
    entrant = entries.register(tournament, person("early"))
    with pytest.raises(Refused, match="opens an hour before"):
        entries.check_in(entrant, entrant.user)
    assert not entries.present(tournament)
    entries.check_in(entrant, boss())
    assert list(entries.present(tournament)) == [entrant]


def test_leaving_and_rejoining_earns_nothing():
    tournament = tournament_of(4, table_size=2)
    concede(start_round(tournament))
    loser = list(standings(tournament))[-1]
    entries.withdraw(loser, loser.user)
    concede(start_round(tournament))
    entries.register(tournament, loser.user)
    assert standings(tournament)[loser] == 0
    assert rounds.draft(tournament, boss()).sittings.get(entrant=loser).table


@pytest.mark.parametrize("settings", [{"late_entry": False}, {"format": "knockout"}, {"self_registration": False}])
def test_registration_can_be_closed_after_the_start(settings):
    tournament = tournament_of(2, **settings)
    start_round(tournament)
    with pytest.raises(Refused, match="Registration is closed"):
        entries.register(tournament, person("late"))


def test_a_disqualified_player_cannot_come_back_until_reinstated():
    tournament = tournament_of(1)
    entrant = tournament.entrants.get()
    rulings.disqualify(entrant, boss(), "Peeking")
    with pytest.raises(Refused, match="disqualified"):
        entries.register(tournament, entrant.user)
    rulings.reinstate(entrant, boss(), "A misunderstanding")
    assert entries.register(tournament, entrant.user).status == "entered"


def test_an_import_enters_accounts_and_gives_the_others_private_links():
    tournament, ada = tournament_of(0), person("ada")
    imported(tournament, "name,username\nAda Lovelace,ADA\n张伟,\n")
    with_account, without = tournament.entrants.all()
    assert (with_account.user, with_account.private_link) == (ada, "")
    assert (without.user.name, without.user.is_guest, bool(without.private_link)) == ("张伟", True, True)


def test_an_unknown_username_imports_nobody():
    tournament = tournament_of(0)
    with pytest.raises(BadList, match="Row 3: no account has the username “bob”"):
        imported(tournament, "name,username\nAda,\nBo,bob\n")
    assert (tournament.entrants.count(), User.objects.filter(is_guest=True).count()) == (0, 0)


def test_importing_a_longer_list_adds_only_the_new_people_and_keeps_to_the_cap():
    tournament = tournament_of(0, cap=2)
    imported(tournament, "name\nAda\n")
    assert imported(tournament, "name\nAda\nBo\nCy\n") == ["known", "entered", "waiting"]
    assert tournament.entrants.count() == 3


def test_a_namesake_of_someone_who_registered_is_not_guessed_at():
    with pytest.raises(BadList, match="Row 2: “P0” is already entered"):
        imported(tournament_of(1), "name\nP0\n")


def test_deleting_an_account_erases_its_listed_name_and_withdraws_it():
    tournament, ada = tournament_of(0), person("ada")
    imported(tournament, "name,username,email\nAda Lovelace,ada,ada@example.org\n")
    assert personal_data.download(ada)["entries"][0]["email"] == "ada@example.org"
    personal_data.erase(ada)
    assert tournament.entrants.values_list("listed_name", "email", "status").get() == ("", "", "withdrawn")
