"""The bot in docs/bots.md, exactly as it is printed there."""

import re
import subprocess
import sys
from pathlib import Path

from tests.fixtures.playing import SHORT, state_of
from tests.fixtures.site import wait_for

SOURCE = re.search(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/bots.md").read_text("utf-8"), re.S)[1]


def run_bot(site, account, *arguments):
    command = [sys.executable, "-c", SOURCE, site.url, account.token, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=90, check=True).stdout


def assert_played_it_out(api, match, said):
    state = state_of(api, match)
    assert state["status"] == "finished"
    assert f"places {state['view']['places']} with totals {state['view']['totals']}" in said
    rows = api.get(f"matches/{match}/events/").json()["results"]
    assert not {"timed_out", "mistaken", "left"} & {event["type"] for row in rows for event in row["events"]}


def test_the_documented_bot_plays_a_match_against_strong(live_site):
    (author,) = live_site.accounts("example-bot")
    said = run_bot(live_site, author)
    ((match,),) = live_site.sql(
        "SELECT match_id FROM matches_seat JOIN accounts_user u ON u.id = user_id WHERE username = %s",
        [author.username],
    )
    assert_played_it_out(live_site.api(author), match, said)


def test_the_documented_bot_joins_a_table(live_site):
    host, author = live_site.accounts("example-host", "example-joiner")
    api = live_site.api(host)
    match = api.post("matches/", json={"seats": 2, "rules": SHORT}).raise_for_status().json()["id"]
    # Joining a table that one already sits at changes nothing, so the host can run the same bot.
    with subprocess.Popen([sys.executable, "-c", SOURCE, live_site.url, host.token, match]) as hosts_bot:
        try:
            said = run_bot(live_site, author, match)
        finally:
            hosts_bot.kill()
    assert_played_it_out(api, match, said)


def test_the_documented_bot_goes_back_to_its_match_after_a_restart(live_site):
    (author,) = live_site.accounts("example-restarter")
    api, table = live_site.api(author), {"seats": 2, "bots": ["basic"], "rules": SHORT}
    match = api.post("matches/", json=table).raise_for_status().json()["id"]
    api.post("matches/", json={"seats": 2, "public": False}).raise_for_status()
    assert_played_it_out(api, match, run_bot(live_site, author, "--queue"))


def test_the_documented_bot_says_why_it_was_refused(live_site):
    command = [sys.executable, "-c", SOURCE, live_site.url, "no-such-token"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert (done.returncode, done.stderr.startswith('401 {"code":"unauthorized"')) == (1, True)


def test_the_documented_bot_queues_alone_and_is_rated_against_an_anchor(live_site):
    staff, author = *live_site.accounts("example-staff", staff=True), *live_site.accounts("example-queuer")
    live_site.sql("UPDATE accounts_user SET is_bot = true WHERE username = %s", [author.username])
    api = live_site.api(staff)
    ladder = api.post("ladders/", json={"name": "For the example", "rules": SHORT}).raise_for_status().json()["id"]
    command = [sys.executable, "-c", SOURCE, live_site.url, author.token, "--queue", ladder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            skip_the_wait = (
                "UPDATE ladder_ticket SET joined_at = now() - interval '1 min' WHERE ladder = %s RETURNING 1"
            )
            wait_for(lambda: live_site.sql(skip_the_wait, [f"{ladder}-bots"]), "the bot to queue")
            said, _ = bot.communicate(timeout=90)
        finally:
            bot.kill()
    api.patch(f"ladders/{ladder}/", json={"retired": True}).raise_for_status()
    ((match,),) = live_site.sql("SELECT id FROM matches_match WHERE ladder = %s", [f"{ladder}-bots"])
    assert_played_it_out(live_site.api(author), match, said)

    def table():
        return api.get("ladder/", params={"ladder": f"{ladder}-bots", "provisional": True}).json()["results"]

    wait_for(table, "the rating")
    assert [(row["username"], abs(row["rating"] - 1500)) for row in table()] == [(author.username, 9)]
