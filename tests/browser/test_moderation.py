from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.table import deal


def report_from(page):
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Report this message").click()
    form = opened.value
    form.get_by_label("What happened?").fill("Not for the first time.")
    assert_accessible(form)
    form.get_by_role("button", name="Send the report").click()
    expect(form.get_by_text("Staff have your report")).to_be_visible()
    form.close()


def delete_from(desk, words, sanction):
    desk.get_by_role("listitem").filter(has_text=words).get_by_role("link", name="Decide").click()
    desk.get_by_label("Delete the message").check()
    desk.get_by_label("The player").select_option(label=sanction)
    desk.get_by_label("Reason").fill("Name-calling")
    assert_accessible(desk)
    desk.get_by_role("button", name="Carry out").click()


def test_reported_messages_leave_an_open_waiting_room_and_table(live_site, open_page):
    ann, bob = live_site.accounts("mod-ann", "mod-bob")
    desk, page = open_page(*live_site.accounts("mod-staff", staff=True)), open_page(ann)
    desk.goto("/club/moderation/")
    with live_site.api(bob) as api:
        waiting = api.post("matches/", json={"seats": 3}).json()["id"]
        api.post(f"matches/{waiting}/join/", headers=ann.headers)
        api.post(f"matches/{waiting}/chat/", json={"text": "Slowcoach"})
        page.goto(f"/m/{waiting}/")
        report_from(page)
        delete_from(desk, "Slowcoach", "Leave them be")
        expect(page.get_by_text("Say hello while you wait.")).to_be_visible()

        match = deal(live_site, [ann, bob], ["R1 G2", "B3 B4"])
        match.visit(page).get_by_role("tab", name="Chat").click()
        api.post(f"matches/{match.id}/chat/", json={"text": "You fool"})
    report_from(page)
    delete_from(desk, "You fool", "Mute for an hour")
    expect(page.get_by_text("No messages to show.")).to_be_visible()

    muted = match.visit(open_page(bob, phone=True))
    muted.get_by_role("button", name="Chat").click()
    muted.get_by_label("Say something").fill("Sorry")
    muted.get_by_role("button", name="Send").click()
    expect(muted.locator("#chat-problem")).to_contain_text("Their reason: Name-calling")
