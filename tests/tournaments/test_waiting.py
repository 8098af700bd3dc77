"""A round that is started from the desk, or by itself, waits for its people."""

from datetime import timedelta

import pytest
from django.db import connection
from django.templatetags.static import static
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from matches import store
from matches.accounts.models import Token, User
from matches.accounts.services import tokens
from matches.common import server_time
from matches.common.errors import Refused
from matches.models import Match, Pulse, Seat
from matches.service import arrivals, dealing, lobby, play, roster, sweep
from matches.tournaments.models import Round
from matches.tournaments.services import rounds, rulings, timers
from tests.tournaments.evening import boss, concede, let_pass, seated, standings, start_round, tournament_of

pytestmark = pytest.mark.django_db


def waiting(players=3, programs=0, **settings):
    tournament = tournament_of(players, **settings)
    [table] = rounds.draft(tournament, boss()).tables.all()
    for entrant in seated(table)[:programs]:
        tokens.find(tokens.issue(entrant.user))
    rounds.start(tournament, boss(), 1, browser=True)
    table.refresh_from_db()
    return tournament, table


def match_of(table):
    return Match.objects.get(pk=table.match_id)


def arrive(table, *seats):
    for seat in seats:
        lobby.add_entropy(match_of(table), seated(table)[seat].user, f"0{seat}")


def after(table, **duration):
    let_pass(**duration)
    timers.tick_all()
    return match_of(table).status


def sweep_after(monkeypatch, ms):
    later = server_time.now() + ms
    monkeypatch.setattr(server_time, "now", lambda: later)
    Pulse.objects.all().delete()
    sweep.handle_due()


def forfeits(table):
    return [sitting.forfeit for sitting in table.sittings.all()]


def test_the_last_to_arrive_brings_the_deal_with_everyone_s_randomness():
    _, table = waiting()
    arrive(table, 0, 2)
    assert after(table, minutes=4) == "open"
    assert roster.describe(match_of(table), boss())["waiting"]["absent"] == [1]
    arrive(table, 1)
    assert next(store.rows(table.match_id)).events[0]["entropy"] == ["00", "01", "02"]


def test_someone_who_arrives_and_sends_no_randomness_delays_the_deal_only_a_moment(monkeypatch):
    _, table = waiting(2)
    Seat.objects.update(arrived_at=timezone.now())
    assert after(table) == "open"
    sweep_after(monkeypatch, arrivals.GRACE_MS)
    assert match_of(table).status == "running"


def test_when_the_wait_is_over_no_shows_forfeit_and_the_rest_are_dealt_in():
    _, table = waiting()
    arrive(table, 0, 2)
    assert (after(table, minutes=5), forfeits(table)) == ("running", ["", "no_show", ""])
    assert play.state_of(table.match_id).left == (1,)


def test_nobody_wins_a_waiting_table_that_nobody_came_to():
    tournament, table = waiting()
    assert after(table, minutes=5) == "finished"
    assert list(standings(tournament).values()) == [0, 0, 0]


def test_the_time_limit_runs_from_the_deal():
    _, table = waiting(2, round_minutes=2)
    assert after(table, minutes=4) == "open"
    arrive(table, 0, 1)
    after(table)
    after(table, seconds=110)
    assert not play.state_of(table.match_id).bell
    after(table, seconds=10)
    assert play.state_of(table.match_id).bell


def test_an_outage_starts_the_wait_again_and_adds_nothing_to_the_time_limit():
    _, table = waiting(2, round_minutes=20)
    Round.objects.update(ticked_at=timezone.now() - timedelta(minutes=30))
    assert [after(table, minutes=30), after(table, minutes=4)] == ["open", "open"]
    arrive(table, 0, 1)
    after(table)
    table.refresh_from_db()
    assert abs(table.bell_at - timezone.now() - timedelta(minutes=20)) < timedelta(seconds=5)


def test_a_paused_table_is_dealt_only_once_it_is_resumed():
    tournament, table = waiting(2)
    rulings.pause(tournament, boss(), None, "Fire alarm")
    arrive(table, 0, 1)
    assert after(table, minutes=60) == "open"
    assert roster.describe(match_of(table), boss())["waiting"]["paused"]
    with pytest.raises(Refused, match="Resume"):
        rulings.deal(tournament, boss(), table, "")
    rulings.resume(tournament, boss(), None, "")
    assert match_of(table).status == "running"


def test_added_time_lengthens_the_wait_and_the_table_is_told():
    tournament, table = waiting()
    before = match_of(table).wait_ends_at
    rulings.add_time(tournament, boss(), table, "Stuck in a lift", 5)
    assert match_of(table).wait_ends_at == before + timedelta(minutes=5)
    assert [after(table, minutes=9), after(table, minutes=1)] == ["open", "finished"]


