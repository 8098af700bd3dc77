"""Nobody loses rating at a tournament's table that they neither asked for nor came to."""

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from engine import Command
from matches.ladder.models import Rating
from matches.ladder.services import voiding
from matches.ladder.services.rating import rate_waiting
from matches.models import Seat, Stake
from matches.service import play
from matches.tournaments.services import entries, rounds, rulings, timers
from tests.ladder.results import finished, numbers
from tests.tournaments.evening import boss, concede, let_pass, person, start_round, tournament_of

pytestmark = pytest.mark.django_db


def cup(others=2):
    return tournament_of(others, rated=True, table_size=others + 1, rounds=3, self_registration=True)


def entered_by_organiser(tournament, user):
    return entries.enter(tournament, boss(), user)


def registered_early(tournament, user):
    tournament.starts_at += entries.CHECK_IN_OPENS * 24
    tournament.save()
    entries.register(tournament, user)
    entries.check_in_everyone(tournament, boss())


def entered_again_after_withdrawing(tournament, user):
    entries.withdraw(registered_at_the_door(tournament, user), user)
    entered_by_organiser(tournament, user)


def registered_at_the_door(tournament, user):
    tournament.starts_at = timezone.now()
    tournament.save()
    return entries.register(tournament, user)


def entered_then_checked_in(tournament, user):
    tournament.starts_at = timezone.now()
    tournament.save()
    entries.check_in(entered_by_organiser(tournament, user), user)


def start_without(tournament, user):
    [table] = start_round(tournament)
    table.match.seats.filter(user=user).update(arrived_at=None)
    return table


def wait_out():
    let_pass(minutes=5)
    timers.tick_all()


def look_in(user):
    Seat.objects.filter(user=user).update(arrived_at=timezone.now())


def end(tournament, table):
    concede([table])
    rounds.record_results(tournament)
    rate_waiting()


def rated():
    return sorted(each.rating for each in Rating.objects.all())


@pytest.mark.parametrize(
    ("enter", "is_rated"),
    [
        (entered_by_organiser, False),
        (registered_early, False),
        (entered_again_after_withdrawing, False),
        (registered_at_the_door, True),
        (entered_then_checked_in, True),
    ],
)
def test_a_no_show_is_rated_only_after_checking_in_themselves(client, enter, is_rated):
    tournament, ann = cup(), person("ann")
    enter(tournament, ann)
    table = start_without(tournament, ann)
    wait_out()
    look_in(ann)
    end(tournament, table)
    assert rated() == ([1486, 1493, 1514] if is_rated else [1491, 1509])
    assert Rating.objects.filter(user=ann).exists() == is_rated
    assert ("neither checked in" in client.get(reverse("replays:match", args=[table.match_id])).text) != is_rated


def test_a_walkover_against_them_moves_nothing():
    tournament, ann = cup(others=1), person("ann")
    entered_by_organiser(tournament, ann)
    table = start_without(tournament, ann)
    wait_out()
    end(tournament, table)
    assert (table.match.seats.get(user=ann).place, rated()) == (2, [])


def test_someone_entered_by_an_organiser_is_rated_if_they_come():
    tournament = cup()
    end(tournament, start_round(tournament)[0])
    assert rated() == [1491, 1509]


def test_one_check_in_costs_at_most_one_no_show():
    tournament, ann = cup(), person("ann")
    entrant = registered_at_the_door(tournament, ann)
    for _ in range(2):
        entries.check_in(entrant, boss())
        table = start_without(tournament, ann)
        wait_out()
        end(tournament, table)
    assert Rating.objects.get(user=ann).matches == 1


def test_being_disqualified_unseen_costs_nothing():
    tournament, ann = cup(), person("ann")
    entrant = entered_by_organiser(tournament, ann)
    table = start_without(tournament, ann)
    rulings.disqualify(entrant, boss(), "Not here")
    look_in(ann)
    end(tournament, table)
    assert (table.match.seats.get(user=ann).left, rated()) == (True, [1491, 1509])


def test_nor_does_a_match_that_ends_before_anyone_is_struck_off_and_that_stays_so():
    tournament, ann = cup(), person("ann")
    entered_by_organiser(tournament, ann)
    earlier = finished(person("p0"), person("p1"))
    table = start_without(tournament, ann)
    play.submit_blocking(table.match_id, Command("resign", table.match.seats.get(user=ann).number))
    end(tournament, table)
    look_in(ann)
    voiding.void(earlier, boss(), "So that the next is rated again")
    before = numbers()
    call_command("rebuild", verbosity=0)
    assert (rated(), numbers()) == ([1491, 1509], before)


def test_a_no_show_from_before_this_rule_stays_rated_through_a_rebuild():
    tournament, ann = cup(), person("ann")
    entered_by_organiser(tournament, ann)
    table = start_without(tournament, ann)
    Seat.objects.update(stake=Stake.RATING)  # What the migration gives every seat.
    wait_out()
    end(tournament, table)
    call_command("rebuild", verbosity=0)
    assert Rating.objects.get(user=ann).rating == 1486
