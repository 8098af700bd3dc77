"""Members who find each other, each on a page that they left open."""

import re

from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible


def test_a_challenge_from_the_online_list_to_the_first_turn(live_site, open_page):
    ann, bob, cy = live_site.accounts("a-club-ann", "a-club-bob", "a-club-cy")
    host, guest, busy = open_page(ann), open_page(bob, phone=True), open_page(cy)
    host.goto("/")
    busy.goto("/tournaments/")
    guest.goto("/accounts/appearance/")
    guest.get_by_label("Display name").fill("Bobby Tables")
    guest.get_by_label("Fox").check()
    assert_accessible(guest)
    guest.get_by_role("button", name="Save").click()
    host.get_by_role("link", name="Challenge Bobby Tables").click()
    host.get_by_label("a-club-cy").check()
    host.get_by_role("button", name="Send the challenge").click()
    host.get_by_label("Message").fill("Quick one?")
    host.get_by_label("Message").press("Enter")
    expect(host.locator("#room-chat")).to_contain_text("Quick one?")

    expect(busy).to_have_title(re.compile("You are challenged"))
    assert_accessible(busy)
    busy.get_by_role("button", name="Decline").click()
    expect(busy.locator(".site-call")).to_have_count(0)
    expect(busy).to_have_url(re.compile("/tournaments/$"))
    expect(host.get_by_text("Declined")).to_be_visible()

    host.goto("/")
    guest.get_by_role("button", name="Accept").click()
    expect(guest.locator("#board")).to_have_attribute("data-seq", re.compile(r"\d"))
    expect(guest.locator("#messages")).to_contain_text("Quick one?")
    expect(host.get_by_text("Your table is ready").first).to_be_visible()
    assert_accessible(host)
    host.get_by_role("link", name="Take your seat").click()
    expect(host.locator(".seat", has_text="Bobby Tables").locator("[src$='faces/fox.svg']")).to_be_visible()


def test_the_queue_calls_a_member_away_from_the_bots(live_site, open_page):
    pages = [open_page(account, phone=True) for account in live_site.accounts("club-dee", "club-eve")]
    for page in pages:
        page.goto("/queue/?preset=classic&size=2")
        page.get_by_role("button", name="Find opponents").click()
        if page is pages[0]:
            page.get_by_role("link", name="Play against bots").click()
            page.get_by_role("button", name="Deal the cards").click()
            expect(page.locator("#board")).to_have_attribute("data-seq", re.compile(r"\d"))
    pages[1].wait_for_url(re.compile("/m/"))
    pages[0].get_by_role("link", name="Take your seat").click()
    expect(pages[0]).to_have_url(pages[1].url)


def test_the_unfolded_online_list_stays_so_as_members_come(live_site, open_page):
    reader, *others = live_site.accounts("fold-reader", *(f"0-fold-{number}" for number in range(10)))
    arrive = "INSERT INTO clubhouse_presence SELECT id, now() FROM accounts_user WHERE username = ANY(%s)"
    live_site.sql(arrive, [[each.username for each in others[:9]]])
    page = open_page(reader, phone=True)
    page.goto("/")
    expect(page.get_by_role("link", name="Challenge 0-fold-8")).to_be_hidden()
    page.locator("#show-more-online").click()
    live_site.sql(arrive, [[others[9].username]])
    expect(page.get_by_role("link", name="Challenge 0-fold-9")).to_be_visible()
