"""No slip of a finger costs a card. The page's clock is stopped and moved by hand, so that no test is a race."""

import pytest
from playwright.sync_api import expect

from engine.cards import DECK
from tests.fixtures.browser import assert_accessible
from tests.fixtures.site import wait_for
from tests.fixtures.table import card, deal, expect_hand, expect_top

OTHERS = "G1 G4 G6 B6 B7"
SMALL = {"phone": True, "viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
SLIP_MS, THOUGHT_MS = 180, 600
# What the page has sent is known at once, so a test need not wait to see that nothing comes.
SPY = """window.sent = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  const { id, seen, not_before, ...command } = JSON.parse(text);
  if (id) sent.push(Object.values(command).join(" "));
  return send.call(this, text);
}"""
TOO_SMALL = """() => [...document.querySelectorAll(".hand-card, .board-controls *, .picker *")].filter((element) => {
  const { width, height } = element.getBoundingClientRect();
  const words = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const tiny = words && !element.closest(".card") && parseFloat(getComputedStyle(element).fontSize) < 12;
  return width && (tiny || (element.matches("button") && Math.min(width, height) < 44));
}).map((element) => element.outerHTML)"""


@pytest.fixture(scope="module")
def players(live_site):
    return live_site.accounts(*(f"Alexandra_Montgomery_{letter}" for letter in "ABCDEFGHIJ"))


class Phone:
    """Seat 0's page. Unlike Playwright's own taps, its finger waits for nothing."""

    def __init__(self, page, site, players):
        self.page, self.site, self.players = page, site, players
        page.add_init_script(SPY)
        page.clock.install()

    def deal(self, hands, top="R5", **options):
        self.match = deal(self.site, self.players, hands, top, **options)
        self.visit()

    def visit(self):
        self.page.clock.resume()
        self.match.visit(self.page)
        # The date stands still too, or the page could run ahead of the server and take its frames for old ones.
        date = self.page.evaluate("() => Date.now() / 1000")
        self.page.clock.set_fixed_time(date)
        self.page.clock.pause_at(date + 0.1)

    def spot(self, target):
        box = (self.page.locator(target) if isinstance(target, str) else target).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, target, after=0):
        """Returns where."""
        self.wait(after)
        spot = target if isinstance(target, tuple) else self.spot(target)
        self.page.touchscreen.tap(*spot)
        return spot

    def wait(self, ms):
        self.page.clock.run_for(ms)

    def sees(self, seq):
        expect(self.page.locator("#board")).to_have_attribute("data-seq", str(seq))

    def watch(self, seat, kind, **fields):
        self.match.move(seat, kind, **fields)
        self.sees(self.match.state()["seq"])

    @property
    def sent(self):
        return self.page.evaluate("() => sent")


@pytest.fixture
def phone(live_site, players, open_page):
    return Phone(open_page(players[0], **SMALL), live_site, players)


def test_a_second_tap_or_a_held_key_does_not_play_the_card_that_slid_into_place(phone):
    page, hands = phone.page, ["R1 R2 RS RD G2 G3 B4", OTHERS]
    for hints, hand in ((True, hands[0]), (False, "R1 R2 RS G1 G2 G3 B4")):
        phone.deal([hand, OTHERS], hints=hints)
        spot = phone.tap(card(page, "RS"))
        phone.sees(2)
        for _ in range(4):
            phone.tap(spot, after=SLIP_MS)
        assert phone.sent == ["play RS 1"]
        phone.tap(spot, after=THOUGHT_MS)
        assert len(phone.sent) == 2

    phone.deal(["RS RR RD G2 G3 B4", OTHERS])
    page.keyboard.press("ArrowDown")
    page.keyboard.down("Enter")
    phone.sees(2)
    phone.wait(THOUGHT_MS)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert phone.sent == ["play RS 1"]
    page.keyboard.press("Enter")
    phone.sees(3)
    phone.wait(SLIP_MS)
    page.keyboard.press("Enter")
    assert phone.sent == ["play RS 1", "play RR 1"]


