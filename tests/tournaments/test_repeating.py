from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.utils import timezone
from icalendar import Calendar

from matches.common.errors import Refused
from matches.tournaments import tasks
from matches.tournaments.formats.recurrence import next_start
from matches.tournaments.models import Series, Tournament
from matches.tournaments.services import planning, repeating
from tests.fixtures.serving import browser_of, token_of
from tests.tournaments.evening import boss, cup, person, tournament_of

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.mark.parametrize(
    ("every", "zone", "starts"),
    [
        ("weekly", "Europe/Berlin", ["2027-03-26 18:00+01:00", "2027-04-02 18:00+02:00"]),
        ("weekly", "America/New_York", ["2027-11-05 19:00-04:00", "2027-11-12 19:00-05:00"]),
        ("weekly", "Europe/Berlin", ["2027-03-21 02:30+01:00", "2027-03-28 03:30+02:00", "2027-04-04 02:30+02:00"]),
        ("weekly", "Europe/Berlin", ["2027-10-24 02:30+02:00", "2027-10-31 02:30+02:00", "2027-11-07 02:30+01:00"]),
        ("monthly", "Asia/Shanghai", ["2027-12-31 07:00+08:00", "2028-01-31 07:00+08:00", "2028-02-29 07:00+08:00"]),
        ("monthly", "Europe/Berlin", ["2027-01-31 18:00+01:00", "2027-02-28 18:00+01:00", "2027-03-31 18:00+02:00"]),
        ("monthly_weekday", "UTC", ["2027-01-07 12:00+00:00", "2027-02-04 12:00+00:00"]),
        ("monthly_weekday", "UTC", ["2027-01-29 12:00+00:00", "2027-02-26 12:00+00:00"]),
    ],
)
def test_starts_keep_the_wall_clock_and_the_date(every, zone, starts):
    first, *later = (datetime.fromisoformat(text).astimezone(UTC) for text in starts)
    assert [next_start(first, zone, every, after) for after in [first, *later[:-1]]] == later


def local(tournament):
    return f"{tournament.starts_at.astimezone(BERLIN):%m-%d %H:%M}"


def on_the_31st(**settings):
    return tournament_of(2, starts_at=datetime(2101, 1, 31, 18, tzinfo=BERLIN), time_zone="Europe/Berlin", **settings)


def test_one_click_copies_the_settings_once(db):
    first = on_the_31st(rules={"target": 200}, rounds=5, series=Series.objects.create(name="Year"))
    first.organisers.add(person("helper"))
    staff = browser_of(boss())[0]
    (url,) = {staff.post(f"/tournaments/{first.pk}/repeat/").url for _ in range(2)}
    second = Tournament.objects.exclude(pk=first.pk).get()
    assert (url, local(second), second.repeats) == (second.get_absolute_url(), "02-07 18:00", "")
    assert (second.rules, second.rounds, second.series) == (first.rules, 5, first.series)
    assert (list(second.organisers.all()), second.entrants.count()) == ([person("helper")], 0)


@pytest.mark.django_db(transaction=True)
def test_taps_and_workers_at_once_make_one_edition():
    first, by = tournament_of(0, repeats="weekly", starts_at=timezone.now() - timedelta(days=1)), boss()

    def act(number):
        repeating.repeat_due() if number % 2 else repeating.repeat(Tournament(pk=first.pk), by)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(act, range(4)))
    assert list(Tournament.objects.order_by("pk").values_list("repeats", flat=True)) == ["", "weekly"]


def test_the_31st_comes_back_after_february_until_the_date_is_moved(db, client):
    path = f"/api/v1/tournaments/{on_the_31st().pk}/repeat/"
    reply = client.post(path, {"repeats": "monthly"}, content_type="application/json", headers=token_of(boss()))
    february = Tournament.objects.get(pk=reply.json()["id"])
    planning.change(february, boss(), {"name": "Renamed", "starts_at": february.starts_at}, [])
    march = repeating.repeat(february, boss())
    assert (local(february), local(march)) == ("02-28 18:00", "03-31 18:00")
    planning.change(march, boss(), {"starts_at": datetime(2101, 3, 15, 12, tzinfo=BERLIN)}, [])
    assert local(repeating.repeat(march, boss())) == "04-15 12:00"
    with pytest.raises(Refused, match="next edition has been made"):
        planning.change(march, boss(), {"repeats": "weekly"}, [])


def test_the_worker_waits_until_an_edition_is_over(db):
    tournament_of(0, repeats="weekly")
    assert not repeating.due().exists()
    finished = cup(["Ann", "Bo"], repeats="weekly")
    tasks.repeat()
    assert finished.following.starts_at == finished.starts_at + timedelta(weeks=1)
    assert (Tournament.objects.count(), repeating.due().exists()) == (3, False)


def test_after_weeks_without_a_worker_only_the_next_date_is_made(db):
    first = tournament_of(0, repeats="weekly", starts_at=timezone.now() - timedelta(days=23))
    tasks.repeat()
    tasks.repeat()
    assert Tournament.objects.exclude(pk=first.pk).get().starts_at == first.starts_at + timedelta(weeks=4)
    first.following.delete()
    tasks.repeat()
    assert Tournament.objects.count() == 1


def test_an_organiser_who_is_not_staff_is_asked_for_no_series_or_schedule(db):
    tournament = tournament_of(0)
    tournament.organisers.add(person("helper"))
    path = f"/tournaments/{tournament.pk}/organise/settings/"
    fields = [set(browser_of(user)[0].get(path).context["form"].fields) for user in (boss(), person("helper"))]
    assert fields[0] - fields[1] == {"series", "repeats"}


def test_the_calendar_has_the_moment_and_updates_the_same_event(db, client):
    name, year = "春季; cup,\r\nEND:VEVENT", Series.objects.create(name="Year\r\nBEGIN:VEVENT")
    tournament = on_the_31st(name=name, series=year, rounds=1)
    reply = client.get(f"/tournaments/{tournament.pk}/calendar.ics")
    (event,) = Calendar.from_ical(reply.content).events
    assert reply["Content-Type"].startswith("text/calendar")
    assert (event.start, event["summary"]) == (datetime(2101, 1, 31, 17, tzinfo=UTC), name.replace("\r", ""))
    assert timedelta(minutes=30) < event.duration < timedelta(hours=2)
    assert event["url"].endswith(tournament.get_absolute_url())
    planning.change(tournament, boss(), {"starts_at": event.start + timedelta(hours=1)}, [])
    repeating.repeat(tournament, boss())
    for path in (f"/series/{year.pk}/calendar.ics", "/tournaments/calendar.ics"):
        following, moved = Calendar.from_ical(client.get(path).content).events
        assert (moved["uid"], moved["sequence"], moved.start.hour) == (event["uid"], event["sequence"] + 1, 18)
        assert following["uid"] != moved["uid"]
