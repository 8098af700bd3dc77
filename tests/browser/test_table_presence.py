"""Seats, messages and moments: what the table shows, and that none of it is in the way."""

import time

import pytest
from playwright.sync_api import expect

from engine.cards import DECK
from tests.browser.test_table_layout import BOXES, SETTLED, overlap
from tests.fixtures.browser import assert_accessible
from tests.fixtures.moments import deal_for_moments, play_the_moments
from tests.fixtures.table import card, deal

SMALL = {"phone": True, "viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
NEEDED = ".seat, .catch, .pile, .discards, .centre-colour, .board-bar, .hand-card"
COSTLY = ".catch, .pile, .hand-card, .board-bar button"
SMALL_TEXT = """() => [...document.querySelectorAll(".at-table *")]
  .filter((each) => each.offsetParent && [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12)
  .map((each) => each.outerHTML)"""
CUT_NAMES = """() => [...document.querySelectorAll(".seat-name")]
  .filter((name) => name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 4)
  .map((name) => name.textContent)"""
MESSAGES_STAY = "const later = setTimeout; window.setTimeout = (act, ms) => later(act, ms >= 6000 ? 1e6 : ms)"
# A moment is brief, so each is noted as it appears, with the notes that were synthesised for it.
WITNESS = """
Object.assign(window, { moments: [], notes: [] });
const { setValueAtTime } = AudioParam.prototype;
AudioParam.prototype.setValueAtTime = function (value, at) {
  if (value > 1) notes.push(Math.round(value));
  return setValueAtTime.call(this, value, at);
};
Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => "running" });
new MutationObserver(() => {
  const all = document.querySelectorAll(".moment");
  if (!all[0] || all[0].noted) return;
  const { left, top, width, height } = all[0].getBoundingClientRect();
  all[0].noted = true;
  moments.push({
    kind: all[0].dataset.moment,
    cards: [...all[0].querySelectorAll(".card")].map((card) => card.dataset.card).join(" "),
    together: all.length,
    takes_taps: all[0].contains(document.elementFromPoint(left + width / 2, top + height / 2)),
    animations: document.getAnimations().length,
    tune: notes.splice(0).join(),
  });
}).observe(document, { childList: true, subtree: true });
"""


@pytest.fixture(scope="module")
def players(live_site):
    long = ["Maximiliane_von_Hohenberg-Lichtenau", "诸葛孔明的小号一二三", "Alexandria_Montgomery"]
    return live_site.accounts("Mei", *long, *(f"guest-{number}" for number in range(6)))


def test_at_ten_seats_a_message_covers_nothing_and_all_can_be_read_and_tapped(live_site, players, open_page):
    hands = ["G7 G8 B2 B3 Y5 YS WW", *(" ".join(DECK[start:96:24][: 2 + start % 3]) for start in range(1, 10))]
    match = deal(live_site, players, hands, "R0", hints=False, turn_seconds=120)
    page = open_page(match.players[0], **SMALL)
    page.add_init_script(MESSAGES_STAY)
    card(match.visit(page), "G7").tap()
    toast = page.locator("#toast")
    expect(toast).to_contain_text("You draw 2 cards (Yellow 1, Yellow 2) as the penalty for a mistake.")
    expect(page.locator(".catch")).to_have_count(9)
    for width, height in [(1280, 800), (844, 390), (667, 375), (390, 844), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLED)
        [message] = page.evaluate(BOXES, "#toast")
        assert message["on_top"]
        assert message["top"] >= 0
        assert not [box for box in page.evaluate(BOXES, NEEDED) if overlap(box, message)], width
        for box in page.evaluate(BOXES, COSTLY):
            assert box["on_top"], (width, box)
            assert min(box["right"] - box["left"], box["bottom"] - box["top"]) > 43.9, (width, box)
        assert page.evaluate(SMALL_TEXT) == [], width
        assert page.evaluate(CUT_NAMES) == [], width
    assert toast.evaluate("toast => toast.scrollHeight <= toast.clientHeight + 1")

    toast.tap()
    expect(toast).to_be_hidden()
    assert match.commands() == [{"type": "play", "card": "G7"}]

    page.wait_for_function("() => [...document.querySelectorAll('.seat-face')].every((face) => face.naturalWidth)")
    assert len(set(page.locator(".seat-face").evaluate_all("faces => faces.map((face) => face.src)"))) == 10
    fans = [page.locator(f"[data-seat='{seat}'] .seat-fan i").count() for seat in range(10)]
    assert fans == match.state()["view"]["counts"]


def test_news_of_another_seat_gives_way_to_the_next_move_but_ones_own_stays(live_site, players, open_page):
    match = deal(live_site, players, ["R1 R2 R3", "G7"])
    pages = catcher, caught = [open_page(player, **SMALL) for player in match.players]
    for page in pages:
        page.add_init_script(MESSAGES_STAY)
        match.visit(page)
    match.move(0, "catch", target=1)
    for page in pages:
        expect(page.locator("#toast")).to_be_visible()
    match.move(0, "play", card="R1")
    expect(catcher.locator("#toast")).to_be_hidden()
    expect(catcher.locator("#last-move")).to_be_visible()
    expect(caught.locator("#toast")).to_be_visible()


def test_each_moment_shows_alone_with_its_own_sound_and_is_not_played_again(live_site, players, open_page):
    match = deal_for_moments(live_site, players, 4, target=1)
    pages = page, watcher = open_page(match.players[0], phone=True), open_page(None, **SMALL)
    for each in pages:
        each.add_init_script(WITNESS)
        each.clock.set_fixed_time(time.time())  # On a busy machine, a late frame would pass for catching up.
        match.visit(each).keyboard.press("Shift")
    expected = []
    for kind in play_the_moments(match):
        expected += [kind] if kind else []
        for each in pages:
            expect(each.locator("#board")).to_have_attribute("data-seq", str(match.state()["seq"]))
            each.evaluate("() => { notes.length = 0 }")
        if kind == "catch":
            name = match.players[1].username
            expect(page.locator("#announcer")).to_contain_text(f"You catch {name}!")
            expect(page.locator("#plays li:nth-child(-n+3)")).to_have_text([f"{name}+2", name, "You"])
            assert page.locator("[data-seat='1'] .seat-fan i").count() == 3

    own, watched = (each.evaluate("() => moments") for each in pages)
    for seen, reveal in ((own, ["R8 G4 G5 B5 BS"]), (watched, [])):
        assert [moment["kind"] for moment in seen] == expected
        assert [moment["cards"] for moment in seen if moment["cards"]] == reveal
        assert {(moment["together"], moment["takes_taps"]) for moment in seen} == {(1, False)}
    assert all(moment["animations"] for moment in own)
    assert not any(moment["animations"] for moment in watched)
    tunes = {moment["kind"]: moment["tune"] for moment in watched}
    assert len(set(tunes.values()) - {""}) == len(tunes) == 8
    expect(watcher.locator(".moment")).to_have_count(0)

    match.visit(page)
    assert page.evaluate("() => moments") == []
    expect(page.locator("#plays li").first.locator(".card")).to_have_attribute("data-card", "R6")


def test_partners_are_marked_and_scored_together_and_an_eliminated_team_watches(live_site, players, open_page):
    hands = ["WW WD", "R1", "G2 G3", "B3 B4", "Y7", "B5 B6"]
    rules = {"team_size": 2, "scoring": "elimination", "target": 100, "rounds": 3}
    match = deal(live_site, players, hands, position={"turn": 1}, **rules)
    page, names = match.open(open_page, 0, **SMALL), [player.username for player in match.players]
    expect(page.locator("#round")).to_have_text("Round 1 of 3")
    assert [page.locator(f"[data-seat='{seat}'] .team").inner_text() for seat in range(6)] == list("ABCABC")
    expect(page.locator(".seat-partner")).to_have_count(1)
    expect(page.locator("[data-seat='3']")).to_contain_text("Team A, Partner, 2 cards")
    assert_accessible(page)

    match.move(1, "play", card="R1")
    for seat in (1, 2, 4, 5):
        match.move(seat, "ready")
    expect(page.locator("#round")).to_have_text("Round 2 of 3")
    expect(page.locator(".seat.gone .seat-note")).to_have_text(["Out", "Out"])
    expect(page.locator(".prompt")).to_have_text("You are eliminated, and can stay to watch.")
    expect(page.locator(".board-bar .call")).to_be_hidden()
    expect(page.locator("#scores tbody tr")).to_have_text(
        [
            f"Team B{names[1]}, {names[4]}0–",
            f"Team C{names[2]}, {names[5]}−16−16",
            f"Team A{names[0]}, {names[3]}Out−107−107",
        ]
    )
