"""Notifications on a real site, whose chats and push service are receivers on loopback."""

import json
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.receivers import Phone, Receiver
from tests.fixtures.servers import make_certificate
from tests.fixtures.site import Site, wait_for

# Chromium would ask Google for a subscription, and its headless shell denies every permission.
STAND_IN = """
const own = () => (localStorage.subscribed ? { toJSON: () => (%s), unsubscribe() {} } : null);
PushManager.prototype.getSubscription = async () => own();
PushManager.prototype.subscribe = async () => { localStorage.subscribed = true; return own(); };
Object.defineProperty(Notification, "permission", { value: "default" });
Notification.requestPermission = async () => "granted";
"""
HIDE = """
Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"));
"""
SHOW_PUSH = """async (notice) => {
  let shown;
  registration.showNotification = async (title, { body, tag }) => { shown = [title, body, tag]; };
  const event = new PushEvent("push", { data: JSON.stringify(notice) });
  event.waitUntil = () => {};
  dispatchEvent(event);
  return shown;
}"""


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    certificate = make_certificate(tmp_path_factory.mktemp("tls"))
    with Receiver() as chat, Receiver() as hanging, Receiver(certificate) as push:
        addresses = {"UNO_NOTIFY_URLS": f"{hanging.url}?rto=30 {chat.url}", "UNO_PUSH_HOSTS": push.host}
        with Site(**addresses, REQUESTS_CA_BUNDLE=certificate[0], no_proxy="*") as site:
            (ann,) = site.accounts("ann", staff=True)
            yield SimpleNamespace(site=site, chat=chat, hanging=hanging, push=push, ann=ann)


@pytest.mark.long
def test_a_crash_loses_no_message_and_a_hanging_chat_delays_no_other(hosted):
    site, chat, hanging = hosted.site, hosted.chat, hosted.hanging
    hanging.awake.clear()
    match = site.api(hosted.ann).post("matches/", json={"seats": 2}).json()["id"]
    wait_for(lambda: hanging.tried and site.sql("SELECT 1 FROM outbox_message WHERE outcome = 'sent'"), "the news")
    assert chat.said[0].endswith(f"30 seconds a turn. {site.url}/m/{match}/")
    assert site.sql("SELECT failures FROM outbox_message WHERE finished_at IS NULL") == [(0,)]
    for process in site.child("chores").children():
        process.kill()
    wait_for(lambda: len(hanging.tried) > 1, "a new worker to send it again")
    hanging.awake.set()
    wait_for(lambda: not site.sql("SELECT 1 FROM outbox_message WHERE finished_at IS NULL"), "an empty outbox")
    assert [hanging.said[-1]] == chat.said
    assert "hunter2" not in site.log


def test_staff_see_a_test_arrive(hosted, open_page):
    page = open_page(hosted.ann, site=hosted.site)
    page.goto("/club/chats/")
    hosted.hanging.status = 500
    page.get_by_role("button", name="Send a test").click()
    expect(page.get_by_text("refused the message")).to_be_visible()
    hosted.hanging.status = 200
    expect(page.get_by_text("Last delivered")).to_have_count(2)
    assert_accessible(page)


def test_a_member_turns_push_on_and_is_called_to_a_slow_game_once_they_look_away(hosted, open_page):
    site, phone = hosted.site, Phone(hosted.push)
    page = open_page(hosted.ann, site=site, phone=True)
    page.goto("/notifications/")
    expect(page.get_by_text("only over HTTPS")).to_be_visible()

    # Browsers trust loopback as they do HTTPS.
    page.context.add_cookies([{"name": "sessionid", "value": hosted.ann.session, "url": site.url}])
    keys = dict(phone.subscription)
    page.add_init_script(STAND_IN % json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys}))
    page.goto(f"{site.url}/notifications/")
    page.get_by_role("button", name="Turn on for this device").click()
    expect(page.get_by_text("Logging out turns push off")).to_be_visible()
    assert_accessible(page)

    page.goto(f"{site.url}/new/")
    page.get_by_role("button", name="1 day").click()
    expect(page.locator("#preview")).to_contain_text("This is a slow game")
    page.get_by_label("Public table").uncheck()
    page.get_by_label("2", exact=True).check()
    page.locator("#new-table button.primary").click()
    expect(page.get_by_text("waits three days")).to_be_visible()
    page.locator("#add-basic").click()
    expect(page.locator(".own-turn .seat-clock:not(:empty)")).to_have_text(re.compile("2[34]h"))
    held = "SELECT 1 FROM outbox_message WHERE kind = 'turn' AND finished_at IS NULL AND send_at > created_at + '5 s'"
    wait_for(lambda: site.sql(held), "the message to be held back")
    assert phone.said == []

    page.evaluate(HIDE)
    wait_for(lambda: site.sql("SELECT 1 FROM notifications_hiddentab"), "word of the hidden tab")
    site.sql("UPDATE outbox_message SET send_at = now()")
    (notice,) = wait_for(lambda: phone.notices, "the push")
    shown = page.context.service_workers[0].evaluate(SHOW_PUSH, notice)
    assert shown == ["UNO Club", notice["body"], urlsplit(page.url).path]
    assert notice["body"] == "It is your turn against Bolt. You have about 1 day."
