"""What must hold after every step of any evening."""

import re
from contextlib import contextmanager, suppress

from django.db import transaction
from hypothesis.stateful import (
    invariant,
)

from matches.common.errors import Refused
from matches.models import Seat
from matches.service import results
from matches.tournaments import rebuilding
from matches.tournaments.models import Sitting, Table
from matches.tournaments.pages import topics
from matches.tournaments.services import entries, rounds, scores, whereabouts
from tests.tournaments.evening import person


@contextmanager
def tried_out():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Checks:
    def told(self):
        entrants = self.entrants()
        by_user = whereabouts.of(self.tournament, [entrant.user_id for entrant in entrants])
        return {entrant.pk: by_user[entrant.user_id] for entrant in entrants}

    @invariant()
    def all_is_well(self):
        self.tournament.refresh_from_db()
        so_far = scores.load(self.tournament)
        self.nobody_is_seated_twice(so_far)
        self.partners_sit_opposite()
        self.the_standings_follow_the_scorepads(so_far)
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

    def partners_sit_opposite(self):
        for table in Table.objects.filter(round__tournament=self.tournament) if self.team_size > 1 else ():
            seated = [sitting.entrant for sitting in table.sittings.select_related("entrant")]
            half = len(seated) // 2
            assert half > 1
            assert [each.partner_id for each in seated] == [each.pk for each in seated[half:] + seated[:half]]

    def the_standings_follow_the_scorepads(self, so_far):
        for table in Table.objects.filter(round__tournament=self.tournament, scorepad__isnull=False):
            pad, result = table.scorepad, so_far.rounds[table.round.number - 1].tables[table.number - 1]
            assert pad.closed or (table.round.number == len(so_far.rounds) and self.tournament.stage == "running")
            if not pad.voided_at:
                assert result.state == ("played" if pad.ended_at else "live")
                sitting = table.sittings.get(pad_seat=0)
                scored = so_far.line(sitting.entrant_id, table.round.number).cards + sitting.carried
                assert not pad.ended_at or scored == pad.seats.get(number=0).total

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
            if so_far.entrants[row.id].side_status != "withdrawn":
                continue
            stayed = [other for other in rows[above:] if so_far.entrants[other.id].side_status == "entered"]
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
        at_tables = Sitting.objects.filter(table__in=self.live(), forfeit="")
        seats = {each.entrant_id: (each.table.match_id or each.seat + 1, each.table.number) for each in at_tables}
        sent = {id: each for id, each in told.items() if each.match or each.chair}
        assert {id: (each.match or each.chair.seat, each.table[2]) for id, each in sent.items()} == seats
        if self.tournament.stage == "finished":
            return
        whole = {id: each for id, each in told.items() if not each.pairing or each.pairing.ready}
        here = {id: each.prospect for id, each in whole.items() if each.status == "entered" and each.checked_in}
        self.promises += here.items()
        if self.live():
            return
        assert "perhaps" not in here.values()
        self.the_draw_keeps(self.promises)
        for id in [id for id, each in whole.items() if id not in here and each.status != "disqualified"][:2]:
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
        stored = self.tournament.entrants.exclude(place=None).order_by("place", "pk")
        stored = stored.values_list("pk", "place", "points")
        before = list(stored)
        firsts = before[:: self.team_size]
        assert [place for _, place, _ in firsts] == list(range(1, max(2, len(firsts)) + 1))
        assert [row[1:] for row in before[self.team_size - 1 :: self.team_size]] == [row[1:] for row in firsts]
        assert firsts == [(row.id, row.place, float(row.points)) for row in scores.for_display(self.tournament).ranking]
        for table in Table.objects.filter(round__tournament=self.tournament).exclude(match=None).order_by("-pk")[:2]:
            results.forget(table.match_id)
            results.record(table.match_id)
        self.tournament.entrants.update(place=None, points=0)
        rebuilding.rebuild(progress=False)
        assert list(stored.all()) == before
