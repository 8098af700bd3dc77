"""Fixed pairs: making them, seating them, and what one partner's troubles do to the other."""

import pytest
from django.core.exceptions import ValidationError

from matches.common.errors import Refused
from matches.models import Seat
from matches.people.services import merging
from matches.tournaments.models import Series
from matches.tournaments.services import entries, pairs, rounds, rulings, scores, timers
from tests.fixtures.serving import browser_of
from tests.tournaments.evening import boss, entered, let_pass, person, season, seated, start_round, tournament_of
from tests.tournaments.test_api import api_of

pytestmark = pytest.mark.django_db
PAIRS = {"team_size": 2}


def names(table):
    return [entrant.name for entrant in seated(table)]


def singles(count, **settings):
    tournament = tournament_of(0, PAIRS, **settings)
    return tournament, [entered(tournament, person(f"p{number}")) for number in range(count)]


@pytest.mark.parametrize(
    ("rules", "settings", "cause"),
    [
        (PAIRS, {"table_size": 5}, "4, 6, 8 or 10"),
        (PAIRS, {"table_size": 2}, "4, 6, 8 or 10"),
        (PAIRS, {"final_size": 2}, "4, 6, 8 or 10"),
        (PAIRS, {"format": "race"}, "not a race"),
        (PAIRS, {"format": "round_robin", "table_size": 6}, "tables of four"),
        (PAIRS, {"format": "knockout", "advance": 2}, "Fewer must advance"),
        (PAIRS, {"points": [3, 2, 1, 0]}, "each of the 2 places"),
        ({"team_size": 3}, {"table_size": 6}, "no larger teams"),
        ({"scoring": "elimination"}, {"format": "race"}, "by elimination"),
    ],
)
def test_settings_that_cannot_be_played_are_refused(rules, settings, cause):
    with pytest.raises(ValidationError, match=cause):
        tournament_of(0, rules, **settings)


def test_two_players_are_a_pair_once_each_has_chosen_the_other():
    tournament, (ann, bo, cy) = singles(3)
    home = tournament.get_absolute_url()
    phones = [browser_of(each.user)[0] for each in (ann, bo, cy)]
    phones[0].post(f"{home}partner/", {"ask": bo.pk})
    phones[2].post(f"{home}partner/", {"ask": bo.pk})
    assert "Would like to play with you: p0 · p2" in phones[1].get(home).text
    assert not tournament.entrants.exclude(partner=None)
    for _tap in range(2):
        phones[1].post(f"{home}partner/", {"ask": ann.pk})
    assert "You play with p1." in phones[0].get(home).text
    assert "Choose a partner" in phones[2].get(home).text
    assert "already has a partner" in phones[2].post(f"{home}partner/", {"ask": bo.pk}, follow=True).text
    assert tournament.acts.filter(kind="pair").count() == 1


def test_only_whole_pairs_are_seated_and_the_desk_names_the_rest():
    tournament, players = singles(7)
    pairs.pair_the_rest(tournament, boss(), at_random=False)
    tournament.entrants.filter(pk=players[5].pk).update(checked_in=False)
    desk = browser_of(boss())[0].get(f"{tournament.get_absolute_url()}organise/").text
    assert "<bdi>p4</bdi> · <bdi>p6</bdi>" in desk
    (table,) = start_round(tournament)
    assert names(table) in (["p0", "p2", "p1", "p3"], ["p2", "p0", "p3", "p1"])
    assert table.match.rules["team_size"] == 2


def test_a_swap_moves_whole_pairs_and_new_partners_need_a_new_draft():
    tournament = tournament_of(6, PAIRS)
    draft = rounds.draft(tournament, boss())
    (table,), resting = draft.tables.all(), [each.entrant for each in draft.sittings.filter(table=None)]
    before = seated(table)
    rounds.swap(tournament, boss(), 1, [before[2].pk, resting[0].pk])
    assert seated(table) == [resting[0], before[1], resting[1], before[3]]
    with pytest.raises(Refused, match="two pairs"):
        rounds.swap(tournament, boss(), 1, [before[1].pk, before[3].pk])
    pairs.unpair(before[0], boss())
    assert not tournament.drawn_rounds.exists()


