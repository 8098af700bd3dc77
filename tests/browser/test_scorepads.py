"""A game with real cards, kept on phones."""

import re

from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible


def enter(page, winner, *hands):
    """Each hand is its points or its cards. Gives the number of taps."""
    taps = [page.locator(f"#seat-{winner}")]
    for hand in hands:
        if isinstance(hand, list):
            taps += [page.locator("#by-cards"), *(page.locator(f"[data-key={card}]") for card in hand)]
        else:
            taps += [page.locator("#entry-keys").get_by_role("button", name=each, exact=True) for each in str(hand)]
        taps.append(page.locator("#entry-next"))
    for target in taps:
        target.tap()
    return len(taps)


def expect_totals(page, *totals):
    expect(page.locator(".pad-total")).to_have_text([str(total) for total in totals])


def test_a_game_from_the_home_page_to_its_confirmation(live_site, open_page):
    scorer, other = (open_page(account, phone=True) for account in live_site.accounts("pad-ann", "pad-bob"))
    scorer.goto("/")
    scorer.get_by_role("link", name="Keep score").tap()
    scorer.get_by_label("Add a player").fill("pad-b")
    scorer.get_by_role("button", name="pad-bob").tap()
    for name in ("Cy", "Di"):
        scorer.get_by_label("Add a player").fill(name)
        scorer.keyboard.press("Enter")
    scorer.locator("[name=target]").fill("200")
    assert_accessible(scorer)
    scorer.get_by_role("button", name="Start scoring").tap()
    expect(scorer.locator("#pad-news")).to_have_text("Round 1: Di deals")
    follower = open_page()
    follower.goto(re.search("/scorepads/.*", scorer.locator(".copy-link input").input_value())[0])
    other.goto("/ladder/")

    assert enter(scorer, 2, 12, 34, 56) == 10
    expect_totals(follower, 0, 0, 102, 0)
    expect(scorer.locator("#pad-news")).to_have_text("Round 2: pad-ann deals")

    enter(scorer, 0, ["WD", "WD", "WD"], ["WD", "WD"], ["R1"])
    expect(scorer.locator("#entry-problem")).to_contain_text("the deck has only 4")
    assert_accessible(scorer)
    scorer.get_by_role("button", name="Take back Wild Draw Four").first.tap()
    scorer.get_by_role("button", name="Save the round").tap()
    expect(follower.locator("#pad-news")).to_have_text("pad-ann wins the game!")

    scorer.get_by_role("button", name="Correct round 1").tap()
    scorer.keyboard.type("2\n")
    expect_totals(follower, 201, 92, 0, 0)
    other.get_by_role("link", name="See the sheet").tap()
    expect(other.locator("#agreement")).to_contain_text("Is this score right?")
    assert_accessible(other)
    other.get_by_role("button", name="Confirm the score").tap()
    expect(follower.locator("#agreement")).to_contain_text("Confirmed by pad-bob")


def test_no_entry_is_lost_to_a_reload_a_dropped_connection_or_another_phone(live_site, open_page):
    ann, bob = live_site.accounts("pad-cat", "pad-dan")
    api = live_site.api(bob)
    pad = api.post("scorepads/", json={"players": [ann.username, bob.username]}).json()["id"]
    page = open_page(ann, phone=True)
    page.goto(f"/scorepads/{pad}/")
    page.locator("#seat-0").tap()
    page.keyboard.type("17")
    page.reload()
    expect(page.locator("#entry-shown")).to_have_text("17")

    page.route("**/rounds/", lambda route: route.abort())
    page.get_by_role("button", name="Save the round").tap()
    enter(page, 1, 5)
    page.reload()
    expect(page.locator("#unsent > *")).to_have_text([re.compile("Kept on this device")] * 2)

    api.post(f"scorepads/{pad}/rounds/", json={"id": "a", "winner": 1, "hands": [40, 0]})
    expect_totals(page, 0, 40)
    page.unroute("**/rounds/")
    expect(page.locator("#refused")).to_contain_text("Round 1 has been entered already: pad-dan went out.")
    page.get_by_role("button", name="Add as round 2").tap()
    expect_totals(page, 17, 45)
    expect(page.locator("#unsent > *, #refused > *")).to_have_count(0)
