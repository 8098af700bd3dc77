import re
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from py_vapid import Vapid

from engine import Command
from matches.accounts.models import User
from matches.clubhouse.services import challenges
from matches.models import Origin
from matches.notifications.services import devices, watching, wishes
from matches.outbox import services as outbox
from matches.outbox.models import Device, Message
from matches.service import lobby, play, roster
from matches.tournaments.models import Tournament
from matches.tournaments.services import entries, planning, rounds
from tests.fixtures.receivers import Phone
from tests.fixtures.site import free_port
from tests.fixtures.tables import dealt, move, player, refusal, rules

DAY = 86_400


def slow_game(**options):
    match = dealt(turn_seconds=DAY, **options)
    for user, name in zip(match.users, ("Ann", "Bo", "Cy"), strict=True):
        User.objects.filter(pk=user.pk).update(display_name=name)
    return match


def look(match, user):
    match.seats.filter(user=user).update(online_until=timezone.now() + roster.ONLINE_FOR)


def test_a_slow_turn_is_pushed_once_to_each_device_of_its_player(phone_of, work):
    match = slow_game()
    phone, tablet, other = phone_of(match.users[1]), phone_of(match.users[1]), phone_of(match.users[2])
    work(3)
    move(match, 0, "play", card="R1")
    work(3)
    play.submit_blocking(match.id, Command("bell"))  # The log grows, and the turn stays.
    work(60)
    assert phone.said == tablet.said == ["It is your turn against Ann, Cy. You have about 1 day."]
    assert phone.notices[0]["path"] == f"/m/{match.id}/"
    assert other.said == []
    assert not watching.unread_seats().exists()


def test_a_move_writes_nothing_and_a_quick_games_turn_is_no_news(phone_of, work):
    quick, slow = dealt(), slow_game()
    phone = phone_of(quick.users[1])
    phone_of(slow.users[1])
    with CaptureQueriesContext(connection) as queries:
        move(quick, 0, "play", card="R1")
        move(slow, 0, "play", card="R1")
    assert not [query for query in queries if "outbox" in query["sql"]]
    work(3)
    assert phone.said == []


def test_a_turn_that_has_been_played_is_not_told_late(phone_of, work, push_service):
    match = slow_game()
    phone, push_service.status = phone_of(match.users[0]), 503
    work(3)
    move(match, 0, "play", card="R1")
    push_service.status = 201
    work(60)
    assert (len(push_service.tried), phone.said, outbox.unsent().count()) == (1, [], 0)


def test_someone_who_is_looking_is_told_only_if_they_look_away(phone_of, work, client):
    match = slow_game()
    phone = phone_of(match.users[0])
    client.force_login(match.users[0])
    look(match, match.users[0])
    for hidden, told in [(["true", "false"], 0), (["true"], 1), (["false", "true"], 1)]:
        for each in hidden:
            client.post(f"/notifications/looking/{match.id}/", {"hidden": each})
        work(10)
        assert len(phone.said) == told


def test_a_ready_table_calls_those_who_are_not_at_it(phone_of, work):
    host, joiner = player(display_name="Ann"), player(display_name="Bo")
    away, here = phone_of(host), phone_of(joiner)
    lobby.create(host, 2, rules(), bots=["basic"])
    match = lobby.create(host, 2, rules())
    lobby.join(match, joiner)
    look(match, joiner)
    work(3)
    assert (away.said, here.said, outbox.unsent().count()) == (["Your table with Bo is ready."], [], 0)
    lobby.seat_match([host, joiner], rules(), origin=Origin.QUEUE, browser=True)
    work(60)
    assert (len(away.said), here.said) == (2, ["Your table with Ann is ready."])


def test_a_challenge_is_told_to_those_who_have_yet_to_answer_and_not_to_the_group(phone_of, work, chat):
    ann, bo, cy = player(display_name="Ann"), player(), player()
    own, asked, declined = map(phone_of, (ann, bo, cy))
    for _ in range(2):
        challenges.make(ann, [bo, cy], rules(turn_seconds=DAY), rated=False, public=True, hints=True)
    challenges.decline(challenges.pending().get(user=cy))
    work(60)
    assert asked.said == ["Ann challenges you: Party to 500, 1 day a turn."]
    assert own.said == declined.said == chat.said == []


def test_an_entrant_is_reminded_once_for_each_start_time_and_called_to_their_table(phone_of, work):
    staff, ann, gone = player(is_staff=True), player(), player()
    later = timezone.now() + timedelta(minutes=16)
    cup = planning.create(staff, {"name": "Cup", "rules": rules().as_json(), "starts_at": later})
    for user in (ann, gone, player(display_name="Bo")):
        entries.enter(cup, staff, user)
    cup.entrants.filter(user=gone).update(status="withdrawn")
    phone, silent = phone_of(ann), phone_of(gone)
    work(3)
    assert phone.said == []
    for minutes in (14, 10):
        Message.objects.update(created_at=timezone.now() - timedelta(hours=1))
        Tournament.objects.update(starts_at=timezone.now() + timedelta(minutes=minutes))
        work(60)
        work(60)
    rounds.start(cup, staff, rounds.draft(cup, staff).number, browser=True)
    work(60)
    assert phone.said == ["“Cup” starts in 14 minutes.", "“Cup” starts in 10 minutes.", "Your table with Bo is ready."]
    assert silent.said == []


