"""Seeking early and late in a match of 2,000 moves: python -m tests.benchmarks.seeking

Four basic bots play the party rules. Each way of seeking goes to the same number of random positions in the match's
first quarter and in its last, turn about, so that both meet the same machine.
"""

import argparse
import time
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from engine.verify import verify_export
from tests.fixtures.browser import PHONE, launch_chromium
from tests.fixtures.site import Site

MOVES = 2000
KEEP = f"""
from random import Random
from engine import Command, Row, Rules, Shuffler, decide, replay
from engine.bots.table import play_match
from tests.replays.logs import secret_of
from tests.replays.stored import keep
rows = play_match(["basic"] * 4, Rules(target=5000), Random(1), secret=secret_of(1))[0][: {MOVES} - 1]
*_, (state, _) = replay(rows)
ended = decide(state, Command("end"), state.now, Shuffler(secret_of(1)))
rows.append(Row({MOVES}, state.now, "organiser", dict(type="end"), ended.events))
print(keep(rows, ["basic"] * 4).id)
"""
# Reading a height makes the browser lay the page out, so that is in the time too.
SCRUB = """(seq) => {
  const scrub = document.getElementById("scrub");
  const began = performance.now();
  scrub.value = seq;
  scrub.dispatchEvent(new Event("input"));
  document.body.offsetHeight;
  const took = performance.now() - began;
  if (document.getElementById("board").getAttribute("aria-busy") !== "false") throw new Error("not drawn");
  return took;
}"""


def timed(call, *arguments, **options):
    began = time.perf_counter()
    call(*arguments, **options)
    return 1000 * (time.perf_counter() - began)


def compare(name, seek, head, seeks):
    chance, quarter = Random(1), head // 4
    pairs = [(seek(chance.randint(1, quarter)), seek(chance.randint(head - quarter, head))) for _ in range(seeks)]
    early, late = (median(times) for times in zip(*pairs, strict=True))
    print(f"| {name} | {early:.1f} ms | {late:.1f} ms | {late / early:.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeks", type=int, default=100)
    seeks = parser.parse_args().seeks
    with Site() as site, sync_playwright() as playwright:
        match, api = site.shell(KEEP), site.api()

        def get(route="", **query):
            return api.get(f"matches/{match}/{route}", params=query).raise_for_status()

        head = get().json()["head"]
        print(f"{head} sequence numbers\n| seeking | early | late | late / early |\n|---|---|---|---|")
        compare("`GET matches/ID/?at=`", lambda seq: timed(get, at=seq, seat=0), head, seeks)
        # Kept clear of the end, where a page is short.
        compare("a page of `frames/`", lambda seq: timed(get, "frames/", after=seq, seat=0), head - 250, seeks)
        browser = launch_chromium(playwright)
        page = browser.new_context(**PHONE).new_page()
        page.goto(f"{site.browser_url}/m/{match}/replay/?seat=0", timeout=120_000)
        page.wait_for_load_state("networkidle", timeout=120_000)
        compare("in the viewer", lambda seq: page.evaluate(SCRUB, seq), head, seeks)
        browser.close()
        data = get("export/").content
        began = time.process_time()
        verify_export(data)
        print(f"The export is {len(data) / 1024:.0f} KiB, and verifies in {time.process_time() - began:.2f} s of CPU.")


if __name__ == "__main__":
    main()
