"""Any sequence of things that organisers and entrants do, on the real services, in each format,
singly and in pairs, online and with real cards.

`EVENINGS=30` plays that many evenings of each kind, from a fresh seed, in place of the few seeded ones.
"""

import os
from contextlib import suppress
from itertools import count

import pytest
from django.test import Client
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from engine import Command
from matches.common.errors import Refused
from matches.models import Seat
from matches.scorepads.models import Scorepad
from matches.service import play
from matches.tournaments.models import Table
from matches.tournaments.services import entries, orders, pairs, real_cards, rounds, scores, timers, whereabouts
from tests.tournaments.evening import boss, let_pass, person, score_round, start_round, tournament_of, undo_round
from tests.tournaments.evening_checks import Checks, tried_out

EVENINGS = int(os.environ.get("EVENINGS", "0"))
anyone = st.integers(0, 11)
dice = st.randoms(use_true_random=True)


class Evening(Checks, RuleBasedStateMachine):
    def __init__(self, format, team_size, real_cards):
        super().__init__()
        self.team_size, self.real_cards = team_size, real_cards
        self.format, self.newcomers = format, count()
        self.undo = tried_out()
        self.undo.__enter__()
        self.tournament = None
        # By round, who could have been seated when it started.
        self.available = {}
        # What entrants have been told since anybody last stepped in.
        self.promises = []
        self.overruled = False
        self.watched = None

    @initialize(players=st.integers(3, 9), size=st.integers(2, 4), final=st.sampled_from([2, 3, 0]), dice=dice)
    def set_up(self, players, size, final, dice):
        size = 2 if self.format == "round_robin" else size
        self.tournament = tournament_of(
            self.team_size * min(players, 4 if self.format == "round_robin" else 9 // self.team_size + 1),
            {"team_size": self.team_size},
            format=self.format,
            real_cards=self.real_cards,
            table_size=size * self.team_size,
            rounds=dice.randint(1, 2),
            final_size=final * self.team_size,
            advance=dice.randint(1, size - 1),
        )
        self.boss, self.desk, self.phone = boss(), Client(), Client()
        for lot, entrant in enumerate(dice.sample(self.entrants(), len(self.entrants()))):
            self.tournament.entrants.filter(pk=entrant.pk).update(lot=lot)
        self.desk.force_login(self.boss)
        self.phone.force_login(person("p0"))
        self.start()
        for _ in range(dice.randint(0, 2)):
            self.play_on(dice)

    def entrants(self, **filters):
        return list(self.tournament.entrants.filter(**filters).select_related("user"))

    def order(self, type, **fields):
        """A refusal is an answer. Whatever else is raised is a fault."""
        self.promises = []
        with suppress(Refused):
            orders.carry_out(self.tournament, self.boss, orders.Order(type, "A slip", **fields))
        timers.tick_all()

    def pick(self, who, **filters):
        """Counted from the top of the standings, where a slip matters most."""
        places = {id: row.place for id, row in scores.for_display(self.tournament).by_id.items()}
        found = sorted(self.entrants(**filters) or self.entrants(), key=lambda each: places.get(each.side, 99))
        return found[who % len(found)]

    def table(self, which):
        tables = Table.objects.filter(round__tournament=self.tournament, round__started_at__isnull=False)
        found = list(tables.select_related("round").order_by("-round__number", "number"))
        return found[which % len(found)] if found else None

    def live(self):
        return list(rounds.live_tables(self.tournament))

    def play(self, table, dice):
        if not self.real_cards:
            while (state := play.state_of(table.match_id)).phase != "match_over":
                play.submit_blocking(table.match_id, Command("disqualify", target=dice.choice(state.staying)))
        elif dice.random() < 0.4 or not self.keep_score(table, dice, to_the_end=True):
            cards = [dice.choice([0, 40, 300, 520]) for _ in range(self.sides(table))]
            real_cards.type_in(table, self.boss, [], cards)
        timers.tick_all()

    def sides(self, table):
        return table.sittings.count() // self.team_size

    def keep_score(self, table, dice, *, to_the_end):
        try:
            pad = real_cards.open_scorepad(table, self.boss, {each.entrant_id for each in table.sittings.all()})
        except Refused:
            return False
        while not score_round(pad, dice.randrange(pad.seats.count()), 160).ended_at and to_the_end:
            pass
        return True

    @precondition(lambda self: self.real_cards)
    @rule(dice=dice)
    def score_one_round(self, dice):
        if tables := self.live():
            self.keep_score(dice.choice(tables), dice, to_the_end=False)
            timers.tick_all()

    @precondition(lambda self: self.real_cards)
    @rule(which=anyone)
    def undo_on_a_scorepad(self, which):
        pads = list(Scorepad.objects.filter(rounds__gt=0).order_by("closed", "-created_at"))
        with suppress(Refused):
            if pads:
                undo_round(pads[which % len(pads)])
        self.promises = []
        timers.tick_all()

    @precondition(lambda self: self.real_cards)
    @rule(which=anyone, dice=dice)
    def type_a_slip(self, which, dice):
        """Perhaps again, and with no-shows."""
        if table := self.table(which):
            self.order("result", round=table.round.number, table=table.number, **self.any_result(table, dice))

    def any_result(self, table, dice):
        sides = range(1, self.sides(table) + 1)
        places = [dice.choice([*sides, *sides, None]) for _ in sides]
        return {"places": places, "cards": [dice.choice([0, 40, 300, 520]) for _ in sides]}

    @precondition(lambda self: self.team_size > 1)
    @rule(who=anyone, dice=dice)
    def change_partners(self, who, dice):
        self.order("unpair", entrants=[self.pick(who).pk])
        single = list(pairs.free(self.tournament))
        if len(single) > 1:
            self.order("pair", entrants=[each.pk for each in dice.sample(single, 2)])

    @rule()
    def start(self):
        available = {each.id for each in scores.load(self.tournament).competitors if each.present}
        with suppress(Refused):
            self.available[start_round(self.tournament)[0].round.number] = available
            self.promises = []

    @rule(dice=dice)
    def play_one_table(self, dice):
        if tables := self.live():
            self.play(dice.choice(tables), dice)

    @rule(dice=dice)
    def play_on(self, dice):
        if not self.live():
            self.start()
        for table in self.live():
            self.play(table, dice)

    @rule()
    def draw(self):
        self.order("draw")

    @rule()
    def end_on_totals(self):
        self.order("end")

    @rule(by_organiser=st.booleans())
    def arrive_late(self, by_organiser):
        self.promises, user = [], person(f"late{next(self.newcomers)}")
        with suppress(Refused):
            if by_organiser:
                entries.enter(self.tournament, self.boss, user)
            else:
                assert whereabouts.newcomers_prospect(self.tournament) != "out" or not entries.registration_is_open(
                    self.tournament
                )
                entries.register(self.tournament, user)
            pairs.pair_the_rest(self.tournament, self.boss, at_random=False)

    @precondition(lambda self: not self.real_cards)
    @rule(who=anyone)
    def not_show(self, who):
        if not self.live():
            self.start()
        if seats := list(Seat.objects.filter(match__in=[table.match_id for table in self.live()]).order_by("user")):
            Seat.objects.filter(pk=seats[who % len(seats)].pk).update(arrived_at=None)
            Table.objects.filter(match=seats[who % len(seats)].match_id).update(no_show_at=seats[0].match.created_at)
            let_pass(seconds=1)
            timers.tick_all()
            self.promises = []

    @rule(who=anyone)
    def withdraw(self, who):
        self.order("withdraw", entrants=[self.pick(who, status="entered").pk])

    @rule(who=anyone, by_organiser=st.booleans())
    def come_back(self, who, by_organiser):
        entrant, self.promises = self.pick(who, checked_in=False), []
        if by_organiser:
            self.order("admit", entrants=[entrant.pk])
        elif entries.may_come_back(self.tournament, self.told()[entrant.pk]):
            assert entries.register(self.tournament, entrant.user).checked_in
        else:
            with suppress(Refused):
                entries.check_in(entrant, entrant.user)

    @rule(who=anyone)
    def disqualify(self, who):
        self.order("disqualify", entrants=[self.pick(who).pk])

    @rule(who=anyone)
    def reinstate(self, who):
        self.overruled = True
        self.order("reinstate", entrants=[self.pick(who, status="disqualified").pk])

    @rule(which=anyone, dice=dice)
    def correct(self, which, dice):
        if table := self.table(which):
            self.overruled = True
            self.order("correct", round=table.round.number, table=table.number, **self.any_result(table, dice))

    @rule(which=anyone)
    def void(self, which):
        if table := self.table(which):
            self.overruled = True
            self.order("void", round=table.round.number, table=table.number)

    @rule()
    def take_back(self):
        before = scores.load(self.tournament).rounds
        self.order("take_back", round=len(before))
        after = scores.load(self.tournament).rounds
        assert [round.players for round in after] == [round.players for round in before[:-1]]
        assert not Seat.objects.filter(
            match__in=[table.match for round in before[-1:] for table in round.tables], match__voided_at=None
        )

    @rule()
    def finish(self):
        self.order("finish")

    def teardown(self):
        """A table in play can't be tried out and undone, so the way on from there is walked here."""
        try:
            if self.tournament and self.live():
                self.order("end")
                for table in self.live() if self.real_cards else ():
                    self.order("result", round=table.round.number, table=table.number, cards=[0] * self.sides(table))
                self.there_is_a_podium_and_a_rebuild_keeps_it()
        finally:
            self.undo.__exit__(None, None, None)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("format", "team_size", "real_cards", "evenings"),
    [
        *(("knockout", 1, False, 3), ("swiss", 1, False, 2), ("race", 1, True, 2), ("round_robin", 2, True, 2)),
        *(
            pytest.param(*kind, 2, marks=pytest.mark.long)
            for kind in [
                *(("round_robin", 1, False), ("race", 1, False)),
                *((format, 1, True) for format in ("knockout", "swiss", "round_robin")),
                *(("knockout", 2, False), ("swiss", 2, False), ("swiss", 2, True)),
            ]
        ),
    ],
)
def test_whatever_happens_on_an_evening(format, team_size, real_cards, evenings):
    run_state_machine_as_test(
        lambda: Evening(format, team_size, real_cards),
        settings=settings(
            max_examples=EVENINGS or evenings,
            stateful_step_count=14,
            derandomize=not EVENINGS,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
