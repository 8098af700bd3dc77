"""Any sequence of things that organisers and entrants do, on the real services, in each format.

`EVENINGS=30` plays that many evenings of each format, from a fresh seed, in place of the few seeded ones.
"""

import os
import re
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from engine import Command
from matches.common.errors import Refused
from matches.models import Seat
from matches.service import play, results
from matches.tournaments import rebuilding
from matches.tournaments.models import Sitting, Table
from matches.tournaments.pages import topics
from matches.tournaments.services import entries, orders, rounds, scores, timers, whereabouts
from tests.tournaments.evening import boss, let_pass, person, start_round, tournament_of

EVENINGS = int(os.environ.get("EVENINGS", "0"))
anyone = st.integers(0, 11)
dice = st.randoms(use_true_random=True)


@contextmanager
def tried_out():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Evening(RuleBasedStateMachine):
    def __init__(self, format):
        super().__init__()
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
            min(players, 4) if self.format == "round_robin" else players,
            format=self.format,
            table_size=size,
            rounds=dice.randint(1, 2),
            final_size=final,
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
        found = sorted(self.entrants(**filters) or self.entrants(), key=lambda each: places.get(each.pk, 99))
        return found[who % len(found)]

    def table(self, which):
        tables = Table.objects.filter(round__tournament=self.tournament, match__isnull=False)
        found = list(tables.select_related("round").order_by("-round__number", "number"))
        return found[which % len(found)] if found else None

    def live(self):
        return list(rounds.live_tables(self.tournament))

    def play(self, table, dice):
        staying = play.state_of(table.match_id).staying
        for seat in dice.sample(staying, len(staying) - 1):
            play.submit_blocking(table.match_id, Command("disqualify", target=seat))
        timers.tick_all()

    @rule()
    def start(self):
        available = {entrant.pk for entrant in entries.present(self.tournament)}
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
            seats = range(1, table.sittings.count() + 1)
            places = [dice.choice([*seats, *seats, None]) for _ in seats]
            cards = [dice.choice([0, 40, 300, 520]) for _ in seats]
            self.overruled = True
            self.order("correct", round=table.round.number, table=table.number, places=places, cards=cards)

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

    def told(self):
        entrants = self.entrants()
        by_user = whereabouts.of(self.tournament, [entrant.user_id for entrant in entrants])
        return {entrant.pk: by_user[entrant.user_id] for entrant in entrants}

    @invariant()
    def all_is_well(self):
        self.tournament.refresh_from_db()
        so_far = scores.load(self.tournament)
        self.nobody_is_seated_twice(so_far)
        self.who_advanced_agrees_with_the_results_or_the_desk_says_not(so_far)
        self.nobody_who_withdrew_is_above_one_who_stayed(so_far)
        self.what_is_told_happens()
        self.a_page_that_changes_is_told_to()
        if so_far.rounds and not self.live():
            with tried_out():
                self.there_is_a_podium_and_a_rebuild_keeps_it()
            self.tournament.refresh_from_db()

    def nobody_is_seated_twice(self, so_far):
        for round in so_far.rounds:
            assert len(set(round.players)) == len(round.players)
        playing = Seat.objects.filter(match__status__in=["open", "running", "paused"]).values_list("user", flat=True)
        assert len(set(playing)) == len(playing)
        if self.format == "round_robin":
            pairs = [frozenset(each.player for each in table.finishes) for r in so_far.rounds for table in r.tables]
            assert len(set(pairs)) == len(pairs)

    def who_advanced_agrees_with_the_results_or_the_desk_says_not(self, so_far):
        wrong = False
        for number, (round, following) in enumerate(zip(so_far.rounds, so_far.rounds[1:], strict=False), 2):
            went = set(following.players)
            passed_over = self.available[number] - went
            if self.format == "knockout":
                assert all(so_far.by_id[id].reached < number for id in passed_over if id in so_far.by_id)
                wrong |= any(self.was_cut_wrongly(round, table, went, passed_over) for table in round.tables)
            elif following.final and number == len(so_far.rounds):
                rivals = [each.id for each in so_far.competitors if each.present and each.id in passed_over]
                wrong |= any(so_far.by_id[a].points > so_far.by_id[b].points for a in rivals for b in went)
        if wrong:
            assert "no longer agrees" in self.desk.get(self.tournament.get_absolute_url() + "organise/").text
        assert self.overruled or not so_far.outlook.mismatch

    def was_cut_wrongly(self, round, table, went, passed_over):
        on = [each for each in table.finishes if each.player in went]
        off = [each for each in table.finishes if each.player in passed_over and not each.forfeit]
        if any(each.forfeit for each in on):
            return True
        if table.state == "void":
            return bool(off)
        return len(on) > (0 if round.final else self.tournament.advance) or any(
            a.place < b.place for a in off for b in on
        )

    def nobody_who_withdrew_is_above_one_who_stayed(self, so_far):
        """Of two who held a place in the same round of a knockout, or at the same final."""
        rows = [row for row in so_far.ranking if row.eligible]
        for above, row in enumerate(rows):
            if so_far.entrants[row.id].status != "withdrawn":
                continue
            stayed = [other for other in rows[above:] if so_far.entrants[other.id].status == "entered"]
            if self.format == "knockout":
                gave_up = all(line.kind == "missed" for line in row.lines[row.reached - 1 :])
                gave_up |= so_far.rounds[-1].final and row.lines[-1].kind == "void" and row.through if row.lines else 0
                assert not (gave_up and any(other.reached >= row.reached for other in stayed))
            elif self.format == "swiss" and so_far.rounds and (last := so_far.rounds[-1]).final:
                still_in = {each.player for each in last.tables[0].finishes if not each.forfeit}
                if last.tables[0].state == "void" or row.id not in last.players:
                    assert not any(other.id in still_in for other in stayed)

    def what_is_told_happens(self):
        told = self.told()
        at_tables = Sitting.objects.filter(table__in=self.live(), forfeit="").values_list("entrant", "table__match")
        assert {id: each.match for id, each in told.items() if each.match} == dict(at_tables)
        if self.tournament.stage == "finished":
            return
        here = {id: each.prospect for id, each in told.items() if each.status == "entered" and each.checked_in}
        self.promises += here.items()
        if self.live():
            return
        assert "perhaps" not in here.values()
        self.the_draw_keeps(self.promises)
        for id in [id for id, each in told.items() if id not in here and each.status != "disqualified"][:2]:
            with tried_out():
                with suppress(Refused):
                    entries.enter(self.tournament, self.boss, self.tournament.entrants.get(pk=id).user)
                self.the_draw_keeps([(id, told[id].prospect)])

    def the_draw_keeps(self, promises):
        with tried_out():
            try:
                draft = rounds.draft(self.tournament, self.boss)
            except Refused as refusal:
                if refusal.code == "no_more_rounds":
                    assert not {"plays", "final"} & {prospect for _, prospect in promises}
                return
            drawn = dict(draft.sittings.values_list("entrant", "table"))
        for id, prospect in promises:
            assert prospect != "out" or not drawn.get(id)
            assert prospect not in ("plays", "through") or id in drawn
            assert prospect != "final" or (draft.final and drawn.get(id))

    def a_page_that_changes_is_told_to(self):
        key = (self.tournament.pk, person("p0").pk, False)
        page = self.phone.get(self.tournament.get_absolute_url() + "me/").text
        now = (topics.WHEREABOUTS.facts([key])[key], re.sub(r"<[^>]*>", "", page))
        assert self.watched is None or now[0] != self.watched[0] or now[1] == self.watched[1]
        self.watched = now

    def there_is_a_podium_and_a_rebuild_keeps_it(self):
        rounds.finish(self.tournament, self.boss)
        stored = self.tournament.entrants.exclude(place=None).order_by("place").values_list("pk", "place", "points")
        before = list(stored)
        assert [place for _, place, _ in before] == list(range(1, max(2, len(before)) + 1))
        assert before == [(row.id, row.place, float(row.points)) for row in scores.for_display(self.tournament).ranking]
        for table in Table.objects.filter(round__tournament=self.tournament).order_by("-pk")[:2]:
            results.forget(table.match_id)
            results.record(table.match_id)
        self.tournament.entrants.update(place=None, points=0)
        rebuilding.rebuild(progress=False)
        assert list(stored.all()) == before

    def teardown(self):
        """A table in play can't be tried out and undone, so the way on from there is walked here."""
        try:
            if self.tournament and self.live():
                self.order("end")
                self.there_is_a_podium_and_a_rebuild_keeps_it()
        finally:
            self.undo.__exit__(None, None, None)


@pytest.mark.django_db
@pytest.mark.parametrize(("format", "evenings"), [("knockout", 4), ("swiss", 3), ("round_robin", 2), ("race", 2)])
def test_whatever_happens_on_an_evening(format, evenings):
    run_state_machine_as_test(
        lambda: Evening(format),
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
