"""What is derived from the log, and deriving it again."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from matches.common import server_time
from matches.models import Entry, Match, Seat
from matches.service import lobby, results
from tests.fixtures.tables import api, dealt, finished, move, player, rules, url

pytestmark = pytest.mark.django_db


def column(match, name):
    return list(match.seats.values_list(name, flat=True))


def everything():
    return list(Match.objects.order_by("id").values()), list(Seat.objects.order_by("id").values())


def rebuild():
    complaints = StringIO()
    call_command("rebuild", verbosity=0, stderr=complaints)
    return complaints.getvalue()


def test_a_finished_match_gets_its_places_and_totals_and_the_time_of_its_last_row(time):
    match, ended = finished(), server_time.as_datetime(time.now)
    time.passes(9000)
    results.record_pending()
    assert column(match, "place") == [1, 2, 2]
    assert column(match, "total") == column(match, "best_round") == [21, 0, 0]
    assert (column(match, "rounds"), column(match, "rounds_won")) == ([1, 1, 1], [1, 0, 0])
    assert {Match.objects.get().ended_at, *column(match, "ended_at")} == {ended}


def test_runs_that_overlap_on_a_backlog_share_it_in_batches(monkeypatch):
    matches, recorded, record = [finished().id for _ in range(4)], [], results.record

    def overtaken(match_id):
        record(match_id)
        recorded.append(match_id)
        if len(recorded) == 1:
            results.record_pending()

    monkeypatch.setattr(results, "BATCH", 2)
    monkeypatch.setattr(results, "record", overtaken)
    results.record_pending()
    assert recorded == matches[:3]


def test_leavers_place_last_and_the_earliest_lowest():
    match = dealt()
    move(match, 1, "resign")
    move(match, 0, "resign")
    results.record_pending()
    assert (column(match, "place"), column(match, "left")) == ([2, 3, 1], [True, True, False])


def test_an_abandoned_match_has_ended_with_no_places(time):
    match = dealt([["B1"], ["B2"]])
    while due_at := Match.objects.get().due_at:
        time.sweep_after(due_at - time.now)
    results.record_pending()
    assert column(match, "place") == [None, None]
    assert Match.objects.get().ended_at


def test_a_match_in_play_has_no_results():
    match = dealt()
    before = everything()
    results.record(match.id)
    assert everything() == before


def test_the_score_sheet_has_every_round():
    (ending,) = api().get(url(finished(), "rounds/")).json()["results"]
    assert (ending["winner"], ending["points"]) == (0, [21, 0, 0])


def test_rebuild_changes_nothing_that_is_right():
    finished(), dealt(bots={0: "basic"}), lobby.create(player(), 2, rules())
    results.record_pending()
    before = everything()
    assert rebuild() == ""
    assert everything() == before


@pytest.mark.parametrize("status", ["open", "running", "finished"])
def test_rebuild_mends_everything_that_is_derived(status):
    finished()
    move(dealt(), 0, "play", card="R1")
    lobby.seat_match([player(), player()], rules(), rated=True)
    results.record_pending()
    before = everything()
    Match.objects.update(head=7, status=status, due_at=5, ended_at=timezone.now(), ladder="classic")
    Seat.objects.update(place=9, total=9, left=True, rounds=9, rounds_won=9, best_round=9, ended_at=timezone.now())
    rebuild()
    assert everything() == before


@pytest.mark.parametrize("derive", [results.record_pending, rebuild])
def test_a_log_that_cannot_be_read_is_set_aside_and_the_others_get_their_results(derive):
    broken, sound = finished(), finished()
    Entry.objects.create(match=broken, seq=3, at=0, actor="0", command={}, events=[{"type": "?"}], deals=False)
    Match.objects.filter(id=broken.id).update(head=3)
    derive()
    assert (column(broken, "place"), column(sound, "place")) == ([None] * 3, [1, 2, 2])
    assert broken.id in rebuild()