def test_a_button_that_takes_the_place_of_another_does_not_take_its_tap(phone):
    page = phone.page
    phone.deal(["B1 B2 B3", "R1 WD G1 G2"], preset="classic", position={"pile": ["Y1", "Y2", "Y3", "Y4", "Y6", "Y8"]})
    spot = phone.tap("[data-action=draw]")
    expect(page.locator(".prompt")).to_have_text("It doesn't fit, so pass")
    phone.tap(spot, after=400)
    assert phone.sent == ["draw"]
    phone.tap(spot, after=THOUGHT_MS)
    phone.sees(3)

    phone.wait(THOUGHT_MS)
    phone.watch(1, "play", card="WD", colour="G")
    for target in ("[data-action=challenge]", "[data-action=draw]", ".pile"):
        phone.tap(target, after=50)
    for key in "xd":
        page.keyboard.press(key)
    assert phone.sent == ["draw", "pass"]
    expect(page.locator("#announcer")).to_contain_text("The table had just changed, so nothing was played.")
    phone.tap("[data-action=challenge]", after=THOUGHT_MS)
    assert phone.sent[2:] == ["challenge"]


def test_a_new_top_card_or_a_new_hand_drops_a_tap_but_a_jump_in_is_never_held_up(phone):
    page = phone.page
    phone.deal(["R1 G2 G7 B4 B9", "R7 R9 Y7 Y8 Y9"], "G9", hints=False, seven_zero=True, position={"turn": 1})
    phone.watch(1, "play", card="R9")
    phone.tap(card(page, "G2"), after=SLIP_MS)
    assert phone.sent == []
    phone.tap(card(page, "R1"))
    phone.sees(3)
    phone.wait(THOUGHT_MS)
    phone.watch(1, "play", card="R7", target=0)
    phone.tap(card(page, "Y7"), after=SLIP_MS)
    assert phone.sent == ["play R1 1"]

    phone.deal(["R1 G2 G7", "R1 B1 B2", OTHERS], position={"turn": 1})
    phone.watch(1, "play", card="R1")
    phone.tap(card(page, "R1"))
    assert phone.sent == ["jump_in R1 1"]


def test_the_picker_is_quick_and_neither_it_nor_the_drawer_passes_on_a_second_tap(phone):
    page = phone.page
    phone.deal(["RS RS WW G2", OTHERS], must_play=False)
    phone.tap(phone.tap(card(page, "RS")), after=SLIP_MS)
    phone.tap(".picker [data-key='2']")
    expect_hand(page, "G2 WW")

    pile = phone.spot(".pile")
    page.get_by_role("button", name="Chat").click()
    phone.tap(pile, after=THOUGHT_MS)
    page.keyboard.press("Escape")
    page.screenshot()  # The page has been drawn without the drawer.
    phone.tap(pile, after=SLIP_MS)

    phone.wait(THOUGHT_MS)
    card(page, "WW").press("Enter")
    phone.wait(SLIP_MS)
    page.keyboard.press("Enter")
    assert phone.sent == ["play RS 2"]
    phone.tap(phone.tap(".call:not(.small)"), after=SLIP_MS)
    page.keyboard.press("r")
    assert phone.sent[1:] == ["play WW 1 R true"]
    expect_top(page, "WW")


def test_a_tap_meant_for_the_round_sheet_does_not_reach_the_next_deal(phone):
    page = phone.page
    phone.deal(["R1", "B9 B8"], hints=False)
    phone.tap(card(page, "R1"))
    phone.sees(2)
    phone.tap("#ready")
    assert phone.sent == ["play R1 1"]
    phone.tap("#ready", after=THOUGHT_MS)
    phone.sees(3)
    phone.watch(1, "ready")
    phone.wait(SLIP_MS)
    cards = [phone.spot(each) for each in page.locator(".hand-card").all()]
    for spot in cards:
        phone.tap(spot)

    phone.tap("#open-sheet", after=THOUGHT_MS)
    page.screenshot()
    phone.tap("#back-to-play", after=THOUGHT_MS)
    expect(page.locator("#round-sheet")).to_be_hidden()
    page.screenshot()
    phone.wait(SLIP_MS)
    for spot in cards:
        phone.tap(spot)
    assert phone.sent == ["play R1 1", "ready"]
    expect(page.locator(".picker")).to_be_hidden()


