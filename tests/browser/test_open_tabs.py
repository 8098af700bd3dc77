"""No open tab keeps a hand, or anything else of an account, once the browser is no longer that account's."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.site import PASSWORD
from tests.fixtures.table import deal, expect_hand

HANDS = ["R1 G2", "B3 B4"]


@pytest.fixture(scope="module")
def accounts(live_site):
    return live_site.accounts("tab-ann", "tab-bob", "tab-cy", "tab-di")


def open_tabs(page, match):
    """The table, the running match's replay and the settings, each in a tab of this browser."""
    table, replay, settings = match.visit(page), page.context.new_page(), page.context.new_page()
    table.locator("[data-holds=R1]").wait_for()
    replay.goto(f"/m/{match.id}/replay/")
    replay.locator("[data-holds=R1]").wait_for()
    settings.goto("/accounts/")
    return table, replay, settings


def expect_no_hand(table, replay):
    expect(table.get_by_role("heading", name="Watching")).to_be_visible()
    expect(table.locator("[data-holds=R1], [data-holds=B3]")).to_have_count(0)
    expect(replay.get_by_text("cards stay hidden until the match is over")).to_be_visible()


def test_tabs_follow_a_change_of_account_and_a_log_out(live_site, open_page, accounts):
    match = deal(live_site, accounts[:2], HANDS)
    table, replay, settings = open_tabs(open_page(match.players[0]), match)
    other = table.context.new_page()
    other.goto("/accounts/login/")
    other.get_by_label("Username").fill(match.players[1].username)
    other.get_by_label("Password").fill(PASSWORD)
    other.get_by_role("button", name="Log in").click()
    expect(settings.locator("main")).to_contain_text(match.players[1].username)
    expect(table.locator(".hand [data-holds=B3]")).to_be_visible()
    expect_hand(table, HANDS[1])

    other.goto("/accounts/")
    other.goto("/ladder/")
    other.locator(".site-menu summary").click()
    other.get_by_role("button", name="Log out").click()
    expect_no_hand(table, replay)
    expect(settings.get_by_role("heading", name="Log in")).to_be_visible()
    other.go_back()
    expect(other.locator("meta[name=account]")).to_have_attribute("content", "")
    other.go_back()
    expect(other.get_by_role("heading", name="Log in")).to_be_visible()


def test_tabs_give_way_when_another_device_changes_the_password(live_site, open_page, accounts):
    match = deal(live_site, accounts[2:], HANDS)
    table, replay, settings = open_tabs(open_page(match.players[0]), match)
    device = open_page()
    device.goto("/accounts/login/?next=/accounts/password/")
    device.get_by_label("Username").fill(match.players[0].username)
    device.get_by_label("Password").fill(PASSWORD)
    device.get_by_role("button", name="Log in").click()
    device.locator("[name=old_password]").fill(PASSWORD)
    for field in device.locator("[name^=new_password]").all():
        field.fill("another long one")
    field.press("Enter")
    expect_no_hand(table, replay)
    expect(settings.get_by_role("heading", name="Log in")).to_be_visible()


def test_a_page_with_no_socket_asks_when_it_is_next_looked_at(live_site, open_page):
    page = open_page()
    page.goto("/new/")
    page.locator("[name=nickname]").fill("Tab guest")
    page.get_by_role("button", name="Create table").click()
    page.wait_for_url("**/m/*/")
    page.goto("/accounts/")
    expect(page.locator("script[data-permit]")).to_have_count(0)
    live_site.sql("UPDATE accounts_user SET is_active = false WHERE display_name = 'Tab guest'")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()


def test_going_back_to_a_form_lets_it_act_again(live_site, open_page, accounts):
    page, tables = open_page(accounts[0]), set()
    page.goto("/play-bots/")
    for _ in range(2):
        page.locator("form[action='/play-bots/'] button").click()
        page.wait_for_url("**/m/*/")
        tables.add(page.url)
        expect(page.locator("#board[data-seq]")).to_be_visible()
        while "/m/" in page.url:  # The waiting room may have left an entry of its own.
            page.go_back()
    assert len(tables) == 2
