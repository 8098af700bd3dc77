from itertools import combinations

import pytest
from playwright.sync_api import expect

from engine.cards import DECK
from engine.views import _FIELDS
from tests.fixtures.browser import assert_accessible
from tests.fixtures.table import card, deal

SCREENS = [(390, 844), (390, 664), (360, 640), (844, 390), (667, 375), (768, 1024), (1280, 800)]
BOXES = """selector => [...document.querySelectorAll(selector)].map((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return { left, top, right, bottom, on_top: element.contains(hit) };
})"""
SETTLED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def players(live_site):
    return live_site.accounts("a_name_much_too_long_for_any_seat", "欧阳小小明同学", *(f"seat-{n}" for n in range(8)))


@pytest.fixture
def crowded(live_site, players):
    hands = [" ".join(DECK[:90:3]), *(" ".join(DECK[start::21][:5]) for start in (1, 2, 4, 5, 7, 8, 10, 11, 13))]
    position = {"totals": [-4999, 4999, *[0] * 8], "called": [False] * 10}
    return deal(live_site, players, hands, "R0", position=position, target=5000)


def overlap(a, b):
    return min(a["right"], b["right"]) > max(a["left"], b["left"]) and (
        min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
    )


def test_ten_seats_and_thirty_cards_are_all_in_sight_on_every_screen(crowded, open_page):
    page = crowded.open(open_page, 0, phone=True, reduced_motion="reduce")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLED)
        cards, seats = page.evaluate(BOXES, ".hand-card"), page.evaluate(BOXES, ".seat")
        middle = page.evaluate(BOXES, ".discards, .pile, .board-bar .call")
        assert (len(cards), len(seats), len(middle)) == (30, 10, 3)
        for box in (boxes := cards + seats + middle):
            assert box["on_top"], (width, height, box)
            assert 0 <= box["left"] < box["right"] <= width, (width, height, box)
            assert 0 <= box["top"] < box["bottom"] <= height, (width, height, box)
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)], (width, height)
        assert min(box["right"] - box["left"] for box in cards) >= 28, (width, height)


@pytest.mark.parametrize("look", [{"phone": True}, {"dark": True, "language": "zh-CN"}], ids=["phone", "dark-chinese"])
def test_the_table_and_the_end_of_a_round_are_accessible(live_site, players, open_page, look):
    position = {"called": [False, True, False, False]}
    match = deal(live_site, players, ["R1", "G2", "B3", "Y7 Y7 WD"], position=position)
    page = match.open(open_page, 0, reduced_motion="reduce", **look)
    assert_accessible(page)
    card(page, "R1").click()
    expect(page.locator("#round-hands .card")).to_have_count(5)
    assert_accessible(page)


def test_every_event_that_a_player_should_hear_of_has_words(crowded, open_page):
    event = {"seat": 0, "target": 1, "dealer": 0, "winner": 0, "round": 1, "card": "WD", "colour": "G", "count": 1}
    event |= {"skipped": [1], "debt": 4, "points": [5, 0], "places": [1, 2], "was_away": True, "by": "absence"}
    reasons = {"penalised": "caught", "left": "resigned", "clock_set": "outage", "match_ended": "target"}
    events = [{**event, "type": kind, "reason": reasons.get(kind)} for kind in _FIELDS]
    script = """async (events) => {
      const { describe } = await import("/static/table/words.js");
      return Object.fromEntries(events.map((event) => [event.type, describe(event, ["甲", "乙"])]));
    }"""
    words = crowded.open(open_page, None, language="zh-CN").evaluate(script, events)
    silent = {kind for kind, text in words.items() if text is None}
    assert silent == {"turn_began", "choice_offered", "catch_closed", "readied"}
    assert not [text for text in words.values() if text and any(map(str.islower, text))]
