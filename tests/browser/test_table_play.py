import re

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.site import wait_for
from tests.fixtures.table import card, deal, expect_hand, expect_top

STILL = {"reduced_motion": "reduce"}
PHONE = {"phone": True, **STILL}
OTHERS = "G1 G2 G3 G4 B6"


@pytest.fixture(scope="module")
def players(live_site):
    return live_site.accounts("table-ann", "table-小明", "table-cy")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_two_browsers_play_a_match_to_its_end_and_start_a_rematch(live_site, players, open_page):
    match = deal(live_site, players, ["R1 WW G4", "R2 B9 B8"], target=18, hand_size=3)
    pages = ann, bob = match.open(open_page, 0, **PHONE), match.open(open_page, 1, language="zh-CN", **STILL)
    card(ann, "R1").tap()
    card(bob, "R2").click()
    card(ann, "WW").tap()
    press(ann, "Green")
    press(ann, "UNO")
    expect(bob.locator("[data-seat='0'] .seat-call")).to_be_visible()
    press(bob, "摸牌")
    card(ann, "G4").tap()

    expect(ann.locator("#placings .placed")).to_have_text([player.username for player in match.players])
    expect(ann.locator("#placings :is(.place, .badge, b)")).to_have_text(["1", "Winner", "18", "2", "Next time!", "0"])
    expect(bob.locator("#placings .badge")).to_have_text(["赢家", "下次加油！"])
    assert match.state()["status"] == "finished"
    assert_accessible(ann)

    press(pages[0], "Rematch")
    press(pages[1], "加入下一场")
    for page in pages:
        expect(page).not_to_have_url(re.compile(match.id))
        expect(page.locator(".hand-card")).to_have_count(3)
    assert pages[0].url == pages[1].url


def test_between_rounds_the_hands_are_shown_and_the_score_sheet_keeps_the_points(live_site, players, open_page):
    match = deal(live_site, players, ["R1", "B9 WW"])
    page = match.open(open_page, 0, **STILL)
    card(page, "R1").click()
    expect(page.locator("#round-title")).to_have_text("You win round 1!")
    page.keyboard.press("n")
    expect(page.locator("#round-hands .card")).to_have_count(2)
    wait_for(lambda: match.commands()[-1] == {"type": "ready"}, "the seat to be ready")
    match.visit(page)
    expect(page.locator("#scores tbody tr").first.locator(".number")).to_have_text(["59", "+59"])


def test_a_tournament_table_offers_no_rematch_and_leads_its_players_back(live_site, players, open_page):
    match = deal(live_site, players, ["R1", "B9"], target=1)
    query = "UPDATE matches_match SET origin = 'tournament', home_url = '/ladder/' WHERE id = %s"
    live_site.sql(query, [match.id])
    page = open_page(match.players[0], **STILL)
    page.clock.install()
    card(match.visit(page), "R1").click()
    expect(page.get_by_role("link", name="Back to the tournament")).to_be_visible()
    expect(page.locator("#rematch")).to_have_count(0)
    page.clock.fast_forward(10_000)
    expect(page).to_have_url(re.compile("/ladder/$"))


def test_twins_a_colour_and_the_call_go_out_as_one_command(live_site, players, open_page):
    match = deal(live_site, players, ["WD WD G7", OTHERS])
    page = match.open(open_page, 0, **PHONE)
    card(page, "WD").tap()
    page.get_by_role("dialog").get_by_role("button", name="UNO").tap()
    assert_accessible(page)
    press(page, "Green")
    expect(page.locator("[data-seat='0'] .seat-call")).to_be_visible()
    expect(page.locator(".centre-debt")).to_have_text("+8")
    expect(page.locator(".centre-colour")).to_have_text("Green")
    assert match.commands() == [{"type": "play", "card": "WD", "count": 2, "colour": "G", "uno": True}]


