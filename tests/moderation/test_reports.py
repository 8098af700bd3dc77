from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from matches.accounts.models import User
from matches.blocks.models import Block
from matches.chat.models import Message, Mute
from matches.common import limits
from matches.common.errors import Refused
from matches.moderation.models import Act, Report
from matches.moderation.services import reports, sanctions
from matches.privacy import services as privacy
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import api, dealt, outcome, player, refusal, url

pytestmark = pytest.mark.django_db
QUEUE = "/club/moderation/"
RUDE = "<b>You fool</b>"


def browser(user):
    return browser_of(user)[0]


def say(match, user, **said):
    return api(user).post(url(match, "chat/"), said or {"text": RUDE})


def kinds():
    return list(Act.objects.order_by("pk").values_list("kind", flat=True))


@pytest.fixture
def staff(db):
    return player(is_staff=True)


@pytest.fixture
def report(db):
    """Seat 0 has reported what seat 1 said."""
    limits.forget()
    match = dealt()
    said = say(match, match.users[1]).json()["id"]
    browser(match.users[0]).post(f"/m/{match.id}/report/?message={said}", {"note": "Again!"})
    return Report.objects.get()


def test_a_deleted_message_leaves_the_chat_and_stays_in_its_report_as_text(report, staff):
    desk = browser(staff)
    assert "&lt;b&gt;You fool" in desk.get(QUEUE).text
    assert "No reports" in desk.post(report.get_absolute_url(), {"delete": "on", "reason": "Rude"}, follow=True).text
    assert api().get(url(report.match, "chat/")).json()["results"] == []
    assert "&lt;b&gt;You fool" in desk.get(report.get_absolute_url()).text
    act = Act.objects.get()
    assert (act.kind, act.by, act.player, act.reason, act.report) == ("delete", staff, report.player, "Rude", report)
    assert "Message deleted" in desk.get(QUEUE + "record/").text


def test_a_muted_player_is_told_why_and_until_when_and_then_writes_again(report, staff):
    browser(staff).post(report.get_absolute_url(), {"sanction": "day", "reason": "Name-calling"})
    until = Mute.objects.get().until
    assert abs(until - timezone.now() - timedelta(days=1)) < timedelta(minutes=1)
    refused = say(report.match, report.player, reaction="laugh")
    assert outcome(refused) == (403, "muted")
    assert "Name-calling" in refused.json()["message"]
    assert f"{until.day}, {until.year}" in refused.json()["message"]
    assert "Name-calling" in browser(report.player).get("/accounts/").text
    Mute.objects.update(until=timezone.now())
    assert say(report.match, report.player).status_code == 201


def test_a_mute_and_a_suspension_are_undone_once_each_with_a_reason(report, staff):
    desk, page = browser(staff), f"{QUEUE}players/{report.player.username}/"
    desk.post(page, {"sanction": "week", "reason": "Rude"})
    assert "muted for longer" in desk.post(page, {"sanction": "hour", "reason": "Rude"}).text
    desk.post(report.get_absolute_url(), {"sanction": "suspend", "reason": "Threats"})
    assert User.objects.get(is_active=False).suspension_reason == "Threats"
    for undo in ("reinstate", "unmute"):
        answers = [desk.post(page, {"undo": undo, "reason": reason}).status_code for reason in (" ", "Sorry", "Sorry")]
        assert answers == [200, 302, 200]
    assert kinds() == ["mute", "suspend", "reinstate", "unmute"]
    assert say(report.match, report.player).status_code == 201


@pytest.mark.parametrize("sent", [{"reason": "Rude"}, {"delete": "on"}, {"delete": "on", "reason": "x" * 201}])
def test_a_decision_needs_an_act_and_a_reason(report, staff, sent):
    assert 'role="alert"' in browser(staff).post(report.get_absolute_url(), sent).text
    assert (kinds(), Message.objects.count(), reports.waiting_for(staff).count()) == ([], 1, 1)


def test_dismissing_does_nothing_else_and_settles_every_report_of_the_message(report, staff):
    reports.make(player(), Message.objects.get(), "")
    about_the_player = reports.make(player(), report.player, "Stalls")
    browser(staff).post(report.get_absolute_url(), {"dismiss": "", "delete": "on", "sanction": "day", "reason": "Joke"})
    assert (kinds(), Message.objects.count(), Mute.objects.count()) == (["dismiss"], 1, 0)
    assert list(reports.waiting_for(staff)) == [about_the_player]