def test_a_member_chooses_the_kinds_and_the_language(phone_of, work, client):
    match = slow_game()
    phone = phone_of(match.users[0])
    client.force_login(match.users[0])
    client.post("/notifications/", {"language": "zh-hans", "push": ["turn"]})
    lobby.seat_match(match.users, rules(), origin=Origin.QUEUE)
    work(3)
    assert phone.said == ["轮到你了（对手：Bo、Cy）。还剩约 1 天。"]


def test_a_push_is_signed_with_the_key_that_the_page_gave(phone_of, work, client, push_service):
    phone = phone_of(user := player())
    client.force_login(user)
    key = re.search('data-key="(.*?)"', client.get("/notifications/").text)[1]
    client.post("/notifications/test/")
    work(3)
    authorization = push_service.taken[0].headers["Authorization"]
    assert authorization.endswith(f"k={key}")
    assert Vapid.verify(authorization)
    assert phone.said == ["This is a test. Your notifications will arrive here."]


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (429, True), (302, True), (307, True)])
def test_a_dead_subscription_is_removed_and_no_redirect_is_followed(phone_of, work, push_service, caplog, status, kept):
    phone, push_service.status = phone_of(slow_game().users[0]), status
    work(3)
    assert [request.path for request in push_service.tried] == [phone.path]
    assert (Device.objects.exists(), outbox.unsent().exists()) == (kept, kept)
    assert phone.path not in caplog.text


def test_only_listed_hosts_are_stored_or_called(phone_of, work, push_service, settings):
    match, host = slow_game(), push_service.host
    phone = phone_of(match.users[0])
    settings.UNO_PUSH_HOSTS = ["*.push.invalid"]
    work(3)
    assert push_service.tried == []
    for endpoint in [
        f"https://{host}/",
        "http://a.push.invalid/",
        "https://a.push.invalid:8443/",
        "https://apush.invalid/",
        "https://a.push.invalid.other.invalid/",
        f"https://a.push.invalid@{host}/",
        f"https://{host}\\.push.invalid/",
        f"https://{host}#.push.invalid/",
        "https://a.push.invalid/\n",
        "https://a.push.invalid/" + "a" * 2000,
    ]:
        assert "not on the site's list" in str(
            refusal(devices.add, player(), **phone.subscription | {"endpoint": endpoint})
        )
    assert devices.add(player(), **phone.subscription | {"endpoint": "https://a.push.invalid/a?b"})


@pytest.mark.parametrize("bad", [{"p256dh": "B" * 87}, {"p256dh": "é"}, {"auth": "short"}, {"auth": ""}])
def test_bad_keys_are_refused(push_service, bad):
    assert "keys" in str(refusal(devices.add, player(), **Phone(push_service).subscription | bad))


def test_a_device_belongs_to_whoever_is_logged_in_there(push_service, work, client):
    match, phone = slow_game(), Phone(push_service)
    devices.add(match.users[0], **phone.subscription)
    watching.note_turns()
    client.force_login(match.users[1])
    for _ in range(2):
        client.post("/notifications/devices/", phone.subscription)
    work(3)
    assert (phone.said, Device.objects.get().user) == ([], match.users[1])
    stranger = Client()
    stranger.force_login(player())
    stranger.post(f"/notifications/devices/{Device.objects.get().pk}/remove/")
    assert Device.objects.exists()
    client.post("/accounts/logout/")
    assert not Device.objects.exists()


def test_the_oldest_device_makes_room(phone_of):
    user = player()
    phones = [phone_of(user) for _ in range(devices.MOST_DEVICES + 1)]
    assert {each.endpoint for each in user.devices.all()} == {each.subscription["endpoint"] for each in phones[1:]}


class Inbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer == Inbox.answer:
            self.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer


@pytest.fixture
def inbox(settings):
    server = Controller(Inbox(), hostname="127.0.0.1", port=free_port())
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server.handler
    server.stop()


def wants_mail(user, verified="ann@example.org"):
    User.objects.filter(pk=user.pk).update(email="ann@example.org", verified_email=verified)
    wishes.choose(user, "en", [], ["turn"])


def test_mail_is_retried_and_its_link_unsubscribes(inbox, work):
    match = slow_game()
    User.objects.filter(pk=match.users[1].pk).update(display_name="<B&o>\nBcc: x@example.org")
    wants_mail(match.users[0])
    inbox.answer = "451 Later"
    work(3)
    del inbox.answer
    work(2)
    (mail,) = inbox
    assert (mail["To"], mail["Bcc"]) == ("ann@example.org", None)
    assert mail["Subject"].startswith("[UNO Club] It is your turn against <B&o> Bcc")
    assert f"http://testserver/m/{match.id}/" in mail.get_content()
    link, outsider = mail["List-Unsubscribe"].strip(" <>"), Client(enforce_csrf_checks=True)
    assert link in mail.get_content()
    assert outsider.post(link[:-2] + "/").status_code == 404
    assert "Unsubscribe" in outsider.get(link).text
    assert wishes.is_mailed(match.users[0].pk)
    assert outsider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 204
    assert not wishes.is_mailed(match.users[0].pk)
    wants_mail(match.users[0])
    assert "no more" in outsider.post(link, follow=True).text


def test_mail_goes_only_to_a_verified_address(inbox, work):
    unverified, changed = slow_game().users[0], slow_game().users[0]
    wants_mail(unverified, verified="")
    wants_mail(changed)
    watching.note_turns()
    assert Message.objects.get().user == changed
    User.objects.filter(pk=changed.pk).update(email="other@example.org")
    work(3)
    assert (inbox, outbox.unsent().count()) == ([], 0)