def test_an_organiser_has_a_table_dealt_and_the_latecomer_keeps_their_wait():
    tournament, table = waiting()
    arrive(table, 0, 1)
    rulings.deal(tournament, boss(), table, "")
    rulings.deal(tournament, boss(), table, "")
    assert (match_of(table).head, tournament.acts.filter(kind="deal").count()) == (1, 1)
    assert (after(table, minutes=4), forfeits(table)) == ("running", ["", "", ""])
    assert (after(table, minutes=1), forfeits(table)) == ("running", ["", "", "no_show"])


@pytest.mark.parametrize("how", ["disqualified", "resigned"])
def test_whoever_goes_before_the_deal_is_not_waited_for_and_starts_nobody_s_clock(how):
    _, table = waiting()
    gone = seated(table)[1]
    rulings.disqualify(gone, boss(), "Rude") if how == "disqualified" else lobby.leave(match_of(table), gone.user)
    assert match_of(table).status == "open"
    arrive(table, 0, 2)
    assert [event["reason"] for event in list(store.rows(table.match_id))[1].events if event["type"] == "left"] == [how]


@pytest.mark.parametrize(("ruling", "points"), [(rulings.end, [0.5, 0.5]), (None, [0, 0])], ids=["end", "void"])
def test_a_waiting_table_can_be_ended_or_voided(ruling, points):
    tournament, table = waiting(2, table_size=2)
    ruling(tournament, boss(), table, "No room") if ruling else rulings.void(table, boss(), "No room")
    assert list(standings(tournament).values()) == points
    assert rounds.draft(tournament, boss()).number == 2


def test_the_board_says_for_whom_a_table_waits(client):
    tournament, table = waiting()
    arrive(table, 0, 1)
    page = client.get(tournament.get_absolute_url() + "rounds/1/").text
    assert (page.count("Waiting for players"), page.count("Not here yet")) == (1, 1)


def test_programs_are_not_waited_for_beyond_a_moment_for_their_randomness(monkeypatch):
    _, table = waiting(2, programs=2)
    arrive(table, 0)
    sweep_after(monkeypatch, dealing.ENTROPY_WAIT_MS)
    assert next(store.rows(table.match_id)).events[0]["entropy"] == ["00", ""]


@pytest.mark.parametrize(("bots", "status"), [(True, "running"), (False, "open")])
def test_a_round_that_starts_by_itself_waits_for_people_but_deals_bot_accounts_at_once(bots, status):
    tournament = tournament_of(2, auto_advance=True, break_seconds=0)
    User.objects.update(is_bot=bots)
    concede(start_round(tournament))
    timers.tick_all()
    timers.tick_all()
    assert tournament.drawn_rounds.get(number=2).tables.get().match.status == status


@pytest.mark.parametrize("others", [(1, 2), (1,), ()])
def test_a_program_that_looks_only_for_running_matches_has_its_whole_wait_after_the_deal(monkeypatch, others):
    _, table = waiting(programs=1)
    after(table, seconds=299)
    arrive(table, *others)
    sweep_after(monkeypatch, dealing.ENTROPY_WAIT_MS)
    assert after(table, seconds=1) == "running"
    assert (after(table, minutes=4), forfeits(table)[0]) == ("running", "")
    after(table, seconds=70)
    assert forfeits(table)[0] == "no_show"


@pytest.mark.parametrize(
    ("token_used", "logged_in", "awaited"), [(1, 60, False), (60, 1, True), (3000, 9000, True), (3000, None, False)]
)
def test_someone_with_a_token_is_waited_for_if_last_seen_in_a_browser(token_used, logged_in, awaited):
    user, now = boss(), timezone.now()
    tokens.issue(user)
    Token.objects.update(used_at=now - timedelta(minutes=token_used))
    User.objects.update(last_login=logged_in and now - timedelta(minutes=logged_in))
    arrivals.await_people([seat := Seat(user=user)])
    assert seat.awaited == awaited


def test_starting_from_the_desk_takes_the_same_queries_for_any_number_of_tables():
    counts = []
    for players in (4, 24):
        tournament = tournament_of(players, table_size=2)
        rounds.draft(tournament, boss())
        with CaptureQueriesContext(connection) as queries:
            rounds.start(tournament, boss(), 1, browser=True)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_arriving_costs_one_small_page_and_one_small_request(client, django_assert_max_num_queries):
    _, table = waiting()
    client.force_login(seated(table)[0].user)
    with django_assert_max_num_queries(8):
        page = client.get(f"/m/{table.match_id}/").text
    with django_assert_max_num_queries(9):  # Two of them begin and commit.
        sent = client.post(f"/api/v1/matches/{table.match_id}/entropy/", {"entropy": "01"}, "application/json")
    assert sent.status_code == 204
    assert 'id="waiting-sheet"' in page
    assert f'rel="modulepreload" href="{static("table/waiting.js")}"' in page
