"""From an invitation link to a guest's first card: python -m tests.benchmarks.first_card

A phone-sized Chromium with an empty cache and no account takes the last of four seats, at a `party` table with a host
and two bots at their usual pace. The guest takes 2 s to read the page, 0.25 s a letter for a nickname of five, and
1 s over each move; the host takes 1 s too. The first card also waits for a turn on which one fits, which is luck.
"""

import argparse
import threading
import time
from statistics import median

from playwright.sync_api import sync_playwright

from tests.fixtures.browser import PHONE, launch_chromium
from tests.fixtures.playing import choose, state_of
from tests.fixtures.site import Site

READING_MS, LETTER_MS, THINKING_MS = 2000, 250, 1000
ACTIONS = "button.fits[data-holds], .actions button"
TAP = """() => {
  (document.querySelector("button.fits[data-holds]") ?? document.querySelector(".actions button"))?.click();
  document.querySelector(".picker:not([hidden]) .picker-choices button")?.click();
}"""
PLAYED = """SELECT 1 FROM matches_entry, jsonb_array_elements(events) AS event
            WHERE match_id = %s AND event->>'type' = 'played' AND event->>'seat' = '1'"""


def play_for_the_host(api, match, stop):
    while not stop.wait(0.1):
        state = state_of(api, match)
        if state["view"] and (command := choose(state["view"])):
            time.sleep(THINKING_MS / 1000)
            api.post(f"matches/{match}/commands/", json={**command, "id": str(time.time()), "seen": state["seq"]})


def play_a_card(page, site, match):
    while not site.sql(PLAYED, [match]):
        if page.locator(ACTIONS).count() and not page.locator(".actions.sending").count():
            page.wait_for_timeout(THINKING_MS)
            page.evaluate(TAP)
        page.wait_for_timeout(30)


def trial(browser, site, host, delay_ms):
    """Seconds from opening the link until the hand shows, and until the first card is committed."""
    api, stop = site.api(host), threading.Event()
    match = api.post("matches/", json={"seats": 4, "rules": {}, "bots": ["basic", "basic"]}).json()["id"]
    [[key]] = site.sql("SELECT invite_key FROM matches_match WHERE id = %s", [match])
    hosting = threading.Thread(target=play_for_the_host, args=(api, match, stop))
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        network = {"offline": False, "latency": delay_ms, "downloadThroughput": -1, "uploadThroughput": -1}
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", network)
        hosting.start()
        try:
            opened = time.monotonic()
            page.goto(f"{site.browser_url}/m/{match}/?invite={key}", wait_until="commit")
            page.click("#id_nickname")
            page.wait_for_timeout(READING_MS)
            page.keyboard.type("Robin\n", delay=LETTER_MS)
            page.wait_for_selector("button[data-holds]")
            dealt = time.monotonic() - opened
            play_a_card(page, site, match)
            return dealt, time.monotonic() - opened
        finally:
            stop.set()
            hosting.join()
            api.post(f"matches/{match}/commands/", json={"type": "resign", "id": "resign", "seen": 0})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=9)
    parser.add_argument("--delays", type=int, nargs="+", default=[0, 400], help="ms added to each HTTP request")
    arguments = parser.parse_args()
    with Site(UNO_BOT_PACE_MS=1200) as site, sync_playwright() as playwright:
        browser, [host] = launch_chromium(playwright), site.accounts("host")
        for delay in arguments.delays:
            dealt, played = zip(*(trial(browser, site, host, delay) for _ in range(arguments.trials)), strict=True)
            print(
                f"{delay} ms delay: hand after {median(dealt):.1f} s (worst {max(dealt):.1f}), "
                f"first card after {median(played):.1f} s (worst {max(played):.1f}), "
                f"{sum(seconds < 20 for seconds in played)} of {len(played)} under 20 s",
                flush=True,
            )


if __name__ == "__main__":
    main()
