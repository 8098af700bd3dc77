"""The home screen, the wake lock, and the notice for browsers below the floor."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.table import deal

# A headless browser has no screen to keep awake.
WAKE_LOCK = """
window.locks = new Set();
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  const lock = new EventTarget();
  lock.release = async () => locks.delete(lock) && lock.dispatchEvent(new Event("release"));
  locks.add(lock);
  return lock;
} } });
window.show = (shown) => {
  Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
  if (!shown) for (const lock of locks) lock.release();
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


@pytest.fixture(scope="module")
def players(live_site):
    return live_site.accounts("phones-ann", "phones-bob")


def rewrite_styles(page, name, old, new):
    def rewrite(route):
        response = route.fetch(url=route.request.url.replace("uno.test", "127.0.0.1"))
        assert old in response.text()
        route.fulfill(response=response, body=response.text().replace(old, new))

    page.route(f"**/site/{name}", rewrite)


def test_the_screen_stays_awake_while_a_match_is_in_play_unless_it_is_slow(live_site, players, open_page):
    match = deal(live_site, players, ["R1", "G2 G3"], target=1, turn_seconds=60)
    page = open_page(match.players[0], phone=True)
    page.add_init_script(WAKE_LOCK)
    match.visit(page)
    assert page.evaluate("locks.size") == 1
    assert page.evaluate("show(false), locks.size") == 0
    assert page.evaluate("show(true), show(true), locks.size") == 1
    match.move(0, "play", card="R1")
    page.wait_for_function("() => locks.size === 0")
    assert page.evaluate("show(false), show(true), locks.size") == 0

    deal(live_site, players, ["R1", "G2 G3"], turn_seconds=24 * 3600).visit(page)
    assert page.evaluate("locks.size") == 0


def test_a_browser_below_the_floor_is_told_so_in_its_language_with_no_script(open_page):
    page = open_page(phone=True, language="zh-CN", java_script_enabled=False)
    page.goto("/")
    expect(page.locator("#too-old")).to_be_hidden()
    rewrite_styles(page, "base.css", "plus-lighter", "not-yet-invented")
    page.goto("/ladder/")
    expect(page.get_by_text("这个浏览器版本太旧")).to_be_in_viewport()
    page.get_by_role("link", name="仍要试试").tap()
    expect(page.locator("#too-old")).to_be_hidden()


def test_from_the_home_screen_a_page_has_a_way_back(open_page):
    page = open_page(phone=True)
    page.goto("/ladder/")
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    back = page.get_by_role("link", name="Back", exact=True)
    expect(back).to_be_hidden()
    rewrite_styles(page, "shell.css", "display-mode: standalone", "display-mode: browser")
    page.get_by_role("link", name="Tournaments").tap()
    page.wait_for_url("**/tournaments/")
    back.tap()
    page.wait_for_url("**/ladder/")
