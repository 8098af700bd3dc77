import pytest
from playwright.sync_api import expect

from tests.browser.test_table_layout import BOXES
from tests.fixtures.browser import assert_accessible

HAND = "button[data-holds]"


@pytest.fixture
def host_page(open_page):
    def host_page(seats, **look):
        page = open_page(**look)
        page.goto("/new/")
        page.fill("#id_nickname", "Hana")
        page.check(f"[name=seats][value='{seats}']")
        return page

    return host_page


def create(page):
    page.click(".new-submit")
    return page.input_value(".copy-link input")


def join(page, link, nickname):
    page.goto(link)
    page.fill("#id_nickname", nickname)
    page.keyboard.press("Enter")


def match_of(page):
    return page.url.split("/")[4]


def test_a_visitor_is_dealt_a_hand_after_two_taps(open_page):
    page = open_page(phone=True, viewport={"width": 360, "height": 640})
    page.goto("/")
    page.get_by_role("link", name="Play against bots").click()
    expect(page.locator(".deal")).to_be_visible()
    assert page.evaluate(BOXES, ".deal")[0]["on_top"]
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.locator(HAND).first).to_be_visible()


def test_a_guest_goes_from_the_link_to_a_hand_shuffled_with_both_browsers_randomness(host_page, open_page, live_site):
    host, guest = host_page(2), open_page(phone=True, language="zh-CN")
    link = create(host)
    expect(host.locator("#my-entropy")).not_to_be_empty()
    commitment, added = host.inner_text("#commitment"), host.inner_text("#my-entropy")
    guest.goto(link)
    assert_accessible(guest)
    join(guest, link, "小明")
    for page in (host, guest):
        expect(page.locator(HAND).first).to_be_visible()
    [[first]] = live_site.sql("SELECT events->0 FROM matches_entry WHERE match_id = %s AND seq = 1", [match_of(host)])
    assert first["commitment"] == commitment
    assert first["entropy"][0] == added
    assert len(first["entropy"][1]) == 32


def test_the_host_sees_a_guest_arrive_removes_them_and_starts_with_a_bot(host_page, open_page):
    host, guest = host_page(5), open_page(phone=True)
    join(guest, create(host), "Gus")
    host.click("#set-public")
    expect(guest.get_by_text("Private table")).to_be_visible()
    host.once("dialog", lambda dialog: dialog.dismiss())
    host.get_by_role("button", name="Remove Gus").click()
    guest.click("#rename")
    guest.fill("#id_nickname", "Gustav")
    guest.keyboard.press("Enter")
    host.once("dialog", lambda dialog: dialog.accept())
    host.get_by_role("button", name="Remove Gustav").click()
    expect(guest.get_by_text("The host has removed you")).to_be_visible()
    expect(host.locator("#start")).to_be_disabled()
    host.click("#add-strong")
    expect(host.get_by_role("button", name="Remove Ace")).to_be_visible()
    host.click("#start")
    expect(host.locator(HAND).first).to_be_visible()


def test_enter_opens_no_table_a_preset_keeps_the_target_and_friends_pick_partners(host_page, open_page):
    host, guest = host_page(4), open_page(phone=True)
    host.press("#id_nickname", "Enter")
    expect(host.locator("[name=seats]:checked")).to_be_focused()
    host.fill("#id_target", "120")
    host.keyboard.press("Enter")
    host.get_by_role("button", name="Three rounds").click()
    host.get_by_role("radio", name="Classic").check()
    link = create(host)
    for words in ("120", "3 rounds", "You may challenge"):
        expect(host.locator(".rule-card")).to_contain_text(words)
    expect(host.locator(".felt")).to_contain_text("3 rounds")

    guest.goto(link)
    host.click("#change-rules")
    host.get_by_role("button", name="In pairs").click()
    host.get_by_role("radio", name="Party").check()
    create(host)
    expect(guest.locator(".rule-card")).to_contain_text("teams of 2")
    expect(guest.locator(".rule-card")).to_contain_text("120")
    join(guest, link, "Gus")
    guest.click("#move-2")
    expect(host.locator(".room-team.own")).to_contain_text("Gus")
    assert_accessible(host)
    host.click("#fill")
    expect(guest.locator(".board-home [data-seat='2']")).to_be_visible()


def test_the_invitation_is_copied_on_plain_http(host_page):
    host = host_page(2)
    link = create(host)
    assert host.evaluate("() => navigator.clipboard") is None
    host.get_by_role("button", name="Copy").click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    host.goto("/new/")
    host.press("#id_preset_name", "ControlOrMeta+v")
    assert host.input_value("#id_preset_name") == link[:40]


def test_the_form_follows_presets_explains_the_rating_and_saves_house_rules(host_page):
    page = host_page(3)
    page.get_by_role("radio", name="Classic").check()
    expect(page.locator("#preview")).to_contain_text("You may challenge a +4")
    page.click(".rule-options summary")
    page.uncheck("#id_challenge")
    page.check("#id_rated")
    expect(page.locator("#rating")).to_contain_text("No ladder has these rules")
    page.fill("#id_preset_name", "Fridays")
    page.keyboard.press("Enter")
    expect(page.get_by_role("radio", name="Fridays")).to_be_checked()
    page.goto("/new/")
    page.get_by_role("radio", name="Fridays").check()
    create(page)
    expect(page.locator(".rule-card .house")).to_contain_text("A +4 can't be challenged")


def test_a_public_table_appears_on_an_open_home_page_and_is_watched_without_hands(host_page, open_page):
    watcher, host = open_page(), host_page(2)
    watcher.goto("/")
    create(host)
    row = watcher.locator(f"#go-{match_of(host)}")
    expect(row).to_have_text("Join")
    host.click("#add-basic")
    expect(row).to_have_text("Watch")
    row.click()
    expect(watcher.locator("#round")).to_contain_text("Round")
    expect(watcher.locator(HAND)).to_have_count(0)


def test_a_rematch_takes_each_player_one_click(open_page, live_site):
    ria, rex = live_site.accounts("rematch-ria", "rematch-rex")
    match = live_site.api(ria).post("matches/", json={"seats": 2, "rules": {}}).json()["id"]
    live_site.api(rex).post(f"matches/{match}/join/").raise_for_status()
    resign = {"id": "r", "seen": 1, "type": "resign"}
    live_site.api(rex).post(f"matches/{match}/commands/", json=resign).raise_for_status()
    pages = [open_page(ria), open_page(rex)]
    for page in pages:
        page.goto(f"/m/{match}/")
        page.click("#rematch")
    for page in pages:
        page.wait_for_url(lambda url: match not in url)
        expect(page.locator(HAND).first).to_be_visible()
    assert match_of(pages[0]) == match_of(pages[1])
