"""Short ways to set a tournament up and move it on."""

from datetime import timedelta
from uuid import uuid4

from django.db.models import F
from django.utils import timezone

from engine import Command, read_command, read_rules, view
from matches.accounts.models import User
from matches.models import Seat
from matches.scorepads.services import roles, scoring
from matches.service import play
from matches.tournaments.models import Table
from matches.tournaments.services import entries, importing, pairs, planning, rounds, scores, series
from matches.tournaments.sheets.entrant_list import read_people
from tests.fixtures.playing import choose


def person(name, **fields):
    return User.objects.get_or_create(username=name, defaults=fields)[0]


def boss():
    return person("boss", is_staff=True)


def tournament_of(players, rules=None, **settings):
    rules = read_rules(rules or {}).as_json()
    tournament = planning.create(boss(), {"name": "Club night", "rules": rules, **settings})
    for number in range(players):
        entries.enter(tournament, boss(), person(f"p{number}"))
    if tournament.in_pairs and players > 1:
        pairs.pair_the_rest(tournament, boss(), at_random=False)
    return tournament


def start_round(tournament, arrive=True):
    round = rounds.start(tournament, boss(), rounds.draft(tournament, boss()).number)
    tables = list(round.tables.all())
    if arrive:
        Seat.objects.filter(match__in=[table.match_id for table in tables]).update(arrived_at=timezone.now())
    return tables


def seated(table):
    return [sitting.entrant for sitting in table.sittings.all()]


def concede(tables):
    """Seats leave from the last to the second, so places follow seat order."""
    for table in tables:
        for seat in reversed(play.state_of(table.match_id).staying[1:]):
            play.submit_blocking(table.match_id, Command("disqualify", target=seat))


def play_hand(table):
    """Every seat makes the first move that it can, until a race's round of cards is over."""
    while (state := play.state_of(table.match_id)).phase != "match_over":
        play.submit_blocking(table.match_id, read_command(choose(view(state, state.turn)), state.turn))
    return state


def score_round(pad, winner, points):
    """Everyone else holds these points."""
    hands = [0 if seat == winner else points for seat in range(pad.seats.count())]
    scoring.add_round(roles.find(boss(), pad.pk), uuid4().hex, winner, hands)
    pad.refresh_from_db()
    return pad


def undo_round(pad):
    pad.refresh_from_db()
    scoring.undo(roles.find(boss(), pad.pk), pad.head)


def standings(tournament):
    rounds.record_results(tournament)
    so_far = scores.load(tournament)
    return {so_far.entrants[row.id]: row.points for row in so_far.ranking}


def let_pass(**duration):
    """Bring the tables' deadlines nearer, as if that much time had gone by with the server up."""
    passed = timedelta(**duration)
    Table.objects.update(bell_at=F("bell_at") - passed, no_show_at=F("no_show_at") - passed)
    Table.objects.update(waiting_since=F("waiting_since") - passed)
    Table.objects.update(paused_at=F("paused_at") - passed)


def play_round(tournament, order):
    """One table, whose players finish in the order of these entrants."""
    (table,) = start_round(tournament)
    seats = {sitting.entrant: sitting.seat for sitting in table.sittings.all()}
    for entrant in reversed(order[1:]):
        play.submit_blocking(table.match_id, Command("disqualify", target=seats[entrant]))
    rounds.record_results(tournament)


def entered(tournament, who):
    """An account, or someone who is listed as “name” or “name,email”."""
    if isinstance(who, User):
        return entries.enter(tournament, boss(), who)
    importing.apply(tournament, boss(), read_people(f"name,email\n{who}".encode()), check_in=True)
    return tournament.entrants.last()


def cup(order, **settings):
    """A finished tournament of one table."""
    tournament = tournament_of(0, table_size=len(order), **settings)
    play_round(tournament, [entered(tournament, who) for who in order])
    rounds.finish(tournament, boss())
    return tournament


def season(of):
    return [(row.total.place, row.user.name, row.total.points) for row in series.table(of).rows]
