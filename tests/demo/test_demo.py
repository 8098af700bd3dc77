import io
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from matches import club
from matches.analysis.models import DailyPuzzle, SeatAnalysis
from matches.clubhouse.services import challenges
from matches.demo import cast
from matches.ladder.models import Result
from matches.models import Entry, Match
from matches.outbox.models import Message
from matches.people.models import Person
from matches.people.services import claims
from matches.scorepads.models import PadSeat
from matches.tournaments.models import Entrant, Series, Tournament
from matches.tournaments.services import series
from tests.tournaments.evening import tournament_of


@pytest.mark.django_db(transaction=True)
@pytest.mark.long
def test_the_demo_is_really_played_by_labelled_bots(monkeypatch, settings):
    settings.UNO_NOTIFY_URLS = ["json://127.0.0.1:9"]
    monkeypatch.setattr(cast, "RULES", replace(cast.RULES, target=1, hand_size=3, closing_ms=0))
    monkeypatch.setattr("matches.service.eligibility.ladder_for", lambda *_: "party-bots")
    call_command("demo", ladder_rounds=1, swiss_rounds=1, verbosity=0, stdout=io.StringIO())
    *played, slow = Match.objects.filter(reserved=False).order_by("created_at")
    assert [match.status for match in played] == ["finished"] * 8
    assert (slow.status, slow.rules["turn_seconds"]) == ("open", 86_400)
    assert Entry.objects.filter(command__type="play").values("match").distinct().count() == 8
    placed = Entrant.objects.filter(tournament__rated=True, user__is_bot=True)
    assert sorted(placed.values_list("place", flat=True)) == list(range(1, 9))
    assert not Message.objects.exists()
    assert Result.objects.count() == 6
    table = series.table(Series.objects.get())
    assert (len(table.tournaments), len(table.rows)) == (2, 10)
    assert Tournament.objects.get(repeats="weekly").entrants.count() == Person.objects.count() == 2
    copied = PadSeat.objects.filter(pad__status="finished").values_list("user", "total", "place")
    assert list(copied) == list(played[0].seats.values_list("user", "total", "place"))
    assert (SeatAnalysis.objects.count(), DailyPuzzle.objects.count()) == (4, 1)
    assert claims.waiting().count() == 1
    assert (club.current().name, challenges.pending().count()) == ("Demo Club", 1)


@pytest.mark.django_db
def test_the_demo_leaves_a_site_in_use_alone():
    tournament_of(0)
    with pytest.raises(CommandError, match="not empty"):
        call_command("demo")