def test_an_armed_call_looks_unlike_a_made_one_and_clears_with_the_hand_or_the_turn(phone):
    call = phone.page.locator(".call:not(.small)")
    look = "call => [getComputedStyle(call).backgroundColor, getComputedStyle(call, '::after').content]"
    phone.deal(["R1 G2", "R7 B1"], seven_zero=True, position={"turn": 1})
    plain = call.evaluate(look)
    phone.tap(call)
    expect(call).to_have_attribute("aria-pressed", "true")
    armed = call.evaluate(look)
    phone.watch(1, "play", card="R7", target=0)
    expect(call).to_have_attribute("aria-pressed", "false")
    phone.tap(call)
    expect(call).to_have_accessible_name("UNO is called")
    assert not set(call.evaluate(look)) & set(armed)
    assert armed != plain

    phone.deal(["B1 B2", OTHERS], turn_seconds=2)
    assert call.evaluate("call => (call.click(), call.getAttribute('aria-pressed'))") == "true"
    expect(call).to_have_attribute("aria-pressed", "false")


def test_the_first_guess_says_its_cost_and_no_catch_is_offered_that_cannot_win(phone):
    page, guess = phone.page, phone.page.locator("[data-action=catch-1]")
    phone.deal([OTHERS, "R1 B1 B2 G2 G3", "G7 G9"], position={"turn": 1}, mistake_penalty=3)
    phone.watch(1, "play", card="R1")
    page.evaluate("() => dispatchEvent(new Event('online'))")  # It asks the time, and so the grace ends.
    wait_for(lambda: phone.wait(100) or guess.count(), "the catch")
    phone.tap(guess, after=SLIP_MS)
    expect(page.locator("#announcer")).not_to_contain_text("A guess")
    phone.tap(phone.tap(guess, after=THOUGHT_MS), after=SLIP_MS)
    expect(page.locator("#toast")).to_contain_text("A guess: you draw 3 cards unless")
    assert phone.sent == []

    query = "UPDATE matches_seat SET user_id = NULL, bot = 'basic' WHERE match_id = %s AND number = 2"
    expect(page.locator(".catch")).to_have_count(2)
    phone.site.sql(query, [phone.match.id])
    phone.visit()
    expect(page.locator(".catch")).to_have_count(1)
    phone.tap(guess)
    assert phone.sent == ["catch 1"]

    phone.deal([OTHERS, "B1", "B2", "B3"], team_size=2)
    assert page.locator(".catch").evaluate_all("all => all.map((each) => each.dataset.action).sort()") == [
        "catch-1",
        "catch-3",
    ]


def test_a_big_hand_and_the_pickers_suit_a_finger_and_names_are_whole(phone):
    page = phone.page
    hand = [*(code for code in DECK if code[0] == "B"), "R7", "WD", "WD"]
    phone.deal([" ".join(hand), *(f"G{number}" for number in range(1, 10))], seven_zero=True)
    for code in ("WD", "R7"):
        card(page, code).press("Enter")
        assert page.evaluate(TOO_SMALL) == []
    names = page.locator(".picker-seat bdi")
    expect(names).to_have_text([player.username for player in phone.match.players[1:]])
    assert names.evaluate_all("names => names.every((name) => name.scrollWidth <= name.clientWidth)")
    expect(page.locator("img.picker-face")).to_have_count(9)
    expect(page.locator(".picker-seat small")).to_have_text(["1 card"] * 9)
    page.clock.resume()
    assert_accessible(page)
