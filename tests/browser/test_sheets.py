import re
import time

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.table import card, deal

STILL = {"reduced_motion": "reduce"}
SMALL_PHONE = {"phone": True, "viewport": {"width": 360, "height": 640}, **STILL}
HANDS = ["R1", *(f"{colour}{n} {colour}{n + 1} {colour}S" for n in (1, 3) for colour in "GB")]
HANDS += ["R2 R3 R4 R6 R7 R8 R9 RS RD", "WW WD", "YD YR YS", "G9 G9 B9 B9 G7 B7 Y7", "B0"]
SMALLEST_TEXT = """sheet => Math.min(...[...sheet.querySelectorAll("*")]
  .filter(each => each.offsetParent && [...each.childNodes].some(node => node.data?.trim()))
  .map(each => parseFloat(getComputedStyle(each).fontSize)))"""
# How many rows the round sheet has in each frame.
ROWS_BY_FRAME = """() => {
  window.rows = [];
  requestAnimationFrame(function count() {
    rows.push(document.querySelectorAll("#round-hands tbody").length);
    requestAnimationFrame(count);
  });
}"""
PAD_THE_LOG = """
from engine import Command
from matches.service import play
for _ in range(61):
    play.submit_blocking({!r}, Command("add_time", ms=1000))
"""


@pytest.fixture(scope="module")
def players(live_site):
    return live_site.accounts(*(f"sheet-player-{number}" for number in range(10)))


def test_the_round_sheet_fits_ten_hands_and_opens_again_in_the_next_round(live_site, players, open_page):
    match = deal(live_site, players, HANDS, target=5000)
    page = match.open(open_page, 0, **SMALL_PHONE)
    card(page, "R1").tap()
    expect(page.locator("#round-title")).to_have_text("You win round 1!")
    # The next deal comes by itself, and then the sheet is opened again.
    expect(page.locator("#round")).to_have_text("Round 2")
    expect(page.locator("#round-sheet")).to_be_hidden()
    page.tap("#open-sheet")
    sheet, worth = page.locator("#round-sheet"), ["0", "23", "23", "27", "27", "57", "60", "79", "100"]
    expect(sheet.locator(".tally-worth")).to_have_text(worth)
    expect(sheet.locator(".face")).to_have_count(10)
    expect(sheet.locator(".card")).to_have_count(34)
    assert page.locator("#round-hands").evaluate("list => list.scrollHeight - list.clientHeight") == 0
    assert sheet.evaluate(SMALLEST_TEXT) >= 12
    assert_accessible(page)

    page.keyboard.press("Escape")
    expect(sheet).to_be_hidden()

    # So late in the round that the socket's frames no longer reach back to the last one's end.
    live_site.shell(PAD_THE_LOG.format(match.id))
    match.visit(page).keyboard.press("h")
    expect(page.locator("#round-title")).to_have_text("You win round 1!")
    expect(sheet.locator(".tally-worth")).to_have_text(worth)
    page.tap("#back-to-play")
    expect(sheet).to_be_hidden()


def test_the_round_sheet_is_built_a_row_in_each_frame_after_the_win(live_site, players, open_page):
    match = deal(live_site, players, HANDS, target=5000, scoring="elimination")
    page = open_page(match.players[0], phone=True)
    page.clock.set_fixed_time(time.time())  # On a busy machine, a late frame would pass for catching up.
    expect(match.visit(page).locator(".table-title")).to_contain_text("out at −5000")
    page.evaluate(ROWS_BY_FRAME)
    match.move(0, "play", card="R1")
    page.wait_for_function("() => rows.includes(10)")
    assert sorted(set(page.evaluate("() => rows")) - {0}) == list(range(1, 11))


def test_the_last_sheet_follows_the_rating_the_rematch_and_a_void(live_site, players, open_page):
    match = deal(live_site, players, ["R1", "B9", "G2"], position={"totals": [495, 0, 0]})
    live_site.sql("UPDATE matches_match SET ladder = 'party', public = false WHERE id = %s", [match.id])
    page, host = match.open(open_page, 0, **SMALL_PHONE), match.open(open_page, 1, **STILL)
    card(page, "R1").tap()
    expect(page.locator("#result-title")).to_have_text("You win the match!")
    expect(host.locator("#result-title")).to_have_text(f"{match.players[0].username} wins the match.")
    expect(page.locator("#rating-change")).to_contain_text(re.compile(r"Your rating \d+ → \d+ \+\d+"))
    assert page.locator("#result-sheet").evaluate(SMALLEST_TEXT) >= 12
    expect(page.locator("#keep-match")).to_have_count(0)

    page.tap("#fold-result")
    expect(page.locator("#placings")).to_be_hidden()
    page.tap("#fold-result")
    expect(page.locator("#placings")).to_be_visible()

    host.click("#rematch")
    expect(page.locator("#rematch")).to_have_text("Join the rematch")
    for _ in range(2):
        with host.expect_navigation():
            host.click("#add-basic")
    expect(page.locator("#rematch-note")).to_have_text("The rematch has started without you.")
    expect(page.locator("#rematch")).to_have_count(0)

    live_site.sql("UPDATE matches_match SET voided_at = now(), void_reason = 'Wrong seats' WHERE id = %s", [match.id])
    expect(page.locator("#result-title")).to_have_text("This match doesn't count.")
    expect(page.locator("#result-sheet")).to_contain_text("Wrong seats")
    expect(page.locator("#result-sheet")).not_to_contain_text(re.compile("Winner|Your rating"))


def test_a_guest_signs_up_from_the_last_sheet_and_keeps_the_match(live_site, players, open_page):
    (guest,) = live_site.accounts("sheet-guest")
    match = deal(live_site, [guest, players[0]], ["R1", "B9"], target=1)
    match.move(0, "play", card="R1")
    live_site.sql("UPDATE accounts_user SET is_guest = true, display_name = 'Kim' WHERE username = 'sheet-guest'")
    page = match.visit(open_page(guest, **STILL))
    page.click("#keep-match")
    page.fill("[name=username]", "kim-stays")
    page.fill("[name=password]", "seven red cards")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"/m/{match.id}/result/$"))
    expect(page.locator(".placings").get_by_role("link", name="kim-stays")).to_be_visible()


def test_partners_win_together_and_an_eliminated_team_is_marked(live_site, players, open_page):
    rules = {"team_size": 2, "scoring": "elimination", "target": 100}
    match = deal(live_site, players, ["R1", "WW WD", "G2", "G3"], **rules)
    match.move(0, "play", card="R1")
    page, names = match.open(open_page, 2, **SMALL_PHONE), [player.username for player in match.players]
    expect(page.locator("#result-title")).to_have_text(f"You and {names[0]} win the match!")
    expect(page.locator("#placings li").last.locator(".placed")).to_have_text(names[1::2])
    expect(page.locator("#placings .sheet-team")).to_have_text(["Team A", "Team B"])
    page.tap("#last-round summary")
    expect(page.locator("#last-hands .tally-total b")).to_have_text(["0", "−103"])
    expect(page.locator("#last-hands .tally-out")).to_have_count(2)
    assert_accessible(page)
