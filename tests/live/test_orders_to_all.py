"""An order to all tables meets locked matches, moves and crashes."""

import pytest

from matches.service import dealing, play
from matches.tournaments.services import entries, planning, rounds, rulings, timers
from tests.fixtures.serving import writes_held
from tests.fixtures.tables import log, player, rules


class Crash(BaseException):
    pass


@pytest.fixture
def drawn(committed):
    staff = player(is_staff=True)
    tournament = planning.create(staff, {"name": "Cup", "rules": rules().as_json(), "table_size": 2})
    for _ in range(6):
        entries.enter(tournament, staff, player())
    rounds.draft(tournament, staff)
    return tournament, staff


def matches_of(tournament):
    return [table.match for table in tournament.drawn_rounds.get().tables.all()]


def crash_at_second_call(patch, module, name):
    real, calls = getattr(module, name), []

    def once(*arguments):
        if calls:
            raise Crash
        calls.append(real(*arguments))

    patch.setattr(module, name, once)


def test_a_pause_passes_a_locked_table_by_and_the_timer_brings_it_there(drawn):
    tournament, staff = drawn
    rounds.start(tournament, staff, 1)
    matches = matches_of(tournament)
    with writes_held(matches[1]):
        rulings.pause(tournament, staff, None, "")
        timers.tick(tournament)
        assert [play.state_of(match.id).paused for match in matches] == ["organiser", None, "organiser"]
        rulings.resume(tournament, staff, None, "")
    timers.tick(tournament)
    assert [[kind for _, kind in log(match)] for match in matches] == [["pause", "resume"]] * 3


@pytest.mark.parametrize("asked_again", [True, False])
def test_a_start_that_crashes_halfway_is_finished(drawn, monkeypatch, asked_again):
    tournament, staff = drawn
    with monkeypatch.context() as patch, pytest.raises(Crash):  # noqa: PT012
        crash_at_second_call(patch, dealing, "deal")
        rounds.start(tournament, staff, 1)
    before = matches_of(tournament)
    assert [match.head for match in before] == [1, 0, 0]
    rounds.start(tournament, staff, 1) if asked_again else timers.tick(tournament)
    assert [(match, match.head) for match in matches_of(tournament)] == [(match, 1) for match in before]
    assert tournament.acts.filter(kind="start").count() == 1


def test_time_that_was_being_added_in_a_crash_reaches_each_table_once(drawn, monkeypatch):
    tournament, staff = drawn
    rounds.start(tournament, staff, 1)
    with monkeypatch.context() as patch, pytest.raises(Crash):  # noqa: PT012
        crash_at_second_call(patch, play, "submit_blocking")
        rulings.add_time(tournament, staff, None, "", 1)
    assert [len(log(match)) for match in matches_of(tournament)] == [1, 0, 0]
    timers.tick(tournament)
    timers.tick(tournament)
    assert [log(match) for match in matches_of(tournament)] == [[("organiser", "add_time")]] * 3
