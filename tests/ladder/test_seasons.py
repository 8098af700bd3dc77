"""How a season ends, and that its table then stays the one that stood."""

from datetime import UTC, date, datetime, timedelta
from importlib import import_module

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from matches.accounts.models import User
from matches.accounts.services import security
from matches.club import copy
from matches.club.models import Club
from matches.jobs.services import running
from matches.ladder import tasks
from matches.ladder.models import LeftOut, Result, Season
from matches.ladder.rebuilding import rebuild
from matches.ladder.services import publishing, seasons, voiding
from matches.ladder.services.rating import rate_waiting
from matches.privacy import services as privacy
from tests.fixtures.tables import api, refusal, rules
from tests.ladder.results import finished, players

LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)


@pytest.fixture
def season(db):
    return seasons.open_season("Spring")


@pytest.fixture
def three(season):
    """Ann leads the season, and Cat is last."""
    users = players("ann", "bob", "cat")
    finished(*users)
    rate_waiting()
    return users


@pytest.fixture
def staff(client, db):
    (user,) = players("sam", is_staff=True)
    client.force_login(user)
    return client


def table(season, ladder="party"):
    return api().get(f"/api/v1/ladder/?provisional=true&season={season.pk}&ladder={ladder}").json()["results"]


def ratings(season, ladder="party"):
    return [row["rating"] for row in table(season, ladder)]


def become_bot(user):
    User.objects.filter(pk=user.pk).update(is_bot=True)


def suspend(user):
    security.suspend(user, "Cheating")


def set_zone(name):
    Club.objects.update_or_create(pk=1, defaults={"time_zone": name})
    copy.expire()


@pytest.mark.parametrize("go", [suspend, privacy.delete_account, become_bot])
def test_whoever_was_off_the_table_at_closing_stays_off_it(season, three, client, go):
    go(three[0])
    stood = table(season)
    seasons.close_season(season)
    assert [row["username"] for row in stood] == ["bob", "cat"]
    assert table(season) == stood
    security.reinstate(three[0])
    User.objects.update(is_bot=False)
    seasons.close_season(season)
    rebuild(progress=False)
    assert table(season) == stood
    assert [row.user for row in client.get(f"/ladder/?season={season.pk}").context["page"]] == three[1:]
    assert privacy.download(three[0])["ladder"]["left_out_of"] == [{"ladder": "party", "season_name": "Spring"}]


@pytest.mark.parametrize("go", [suspend, privacy.delete_account, become_bot])
def test_whoever_was_on_it_stays_on_it(season, three, go):
    stood = ratings(season)
    seasons.close_season(season)
    go(three[0])
    voiding.void(Result.objects.get().match, three[1], "Too late for the season")
    seasons.close_season(season)
    rebuild(progress=False)
    assert (ratings(season), len(stood)) == (stood, 3)


def test_club_ladders_are_final_too(season, three):
    ladder = publishing.publish("Lunch", rules(target=200)).key
    finished(*three, ladder=ladder, target=200)
    suspend(three[0])
    seasons.close_season(season)
    assert [row["username"] for row in table(season, ladder)] == ["bob", "cat"]


def test_a_void_just_before_closing_is_in_the_table_at_once(season, three, settings):
    settings.UNO_JOBS_IN_WORKER = True
    finished(three[2], three[1])
    rate_waiting()
    voiding.void(Result.objects.get(order=1).match, three[1], "Collusion")
    seasons.close_season(season)
    stood = table(season)
    running.run_due()
    assert [(row["username"], row["rating"]) for row in stood] == [("cat", 1509), ("bob", 1491)]
    assert table(season) == stood