@pytest.mark.django_db(transaction=True)
def test_of_staff_who_decide_at_once_only_one_does_and_the_rest_are_told(report):
    def decide(staff):
        try:
            return reports.decide(staff, report, "Rude", delete=True, mute=timedelta(days=1))
        except Refused as refused:
            return refused.code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(decide, [player(is_staff=True) for _ in range(4)])).count("decided") == 3
    late = browser(player(is_staff=True)).post(report.get_absolute_url(), {"delete": "on", "reason": "x"}, follow=True)
    assert "has already decided" in late.text
    assert kinds() == ["delete", "mute"]


@pytest.mark.parametrize("power", ["is_staff", "is_superuser"])
def test_only_a_superuser_acts_against_staff_or_sees_reports_of_them(report, staff, power):
    User.objects.filter(pk=report.player_id).update(**{power: True})
    assert browser(staff).post(report.get_absolute_url(), {"delete": "on", "reason": "Rude"}).status_code == 404
    assert "You fool" not in browser(staff).get(QUEUE).text
    assert refusal(sanctions.mute, staff, report.player, timedelta(1), "Rude").status == 403
    assert refusal(sanctions.suspend, staff, report.player, "Rude").status == 403
    chief = player(is_staff=True, is_superuser=True)
    assert refusal(sanctions.suspend, chief, chief, "Oops").status == 403
    reports.decide(chief, report, "Rude", mute=timedelta(1))
    assert refusal(sanctions.unmute, staff, report.player, "Friend").status == 403
    assert "Rude" not in browser(staff).get(QUEUE + "record/").text


def test_a_guest_opponent_is_reported_and_blocked_from_the_table():
    match = dealt()
    ann, guest = match.users[:2]
    User.objects.filter(pk=guest.pk).update(is_guest=True)
    page = f"/m/{match.id}/report/?player={guest.username}"
    assert "Say what this player did" in browser(ann).post(page).text
    assert "Staff have your report" in browser(ann).post(page, {"note": "Stalls", "block": "on"}, follow=True).text
    assert "reported this already" in browser(ann).post(page, {"note": "Still"}).text
    assert (Report.objects.get().match, Block.objects.get().blocked) == (match, guest)


def test_nobody_reports_themselves_or_a_message_that_they_cannot_see(report):
    hidden = dealt(public=False)
    said, outsider = say(hidden, hidden.users[0]).json()["id"], browser(report.reporter)
    for match, number in ((hidden, said), (report.match, said), (report.match, "9" * 30), (report.match, "x")):
        assert outsider.post(f"/m/{match.id}/report/?message={number}").status_code == 404
    assert outsider.post(f"/players/{report.reporter.username}/report/", {"note": "Me"}).status_code == 400
    assert Report.objects.count() == 1


def test_reports_are_rate_limited_and_the_note_is_kept():
    limits.forget()
    ann = browser(player())
    answers = [ann.post(f"/players/{player().username}/report/", {"note": "Stalls"}) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [429]
    assert "Stalls" in answers[-1].text


def test_the_admins_suspensions_are_on_the_record_too(staff):
    chosen = {"_selected_action": [player().pk]}
    for action in ("suspend", "reinstate"):
        browser(staff).post("/admin/accounts/user/", {"action": action, **chosen})
    assert kinds() == ["suspend", "reinstate"]


def test_a_download_names_no_reporter_and_deletion_erases_the_words(report, staff):
    Block.objects.create(blocker=report.reporter, blocked=report.player)
    reports.decide(staff, report, "Rude", mute=timedelta(1))
    theirs, reporters = privacy.download(report.player), privacy.download(report.reporter)
    assert (theirs["moderation"]["sanctions"][0]["reason"], theirs["moderation"]["reports"]) == ("Rude", [])
    assert (theirs["blocks"]["blocked"], len(reporters["blocks"]["blocked"])) == ([], 1)
    assert reporters["moderation"]["reports"][0]["note"] == "Again!"
    privacy.delete_account(report.player)
    assert [each.objects.count() for each in (Report, Mute, Block)] == [0, 0, 0]
    assert Act.objects.get().reason == ""
    assert "Deleted player" in browser(staff).get(QUEUE + "record/").text
