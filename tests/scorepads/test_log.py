"""A scorepad's log, and what must cover it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from matches.common.errors import Refused
from matches.people.services import editing, merging
from matches.people.services import entries as people
from matches.privacy import services as privacy
from matches.scorepads.models import PadEntry, PadSeat, Reason, Scorepad
from matches.scorepads.services import listing, roles, scoring
from tests.fixtures.tables import player
from tests.scorepads.pads import correct, enter, pad_of, read, send

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("statement", ["UPDATE {} SET actor = '1'", "DELETE FROM {}", "TRUNCATE {}"])
def test_the_database_refuses_to_change_the_log(statement):
    pad_of(player(), "Bo")
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET LOCAL uno.throw_away = off")
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            cursor.execute(statement.format("scorepads_padentry"))


@pytest.mark.django_db(transaction=True)
def test_of_two_phones_that_enter_one_round_at_once_one_is_told():
    users = [player(), player()]
    pad = pad_of(*users)

    def attempt(user, number):
        try:
            return scoring.add_round(roles.find(user, pad.pk), f"r{number}", 0, [0, 1], number).seq
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as phones:
        for number in range(1, 6):
            assert set(phones.map(attempt, users, [number] * 2)) == {number + 1, "conflict"}
    assert read(pad, "totals") == [5, 0]


def test_rebuild_writes_every_derived_column_again():
    ann, bo = player(), player()
    pad = pad_of(ann, bo, target=20)
    enter(ann, pad, 1, [3, 0])
    enter(ann, pad, 0, [0, 20])
    correct(ann, pad, 1, 1, [4, 0])
    send(bo, pad, "confirm")
    send(bo, pad, "dispute", reason="On second thoughts")
    before = list(Scorepad.objects.values()), list(PadSeat.objects.values())
    Scorepad.objects.update(head=0, status="running", rounds=0, disputed=False, ended_at=None, ladder="party")
    PadSeat.objects.update(place=None, total=0, rounds_won=0, points_left=0)
    call_command("rebuild", verbosity=0)
    assert (list(Scorepad.objects.values()), list(PadSeat.objects.values())) == before
    assert list(pad.seats.values_list("place", "total", "rounds_won", "points_left")) == [(1, 20, 1, 4), (2, 4, 1, 20)]


def test_a_download_has_the_sheet_and_deletion_leaves_its_numbers_alone():
    ann, bo = player(display_name="Annabel"), player()
    pad = pad_of(ann, bo, "Cyril", target=1)
    enter(ann, pad, 0, [0, 2, 3])
    send(ann, pad, "dispute", reason="My slip")
    kept = privacy.download(ann)["scorepads"]
    assert [row["type"] for row in kept["sheets"][0]["log"]] == ["open", "round", "dispute"]
    assert (kept["sheets"][0]["players"][2], kept["reasons"][0]["text"]) == ("Cyril", "My slip")
    log = json.dumps(list(PadEntry.objects.values()))
    assert not [word for word in (ann.username, "Annabel", "Cyril", "My slip") if word in log]
    privacy.delete_account(ann)
    assert [each["name"] for each in read(pad, "players")] == ["Deleted player", bo.name, "Player 3"]
    assert (read(pad, "totals"), Reason.objects.count()) == ([5, 0, 0], 0)


def test_a_roster_record_follows_its_person():
    ann, bo, person = player(is_staff=True), player(), people.add("Bob")
    alone, with_both = pad_of(ann, person.user, target=1), pad_of(ann, person.user, bo)
    enter(ann, alone, 1, [9, 0])
    editing.edit(person, ann, "Bobby", "")
    assert read(alone, "players")[1]["name"] == "Bobby"
    merging.merge(person.user, bo, ann)
    assert [(seat.pad, seat.place) for seat in listing.history(bo)] == [(alone, 1)]
    assert [seat.user for seat in with_both.seats.all()] == [ann, person.user, bo]
    assert send(bo, alone, "dispute", reason="That was another Bob").json()["disputed"]
