"""A round in each of the other two engines, by real clicks."""

import json
import time
from contextlib import ExitStack

import pytest

from tests.fixtures.other_browsers import Firefox, WebKit
from tests.fixtures.site import wait_for
from tests.fixtures.table import deal

WATCH = """(() => {
  window.problems = [];
  addEventListener("error", (event) => problems.push(event.message));
  addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));
})()"""
# A point where the element is on top. Cards overlap, so its centre may not be one.
AIM = """((element) => {
  if (!element || element.disabled) return null;
  const { x, y, width, height } = element.getBoundingClientRect();
  const points = [0.5, 0.25, 0.1].map((part) => [Math.round(x + width * part), Math.round(y + height / 2)]);
  return points.find((point) => element.contains(document.elementFromPoint(...point))) ?? null;
})(document.querySelector(%s))"""
AGAIN_AFTER_SECONDS = 1.5
GREEN, CALL = ".picker [data-key=g]", ".call:not(.small)"


@pytest.fixture(scope="module")
def players(live_site):
    return live_site.accounts("engines-ann", "engines-bob")


@pytest.fixture(params=[WebKit, Firefox])
def browser(request, tmp_path):
    with ExitStack() as stack:
        yield request.param(stack, tmp_path)


def aim(browser, selector):
    return browser.evaluate(AIM % json.dumps(selector))


def click(browser, selector, until):
    """The table ignores a click on what has only just moved there, so this clicks again until it has its effect."""
    clicked_at = time.monotonic() - AGAIN_AFTER_SECONDS + 0.5

    def has_worked():
        nonlocal clicked_at
        if until():
            return True
        if time.monotonic() > clicked_at + AGAIN_AFTER_SECONDS and (point := aim(browser, selector)):
            browser.click(*point)
            clicked_at = time.monotonic()
        return False

    wait_for(has_worked, f"a click on {selector}")


def test_a_round_is_played_to_its_end(live_site, players, browser):
    match = deal(live_site, players, ["R1 WW G4", "R2 B9 B8 G7"], target=1, turn_seconds=240)
    browser.goto(f"{live_site.url}/accounts/login/")
    browser.evaluate(f"document.cookie = 'sessionid={match.players[0].session}; path=/'")
    browser.goto(f"{live_site.url}/m/{match.id}/")
    browser.evaluate(WATCH)

    def catch_up():
        shown = f"#board[data-seq='{match.state()['seq']}']"
        wait_for(lambda: browser.evaluate(f"!!document.querySelector({json.dumps(shown)})"), shown)

    def move_by(selector):
        catch_up()
        made = len(match.commands())
        click(browser, selector, until=lambda: len(match.commands()) > made)

    move_by(".hand [data-holds=R1]")
    match.move(1, "play", card="R2")
    catch_up()
    click(browser, ".hand [data-holds=WW]", until=lambda: aim(browser, GREEN))
    move_by(GREEN)
    move_by(CALL)
    match.move(1, "play", card="G7")
    assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")
    move_by(".hand [data-holds=G4]")

    assert match.state()["status"] == "finished"
    wait_for(lambda: aim(browser, "#placings li"), "the last sheet")
    assert browser.evaluate("problems") == []
    assert not aim(browser, "#too-old")