def test_the_call_is_never_automatic_and_a_catch_says_what_it_costs(live_site, players, open_page):
    match = deal(live_site, players, ["R1 G7", OTHERS], catch_grace_ms=300)
    page, rival = match.open(open_page, 0, **PHONE), match.open(open_page, 1, **PHONE)
    card(page, "R1").tap()
    press(rival, f"Catch {match.players[0].username}")
    expect(page.locator("#toast")).to_contain_text("You draw 2 cards (Yellow 1, Yellow 2) for not calling UNO.")
    expect(rival.locator("#toast")).to_contain_text("draws 2 cards for not calling UNO.")


def test_a_jump_in_is_one_tap_even_with_a_wild(live_site, players, open_page):
    match = deal(live_site, players, ["WW R1 R2", OTHERS, "WW B1 B2 G5"])
    page = match.open(open_page, 2, **PHONE)
    match.move(0, "play", card="WW", colour="R")
    expect(page.locator(".actions .swatch")).to_have_count(4)
    card(page, "WW").tap()
    expect_hand(page, "G5 B1 B2")
    assert match.commands()[-1] == {"type": "jump_in", "card": "WW", "colour": "B"}


def test_with_hints_a_card_that_does_not_fit_is_dimmed_explained_and_not_sent(live_site, players, open_page):
    match = deal(live_site, players, ["R1 G7 WW", OTHERS], "RD")
    page = match.open(open_page, 0, **PHONE)
    expect(page.locator(".hand .dim")).to_have_count(2)
    card(page, "WW").tap(force=True)
    expect(page.locator("#toast")).to_contain_text("a Wild can't go on a draw card")
    page.locator(".pile").tap(force=True)
    expect(page.locator("#toast")).to_contain_text("you can't draw while you hold a card that fits")
    card(page, "R1").tap()
    expect_top(page, "R1")
    assert match.commands() == [{"type": "play", "card": "R1"}]


def test_without_hints_nothing_shows_what_fits_and_a_mistake_costs_cards(live_site, players, open_page):
    match = deal(live_site, players, ["R1 G7 B2", OTHERS], hints=False)
    page = match.open(open_page, 0, language="zh-CN", **PHONE)
    expect(page.locator(".dim, .fits, .jumps, .hand [aria-disabled=true]")).to_have_count(0)
    expect(page.locator(".actions")).to_have_text("摸牌")
    card(page, "G7").tap()
    expect_hand(page, "R1 Y1 Y2 G7 B2")
    expect(page.locator("#toast")).to_contain_text(re.compile("必须与当前颜色相同.*出错牌，罚摸 2 张"))


def test_every_kind_of_move_can_be_made_with_the_keyboard_alone(live_site, players, open_page):
    hands = ["R7 B1 B2 B3 B4 B6", "R1 WD G9 G9 B5"]
    position = {"colour": None, "phase": "colour", "pile": ["Y1", "Y2", "WD", "G6", *["Y3", "Y4", "Y6", "Y8"] * 2]}
    rules = {"preset": "classic", "seven_zero": True, "jump_in": True, "catch_window": "open"}
    match = deal(live_site, players, hands, "WW", position=position, **rules)
    page = match.open(open_page, 0, **STILL)

    def keys(*pressed):
        count = len(match.commands())
        expect(page.locator("#board")).to_have_attribute("data-seq", str(match.state()["seq"]))
        expect(page.locator(".unsettled")).to_have_count(0)
        for key in pressed:
            page.keyboard.press(key)
        wait_for(lambda: len(match.commands()) > count, f"{pressed} to be played")
        return match.commands()[-1]

    assert keys("r") == {"type": "choose_colour", "colour": "R"}
    assert keys("ArrowDown", "Enter") == {"type": "play", "card": "R7", "target": 1}
    expect_hand(page, "R1 G9 G9 B5 WD")
    match.move(1, "draw")
    match.move(1, "pass")
    assert keys("d") == {"type": "draw"}
    assert keys("p") == {"type": "pass"}
    match.move(1, "draw")
    match.move(1, "play", card="WD", colour="G")
    assert keys("x") == {"type": "challenge"}
    expect(page.locator("#announcer")).to_contain_text("but it was no bluff. The hand: Yellow 1, Blue 1")

    match = deal(live_site, players, ["G5 G5 WW R5 B2", "G7"], position={"turn": 1})
    match.visit(page)
    assert keys("j") == {"type": "jump_in", "card": "R5"}
    assert keys("c") == {"type": "catch", "target": 1}
    match.move(1, "draw")
    assert keys("ArrowDown", "Enter", "2") == {"type": "play", "card": "G5", "count": 2}
    match.move(1, "play", card="G7")
    assert keys("u", "ArrowDown", "Enter", "b") == {"type": "play", "card": "WW", "colour": "B", "uno": True}
    expect(card(page, "B2")).to_be_focused()
    page.on("dialog", lambda dialog: dialog.accept())
    page.keyboard.press("?")
    while not page.evaluate("() => document.activeElement.id === 'resign'"):
        page.keyboard.press("Tab")
    assert keys("Enter") == {"type": "resign"}
    expect(page.locator("#result-sheet")).to_be_focused()


