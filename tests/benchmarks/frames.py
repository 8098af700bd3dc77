"""Frame times at the table, through all its moments: python -m tests.benchmarks.frames

A phone-sized Chromium, with its CPU throttled, sits at seat 0 with sound on while one round is played over the API.
A frame's time is the gap between two calls of `requestAnimationFrame`, so 16.7 ms is the least. Each frame counts for
the move that came before it, and is late if it took over 50 ms.
"""

import argparse
from collections import defaultdict
from statistics import quantiles

from playwright.sync_api import sync_playwright

from tests.fixtures.browser import PHONE, launch_chromium
from tests.fixtures.moments import deal_for_moments, play_the_moments
from tests.fixtures.site import Site

LIMIT_MS = 50
WATCH_MS = {None: 500, "win": 3000}
RECORD = """() => {
  window.gaps = [];
  let last;
  requestAnimationFrame(function note(now) {
    if (last) gaps.push(now - last);
    last = now;
    requestAnimationFrame(note);
  });
}"""


def play_a_round(browser, site, accounts, seats, slowdown):
    """Each moment's frame times, in milliseconds."""
    match, times = deal_for_moments(site, accounts, seats, turn_seconds=60, target=5000), defaultdict(list)
    with browser.new_context(base_url=site.browser_url, **PHONE) as context:
        context.add_cookies([{"name": "sessionid", "value": match.players[0].session, "url": site.browser_url}])
        page = match.visit(context.new_page())
        page.keyboard.press("Shift")
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.wait_for_timeout(1000)
        page.evaluate(RECORD)
        for moment in play_the_moments(match):
            page.wait_for_timeout(WATCH_MS.get(moment, 1600))
            times[moment or "plain move"] += page.evaluate("() => gaps.splice(0)")
    return times


def summary(times):
    # Gaps are whole frames of 16.7 ms, give or take the clock's rounding.
    late = sum(round(time) > LIMIT_MS for time in times)
    percentile = quantiles(times, n=100, method="inclusive")[98]
    return f"{len(times):5} frames, 99th percentile {percentile:3.0f} ms, worst {max(times):3.0f} ms, {late} late"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", default=[4, 10])
    parser.add_argument("--slowdown", type=float, default=4)
    arguments = parser.parse_args()
    with Site() as site, sync_playwright() as playwright:
        browser, accounts = launch_chromium(playwright), site.accounts(*(f"player-{number}" for number in range(10)))
        for seats in arguments.seats:
            times = play_a_round(browser, site, accounts, seats, arguments.slowdown)
            times["all"] = [time for each in times.values() for time in each]
            for moment, each in times.items():
                print(f"{seats:2} seats, {moment:10} {summary(each)}", flush=True)


if __name__ == "__main__":
    main()