def test_withdrawing_frees_a_partner_until_they_have_played():
    tournament = tournament_of(6, PAIRS)
    players = list(tournament.entrants.all())
    entries.withdraw(players[5], boss())
    assert list(pairs.free(tournament)) == [players[4]]
    start_round(tournament)
    entries.withdraw(players[1], boss())
    assert scores.load(tournament).by_id[players[0].pk].withdrawn
    with pytest.raises(Refused, match="stays together"):
        pairs.unpair(players[0], boss())


def test_a_partner_plays_on_for_a_no_show_and_a_disqualification_takes_both():
    tournament = tournament_of(4, PAIRS, series=Series.objects.create(name="Year"))
    (table,) = start_round(tournament)
    absent, rival, alone, _other = seated(table)
    Seat.objects.filter(match=table.match, number=0).update(arrived_at=None)
    let_pass(minutes=6)
    timers.tick_all()
    assert rounds.live_tables(tournament).exists()
    rulings.disqualify(rival, boss(), "Signals")
    rounds.finish(tournament, boss())
    placed = {each.name: (each.place, each.points, each.status) for each in tournament.entrants.all()}
    assert placed[absent.name] == placed[alone.name] == (1, 1, "entered")
    assert placed[rival.name] == placed[rival.partner.name] == (2, 0, "disqualified")
    assert {name for place, name, points in season(tournament.series) if points == 25} == {absent.name, alone.name}


def test_a_merged_entry_keeps_its_partner():
    tournament, (ann,) = singles(1)
    listed, account = entered(tournament, "Bo"), entered(tournament, person("bo"))
    pairs.pair(tournament, boss(), [ann.pk, listed.pk])
    merging.merge(listed.user, account.user, boss())
    assert [each.partner.user.username for each in tournament.entrants.order_by("pk")] == ["bo", "p0"]


def test_pairs_by_api_share_a_place():
    api = api_of(boss())
    settings = {"name": "Pairs", "format": "round_robin", "rules": PAIRS, "real_cards": True}
    home = f"/api/v1/tournaments/{api.post('/api/v1/tournaments/', settings, format='json').json()['id']}/"
    ids = [api.post(f"{home}entrants/", {"username": person(name).username}).json()["id"] for name in "abcd"]

    def order(**fields):
        return api.post(f"{home}orders/", fields, format="json")

    assert order(type="pair", entrants=[ids[0], ids[3]]).status_code == 200
    assert order(type="pair", entrants=[ids[0], ids[1]]).status_code == 409
    assert order(type="pair_at_random").status_code == 200
    api.post(f"{home}rounds/")
    players = api.post(f"{home}rounds/1/start/").json()["tables"][0]["players"]
    assert order(type="result", round=1, table=1, places=[1, 2, 2, 1]).status_code == 400
    assert order(type="result", round=1, table=1, places=[2, 1, 2, 1], cards=[90, 510, 90, 510]).status_code == 200
    rows = api.get(f"{home}standings/").json()["results"]
    assert [(row["username"], row["place"]) for row in rows] == [(players[seat], 2 - seat % 2) for seat in (1, 3, 0, 2)]
    assert rows[0]["partner"] == rows[1]["entrant"]


def test_the_pages_of_a_round_robin_speak_of_pairs(client):
    tournament = tournament_of(4, {"team_size": 2}, format="round_robin", table_size=4)
    assert "Every pair meets" in client.get(tournament.get_absolute_url()).text
    wall = client.get(f"{tournament.get_absolute_url()}projector/").text
    assert wall.count('<bdi class="partner">') == 4


def test_someone_who_gets_no_seat_without_a_partner_is_warned():
    tournament = tournament_of(3, {"team_size": 2})
    phone = browser_of(tournament.entrants.get(partner=None).user)[0]
    assert '<form class="notice spread warning"' in phone.get(tournament.get_absolute_url()).text
