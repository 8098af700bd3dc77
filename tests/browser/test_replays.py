import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from engine import replay
from engine.verify import verify_export
from tests.fixtures.browser import assert_accessible
from tests.replays.logs import play

RULES = {"target": 300, "hand_size": 5, "challenge": True}
REASON_GAP_AND_BUTTONS = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  return [box("#scrub").top - box("#caption .replay-note").bottom, box("#play").top - box("#board").top];
}"""
# The simulator may have to be compiled first.
ANALYSIS_MS = 240_000
KEEP = """
from matches.accounts.models import User
from tests.replays.logs import play
from tests.replays.stored import keep
players = [User.objects.get(username="rewind"), User.objects.get(username="回放者"), "basic", "strong"]
print(keep(play(1, 4, {rules}, entropy=["c0ffee", "", "", ""]), players, public=False).id)
"""


@pytest.fixture(scope="module")
def kept(live_site):
    player, _ = live_site.accounts("rewind", "回放者")
    match = live_site.shell(KEEP.format(rules=RULES))
    steps = list(replay(play(1, 4, RULES, entropy=["c0ffee", "", "", ""])))
    deals = [state.seq for state, events in steps if any(event["type"] == "round_dealt" for event in events)]
    return SimpleNamespace(player=player, id=match, url=f"/m/{match}/replay/", steps=steps, deals=deals)


def stands_at(page, seq):
    expect(page.locator("#scrub")).to_have_value(str(seq))
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")


def faces(page, where):
    return sorted(page.locator(f"#board {where} [data-card]").evaluate_all("cards => cards.map(c => c.dataset.card)"))


def make_a_move(page):
    page.locator("button.fits[data-holds], .actions button").first.press("Enter")
    page.locator("#retry:visible, #next:visible, .picker:visible").first.wait_for()
    while page.locator(".picker").is_visible():
        page.wait_for_timeout(600)  # A button that has just appeared takes no key.
        page.keyboard.press("Enter")
        page.wait_for_timeout(100)


def test_the_keyboard_steps_jumps_and_plays(open_page, kept):
    page = open_page(kept.player)
    page.goto(kept.url)
    head = len(kept.steps)
    keys = [("ArrowLeft", 1), ("ArrowRight", 2), ("]", kept.deals[1]), ("[", 1), ("End", head), ("ArrowLeft", head - 1)]
    stands_at(page, 1)
    for key, seq in keys:
        page.keyboard.press(key)
        stands_at(page, seq)
    for key in ("Home", "+", "+", "+", " "):
        page.keyboard.press(key)
    expect(page.locator("#speed")).to_have_value("8")
    page.wait_for_function("() => document.getElementById('scrub').valueAsNumber > 5")
    page.keyboard.press(" ")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_a_position_has_its_own_address_and_shows_what_each_seat_knew(open_page, kept):
    page, seq = open_page(kept.player), kept.deals[-1] + 3
    hands = kept.steps[seq - 1].state.hands
    page.goto(kept.url)
    stands_at(page, 1)
    page.locator("#scrub").fill(str(seq))
    page.select_option("#eyes", "1")
    expect(page).to_have_url(re.compile(rf"\?at={seq}&seat=1$"))
    page.reload()
    stands_at(page, seq)
    assert faces(page, ".board-tray") == list(hands[1])
    page.select_option("#eyes", "spectator")
    stands_at(page, seq)
    assert faces(page, ".board-tray") == ["back"] * len(hands[0])
    page.select_option("#eyes", "all")
    stands_at(page, seq)
    shown = [faces(page, ".board-tray"), *(faces(page, f"[data-seat='{seat}']") for seat in (1, 2, 3))]
    assert shown == list(map(list, hands))


def test_highlights_mark_every_jump_in_and_lead_to_it(open_page, kept):
    jumps = [state.seq for state, events in kept.steps if any(e["type"] == "played" and e["jump"] for e in events)]
    page = open_page(kept.player, phone=True)
    page.goto(kept.url + "?list=moments")
    expect(page.locator(".mark-jump")).to_have_count(len(jumps))
    page.locator(".mark-jump").last.click()
    stands_at(page, jumps[-1])
    expect(page.locator("#caption")).to_contain_text("jumps in with")


def test_the_review_arrives_leads_to_a_choice_to_try_again_and_play_goes_on_from_there(open_page, kept):
    page = open_page(kept.player)
    page.goto(kept.url + "?list=review")
    page.locator("#list button").first.click(timeout=ANALYSIS_MS)
    expect(page.locator("#caption")).to_contain_text(re.compile(r" Better: .*\d+% (fell )?to \d+%"))
    expect(page.locator("#scrub")).to_have_attribute("aria-valuetext", re.compile(r"rewind \d+%"))
    expect(page.locator(".costly")).to_have_count(3)
    costliest = page.locator(".costly").first
    costliest.click()
    stands_at(page, int(costliest.get_attribute("value")))
    plot = page.locator("#plot").bounding_box()
    page.mouse.click(plot["x"] + plot["width"] / 4, plot["y"] + 10)
    assert int(page.locator("#scrub").input_value()) == pytest.approx(len(kept.steps) / 4, abs=3)

    page.get_by_role("link", name="Try it again").click()
    make_a_move(page)
    expect(page.locator("#coach")).to_contain_text("%")
    assert_accessible(page)
    if page.locator("#reveal").is_visible():
        page.locator("#reveal").dblclick(position={"x": 8, "y": 8})
    expect(page.locator("#why")).to_contain_text(re.compile(r"In the match: .*\d+% (fell )?to \d+%"))
    page.get_by_role("link", name="Back to the replay").click()
    page.get_by_role("link", name="Play on from here").click()
    page.get_by_role("button", name="Start playing").click()
    expect(page.locator(".board")).to_be_visible()
    assert kept.id not in page.url


def test_a_small_phone_shows_each_reason_whole_with_the_graph_and_the_buttons_stay_put(open_page, kept):
    page = open_page(kept.player, phone=True, viewport={"width": 360, "height": 640})
    page.goto(f"/m/{kept.id}/result/")
    page.get_by_role("link", name="See the costliest moves").click(timeout=ANALYSIS_MS)
    for part in (".costly", "#caption .replay-note", "#scrub"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
    measured = []
    for line in page.locator("#list button").all():
        line.dispatch_event("click")
        # The line's frame may still be on its way.
        expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
        measured.append(page.evaluate(REASON_GAP_AND_BUTTONS))
    assert min(gap for gap, _ in measured) >= 0
    assert len({round(buttons) for _, buttons in measured}) == 1


def test_the_viewer_recovers_when_the_network_does(open_page, kept):
    page = open_page(kept.player)
    page.route("**/frames/*", lambda route: route.abort(), times=1)
    page.goto(kept.url)
    expect(page.locator("#caption")).to_contain_text("Can't reach the server")
    expect(page.locator("#caption")).to_contain_text("The match begins.")


def test_an_export_from_the_match_page_opens_in_a_visitors_viewer(open_page, kept):
    page = open_page(kept.player)
    page.goto("/players/rewind/matches/")
    page.locator(f".history-link[href*='{kept.id}']").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export", exact=True).click()
    assert verify_export(download.value.path().read_bytes()).header["match"] == kept.id
    visitor = open_page()
    visitor.goto("/uploads/")
    visitor.set_input_files("[type=file]", download.value.path())
    visitor.get_by_role("button", name="Check and watch").click()
    expect(visitor.locator("#count")).to_have_text(f"1 / {len(kept.steps)}")
    expect(visitor.locator("#board")).to_contain_text("回放者")


@pytest.mark.parametrize("look", [{}, {"phone": True, "dark": True, "language": "zh-CN"}], ids=["desktop", "phone"])
def test_every_page_is_accessible_and_fits_the_screen(open_page, kept, look):
    page = open_page(kept.player, **look)
    pages = ["/players/rewind/matches/?rules=house", f"/m/{kept.id}/result/", f"/m/{kept.id}/branch/", "/uploads/"]
    for url in [*pages, kept.url + "?at=20&seat=all"]:
        page.goto(url, wait_until="networkidle")
        assert_accessible(page)
        assert page.evaluate("() => document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_link_to_a_move_of_a_private_match_is_copied_once_it_is_shared(open_page, kept):
    page = open_page(kept.player, phone=True)
    page.goto(kept.url + "?at=99999&seat=all")
    stands_at(page, len(kept.steps))
    page.locator("#scrub").fill("20")
    page.get_by_role("button", name="Copy link to this move").click()
    expect(page.locator("#move-link")).to_contain_text("read the chat")
    page.get_by_role("button", name="Make a link").click()
    expect(page.locator("#move-link")).to_contain_text("Anyone with this link")
    stands_at(page, 20)
    page.get_by_role("button", name="Step forward").click()
    page.get_by_role("button", name="Copy link to this move").click()
    expect(page.locator("#move-link [data-copy]")).to_have_text("Copied")
    assert not page.evaluate("() => isSecureContext")
    page.goto("/accounts/password/")
    page.locator("[type=password]").first.press("Control+v")
    link = urlsplit(page.locator("[type=password]").first.input_value())
    visitor = open_page()
    visitor.goto(f"{link.path}?{link.query}")
    stands_at(visitor, 21)
    expect(visitor.locator("#eyes")).to_have_value("all")