def test_seasons_that_an_earlier_release_closed_get_the_table_that_stood(season):
    def log(user, *messages):
        for message in messages:
            LogEntry.objects.log_actions(user.pk, [user], CHANGE, message)

    toggled = [{"changed": {"fields": ["Active", "Reason for suspension"]}}]
    names = ["suspended", "unticked", "deleted", "bot", "forgiven", "ticked", "later", "gone_later"]
    user = dict(zip(names, players(*names), strict=True))
    log(user["later"], "Suspended.")  # Lifted from a shell, since they played afterwards.
    finished(*user.values())
    finished(user["bot"], *players("r2", is_bot=True), ladder="party-bots")
    rate_waiting()
    log(user["suspended"], "Suspended.")
    log(user["unticked"], toggled, [{"changed": {"fields": ["Username"]}}])
    log(user["forgiven"], "Suspended.", "Reinstated.")
    log(user["ticked"], "Suspended.", toggled)
    privacy.delete_account(user["deleted"])
    Season.objects.update(closed_at=timezone.now())
    log(user["suspended"], "Reinstated.")
    log(user["later"], "Suspended.")
    privacy.delete_account(user["gone_later"])

    name = "0005_left_out_of_closed_seasons"
    then = MigrationLoader(connection).project_state(("ladder", name)).apps
    import_module(f"matches.ladder.migrations.{name}").note_who_was_left_out(then, None)
    assert set(LeftOut.objects.values_list("user", "ladder")) == {(user[each].pk, "party") for each in names[:4]}


@pytest.mark.parametrize(
    ("zone", "ends"),
    [
        ("Asia/Shanghai", datetime(2021, 3, 28, 16, tzinfo=UTC)),
        ("Europe/Berlin", datetime(2021, 3, 28, 22, tzinfo=UTC)),  # The clocks went forward that day.
        ("America/Los_Angeles", datetime(2021, 3, 29, 7, tzinfo=UTC)),
    ],
)
def test_a_season_ends_with_its_last_day_in_the_clubs_zone_however_late_the_worker(season, zone, ends):
    set_zone(zone)
    Season.objects.update(opened_at=LONG_AGO, last_day=date(2021, 3, 28))
    ann, bob = players("ann", "bob")
    finished(ann, bob, ended_at=ends - timedelta(seconds=1))
    finished(bob, ann, ended_at=ends)
    assert seasons.near_its_end().exists()
    tasks.close_season()
    season.refresh_from_db()
    assert [(row["username"], row["matches"]) for row in table(season)] == [("ann", 1), ("bob", 1)]
    assert (season.final_day, seasons.current(), seasons.near_its_end().exists()) == (date(2021, 3, 28), None, False)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "UTC", "Pacific/Pago_Pago"])
def test_a_season_stays_open_through_its_last_day_and_no_longer(season, zone):
    set_zone(zone)
    seasons.change(season, "Spring", seasons.today())
    tasks.close_season()
    assert seasons.current() == season
    Season.objects.update(last_day=seasons.today() - timedelta(days=1))
    assert seasons.near_its_end().exists()
    assert refusal(seasons.change, season, "Spring", None).code == "season_over"
    tasks.close_season()
    assert seasons.current() is None


@pytest.mark.parametrize("days", [None, 3])
def test_no_task_is_sent_while_the_end_is_far_off(season, days):
    seasons.change(season, "Spring", days and seasons.today() + timedelta(days=days))
    assert not seasons.near_its_end().exists()


def test_staff_open_date_and_close_a_season_on_its_page(staff):
    day = seasons.today() + timedelta(days=30)
    assert "today or later" in staff.post("/club/seasons/", {"name": "Spring", "last_day": "2020-01-01"}).text
    staff.post("/club/seasons/", {"name": "Spring"})
    assert "Close the season “Spring” first" in staff.post("/club/seasons/", {"name": "Spring"}, follow=True).text
    spring = Season.objects.get()
    page = staff.post(f"/club/seasons/{spring.pk}/", {"name": "Lent", "last_day": day}, follow=True)
    assert f'value="{day}"' in page.text
    assert api().get("/api/v1/seasons/").json()["results"][0]["last_day"] == str(day)
    assert "last day is" in staff.get(f"/ladder/?season={spring.pk}").text
    staff.post(f"/club/seasons/{spring.pk}/close/")
    staff.post("/club/seasons/", {"name": "Summer"})
    # From a tab that was left open.
    staff.post(f"/club/seasons/{spring.pk}/close/")
    assert "“Lent” is over" in staff.post(f"/club/seasons/{spring.pk}/", {"name": "X"}, follow=True).text
    assert [(each.name, each.closed_at is None) for each in Season.objects.all()] == [("Summer", True), ("Lent", False)]
