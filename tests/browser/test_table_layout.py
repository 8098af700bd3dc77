from itertools import combinations

import pytest
from playwright.sync_api import expect

from engine.cards import DECK
from tests.fixtures.browser import assert_accessible
from tests.fixtures.table import card, deal

SCREENS = [(390, 844), (390, 664), (360, 640), (844, 390), (667, 375), (768, 1024), (1280, 800)]
BOXES = """selector => [...document.querySelectorAll(selector)].map((element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return { left, top, right, bottom, on_top: element.contains(hit) };
})"""
# A card that has just arrived or moved takes no tap for a moment.
SETTLED = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  do await frame();
  while (document.querySelector(".unsettled"));
}"""


@pytest.fixture(scope="module")
def players(live_site):
    return live_site.accounts("a_name_much_too_long_for_any_seat", "欧阳小小明同学", *(f"seat-{n}" for n in range(8)))


@pytest.fixture
def crowded(live_site, players):
    hands = [" ".join(DECK[:84:6]), *(" ".join(DECK[start::21][:5]) for start in (1, 2, 4, 5, 7, 8, 10, 11, 13))]
    position = {"totals": [-4999, 4999, *[0] * 8], "called": [False] * 10}
    return deal(live_site, players, hands, "R0", position=position, target=5000)


def overlap(a, b):
    return min(a["right"], b["right"]) > max(a["left"], b["left"]) and (
        min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
    )


def test_ten_seats_and_fourteen_cards_are_all_in_sight_on_every_screen(crowded, open_page):
    page = crowded.open(open_page, 0, phone=True, reduced_motion="reduce")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLED)
        cards, seats = page.evaluate(BOXES, ".hand-card"), page.evaluate(BOXES, ".seat")
        middle = page.evaluate(BOXES, ".discards, .pile, .board-bar .call")
        assert (len(cards), len(seats), len(middle)) == (14, 10, 3)
        for box in (boxes := cards + seats + middle):
            assert box["on_top"], (width, height, box)
            assert 0 <= box["left"] < box["right"] <= width, (width, height, box)
            assert 0 <= box["top"] < box["bottom"] <= height, (width, height, box)
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)], (width, height)
        assert min(box["right"] - box["left"] for box in cards) >= 44, (width, height)


@pytest.mark.parametrize("look", [{"phone": True}, {"dark": True, "language": "zh-CN"}], ids=["phone", "dark-chinese"])
def test_the_table_and_the_end_of_a_round_are_accessible(live_site, players, open_page, look):
    position = {"called": [False, True, False, False]}
    match = deal(live_site, players, ["R1", "G2", "B3", "Y7 Y7 WD"], position=position)
    page = match.open(open_page, 0, reduced_motion="reduce", **look)
    assert_accessible(page)
    card(page, "R1").click()
    expect(page.locator("#round-hands .card")).to_have_count(5)
    assert_accessible(page)
