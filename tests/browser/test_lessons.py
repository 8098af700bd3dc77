"""A newcomer takes the lessons on a small phone."""

import re

from playwright.sync_api import expect

from matches.lessons.course import LESSONS
from tests.fixtures.browser import assert_accessible
from tests.fixtures.table import card

SMALL = {"width": 360, "height": 640}
# The table's pauses between the bots' moves, cut short.
HURRY = "{ const wait = setTimeout; window.setTimeout = (act, ms) => wait(act, ms === 1000 ? 20 : ms) }"


def make(page, wants):
    if wants.get("card") == "WW" or "count" in wants:
        card(page, wants["card"]).tap()
        page.locator(".picker [data-key=g], .picker [data-key='2']").tap()
    elif "card" in wants:
        card(page, wants["card"]).tap()
    elif wants["type"] == "uno":
        page.locator(".board-controls .call").tap()
    else:
        page.locator(f"[data-action^={wants['type']}]").tap()


def test_a_newcomer_goes_from_the_offer_through_every_lesson_to_a_game(open_page):
    page = open_page(phone=True, viewport=SMALL, reduced_motion="reduce")
    page.add_init_script(HURRY)
    says, board = page.locator("#says"), page.locator("#board")
    page.goto("/")
    page.get_by_role("link", name="Learn in five minutes").tap()
    page.get_by_role("link", name="Start the first lesson").tap()
    card(page, "G2").tap(force=True)
    expect(page.locator("#correction")).to_contain_text("must match the colour")
    assert_accessible(page)
    place = board.bounding_box()
    for slug, lesson in LESSONS.items():
        for number, step in enumerate(lesson.steps):
            expect(says).to_have_text(str(step.says))
            if (slug, number) == ("action-cards", 1):
                card(page, "GD").tap()
                expect(page.locator("#correction")).to_contain_text("keep it for later")
                page.reload()
                expect(says).to_have_text(str(step.says))
            expect(board).to_have_attribute("data-seq", re.compile(r"\d"))
            assert board.bounding_box() == place
            make(page, step.wants)
        expect(page.locator("#onward .button")).to_be_focused()
        assert board.bounding_box() == place
        if slug != "scoring":
            page.locator("#onward .button").tap()
    assert "sessionid" not in [cookie["name"] for cookie in page.context.cookies()]

    page.get_by_role("button", name="Play the easy bot").tap()
    expect(page.locator(".seat[data-seat='1']")).to_contain_text(re.compile("Pip.*Easy bot"))
    page.goto("/learn/")
    expect(page.locator(".lesson-list .badge:visible")).to_have_count(len(LESSONS))
    page.goto("/")
    expect(page.locator("#lessons-offer")).to_be_hidden()


def test_the_offer_can_be_dismissed_and_a_lesson_played_by_keyboard_in_chinese(open_page):
    page = open_page(language="zh-CN", reduced_motion="reduce")
    page.goto("/")
    page.locator("#lessons-offer button").click()
    page.reload()
    expect(page.locator("#lessons-offer")).to_be_hidden()
    page.goto("/learn/calling/")
    expect(card(page, "B4")).to_be_visible()
    for key in ("u", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#says")).to_contain_text("现在谁也抓不了你")
    expect(page.locator("#announcer")).to_contain_text("UNO")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="抓人")).to_be_visible()
