import subprocess
import sys

import pytest
from django.db import transaction

from matches.outbox import services as outbox
from matches.outbox.models import Chat, Device, Kind, Message, Muted, Wishes
from matches.privacy import services as privacy
from tests.fixtures.settings import read_settings
from tests.fixtures.tables import player
from uno_site.launcher import LaunchError

pytestmark = pytest.mark.django_db
SECRET = "json://127.0.0.1:9/hunter2"


def subscriber(*kinds, **fields):
    user = player(**fields)
    Wishes.objects.create(user=user, language="en", push=list(kinds))
    Device.objects.create(user=user, name="Phone", endpoint=f"https://127.0.0.1:9/{user.pk}")
    return user


def test_nothing_is_written_for_nobody():
    outbox.tell_group(Kind.PODIUM, 1)
    unreached = [player(), subscriber(Kind.CHALLENGE), subscriber(Kind.TURN, is_active=False)]
    outbox.tell(Kind.TURN, {user.pk: "match" for user in unreached})
    assert not Message.objects.exists()
    assert not outbox.listeners(Kind.TURN).exists()


def test_each_chat_gets_one_row_that_does_not_hold_its_address(settings):
    settings.UNO_NOTIFY_URLS = [SECRET, f"{SECRET}2"]
    Chat.objects.create(url=SECRET)
    Muted.objects.create(kind=Kind.SEASON_END)
    outbox.tell_group(Kind.PODIUM, 1)
    outbox.tell_group(Kind.SEASON_END, 1)
    assert [message.kind for message in Message.objects.all()] == [Kind.PODIUM] * 2
    assert "hunter2" not in str(list(Message.objects.values()))


def test_a_message_goes_with_its_cause(settings):
    settings.UNO_NOTIFY_URLS = [SECRET]
    with transaction.atomic():
        outbox.tell_group(Kind.PODIUM, 1)
        assert Message.objects.exists()
        transaction.set_rollback(True)
    assert not Message.objects.exists()


def test_wishes_devices_and_messages_are_downloaded_and_deleted():
    user = subscriber(Kind.TURN)
    outbox.tell(Kind.TURN, {user.pk: "match"})
    kept = privacy.download(user)["outbox"]
    assert (kept["wishes"]["push"], kept["devices"][0]["name"], len(kept["messages"])) == (["turn"], "Phone", 1)
    privacy.delete_account(user)
    assert privacy.download(user)["outbox"] == {"wishes": None, "devices": [], "messages": []}


def test_a_bad_setting_is_named_and_not_quoted():
    assert read_settings("notifications", UNO_NOTIFY_URLS=" a://b \n c://d")["UNO_NOTIFY_URLS"] == ["a://b", "c://d"]
    with pytest.raises(LaunchError, match=r"UNO_NOTIFY_URLS.*Number 2") as caught:
        read_settings("notifications", UNO_NOTIFY_URLS="a://b hunter2")
    assert "hunter2" not in str(caught.value)
    with pytest.raises(LaunchError, match="UNO_PUSH_HOSTS"):
        read_settings("notifications", UNO_PUSH_HOSTS="https://push.example.org/")


def test_loading_every_page_and_task_loads_no_sending_library():
    code = "import sys, uno_site.urls, matches.notifications.tasks; print({'apprise', 'pywebpush'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", f"import django; django.setup(); {code}"], capture_output=True)
    assert done.stdout == b"set()\n", done.stderr