def test_the_tab_and_a_screen_reader_are_told_of_ones_turn_and_cards_move(live_site, players, open_page):
    match = deal(live_site, players, ["R1 R2 R3 B3 B4 B5", OTHERS])
    spy = "const animate = Element.prototype.animate; window.flights = 0;"
    spy += "Element.prototype.animate = function (...given) { window.flights++; return animate.apply(this, given) }"
    pages = [open_page(match.players[1]), open_page(match.players[1], **STILL)]
    for page in pages:
        page.add_init_script(spy)
        match.visit(page).evaluate("() => { window.flights = 0 }")
        assert "Your turn" not in page.title()
    match.move(0, "play", card="R1")
    for page in pages:
        expect(page).to_have_title(re.compile("Your turn"))
        expect(page.locator("#announcer p").last).to_have_text(f"{match.players[0].username} plays Red 1. Your turn")
    assert [page.evaluate("() => window.flights > 0") for page in pages] == [True, False]


def test_an_away_seat_is_marked_and_comes_back_with_one_tap(live_site, players, open_page):
    hands = ["B1 B2 B3", "G1 G2 G3"]
    position = {"pile": [*["Y1", "Y2", "Y3", "Y4", "Y6"] * 2]}
    match = deal(live_site, players, hands, position=position, turn_seconds=1)
    page = match.open(open_page, 0, **PHONE)
    expect(page.locator("[data-seat='1'] .seat-note")).to_have_text("Away")
    press(page, "I'm back")
    expect(page.locator("#moves")).to_contain_text("You are back. Play goes on.")


def test_chat_stays_text_reaches_spectators_and_can_be_muted(live_site, players, open_page):
    match = deal(live_site, players, ["R1 R2 B3", OTHERS])
    page, spectator = match.open(open_page, 0, **PHONE), match.open(open_page, None, dark=True, **STILL)
    expect(spectator.locator("[data-seat='1'] .seat-note")).to_have_text("Offline")
    expect(spectator.locator(".hand-card:not([data-holds=back]), #chat-text, .call")).to_have_count(0)

    press(page, "Chat")
    page.get_by_label("Say something").fill("<b>dup</b> 你好")
    page.keyboard.press("Enter")
    expect(spectator.locator("#tab-chat .unread")).to_have_text("1")
    assert_accessible(page)
    press(page, "Good game")
    spectator.click("#tab-chat")
    name = match.players[0].username
    expect(spectator.locator("#messages li")).to_have_text([f"{name} <b>dup</b> 你好", f"{name} 🤝"])

    spectator.click("#tab-more")
    assert_accessible(spectator)
    spectator.get_by_label(f"Mute {name}").check()
    expect(spectator.locator("#messages li")).to_have_count(0)
    match.visit(page)
    expect(page.locator("#messages li")).to_have_count(2)
    expect(page.locator("#commitment")).to_have_text(match.state()["table"]["commitment"])
