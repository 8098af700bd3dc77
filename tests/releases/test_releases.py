"""A site that a release made opens whole under today's code. Only commands and routes are used."""

import json
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest

from tests.fixtures.reply_shapes import unlisted_fields
from tests.fixtures.site import ROOT, Site, wait_for
from tests.releases.clients import Person, play, play_round
from uno_site.launcher.postgres import Cluster

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
# Log-ins, uploads and open tables expire, so they are made as young as they were at the backup.
MAKE_YOUNG = (
    "UPDATE django_session SET expire_date = expire_date + %s",
    "UPDATE replays_upload SET created_at = created_at + %s",
    "UPDATE matches_match SET due_at = due_at + extract(epoch FROM %s) * 1000 WHERE status = 'open'",
)


class Restored:
    def __init__(self, folder, site):
        self.folder, self.site = folder, site
        self.made = json.loads((folder / "site.json").read_bytes())
        self.matches = self.made["matches"]
        self.replies = [settled(json.loads(line)) for line in (folder / "replies.jsonl").read_bytes().splitlines()]
        self.people = {name: Person(site.url, **keys) for name, keys in self.made["sign_ins"].items()}

    def ask_again(self):
        return [settled(old | self.people[old["who"]].reply(old["path"])) for old in self.replies]


def settled(reply):
    """An account's download lists its ratings in no set order, and shows a date that `MAKE_YOUNG` moves."""
    if reply["path"] == "/accounts/download/" and reply["status"] == 200:
        for name in ("ratings", "changes"):
            reply["body"]["ladder"][name].sort(
                key=lambda row: (row["ladder"], row["season_name"] or "", row["matches"])
            )
        for upload in reply["body"]["replays"]["uploads"]:
            del upload["created_at"]
    return reply


@contextmanager
def web_alone(site):
    """With no worker, no clock runs and no bot moves, so the site stays as the backup has it."""
    web = site.spawn("web", "--port", site.port)
    try:
        wait_for(lambda: web.poll() is not None or answers(site), "the web process")
        assert web.poll() is None, site.log
        yield
    finally:
        web.terminate()
        web.wait(60)


def answers(site):
    try:
        return httpx.get(site.url, trust_env=False, verify=False, timeout=30)
    except httpx.TransportError:
        return None


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def restored(request):
    """The site, running. What it said before play went on is in `before`, `verified`, `rebuilt` and `after`."""
    backup = request.param / "backup.zip"
    with zipfile.ZipFile(backup) as archive:
        age = datetime.now(UTC) - datetime.fromisoformat(json.loads(archive.read("backup.json"))["made_at"])
    site = Site()
    try:
        club = Restored(request.param, site)
        with Cluster(site.data).shared():
            site.manage("restore", backup)
            for statement in MAKE_YOUNG:
                site.sql(statement, [age])
            with web_alone(site):
                club.before = club.ask_again()
                club.verified = site.manage("verify_logs", check=False)
                club.rebuilt = site.manage("rebuild", "--verbosity", 0, check=False)
                club.after = club.ask_again()
        site.start()
        yield club
    finally:
        print(site.log)
        site.close()


def differences(old, new, where=""):
    """Where `new` departs from `old`. It may have more fields, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new[key], f"{where}.{key}") if key in new else [f"{where}.{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    # A rating's last digits depend on the machine.
    elif type(old) is not type(new) or new != (pytest.approx(old, rel=1e-9) if isinstance(old, float) else old):
        yield f"{where} was {old!r:.200}, and is {new!r:.200}"


def changes(old_replies, new_replies):
    pairs = zip(old_replies, new_replies, strict=True)
    return [found for old, new in pairs for found in differences(old, new, f"{old['path']} for {old['who']}: ")]


def test_the_first_release_is_among_those_kept():
    assert "1.0.0" in [folder.name for folder in FOLDERS]


@pytest.mark.parametrize(
    ("new", "same"),
    [
        ({"a": [{"b": 1, "added": 2}], "added": 3}, True),
        ({"a": [{"b": 2}]}, False),
        ({"a": [{"b": True}]}, False),
        ({"a": [{}]}, False),
        ({"a": [{"b": 1}, {"b": 1}]}, False),
        ({"a": None}, False),
    ],
)
def test_only_added_fields_are_overlooked(new, same):
    assert (list(differences({"a": [{"b": 1}]}, new)) == []) == same


def test_old_tokens_and_cookies_get_the_same_replies(restored):
    assert changes(restored.replies, restored.before) == []


def test_the_schema_lists_every_field_of_those_replies(restored):
    document = restored.people["visitor"].api("GET", "schema/")
    for reply in restored.before:
        if reply["path"].startswith("/api/") and not reply["path"].endswith("/export/"):
            assert unlisted_fields(document, "GET", reply["path"], reply["status"], reply["body"]) == set()


def test_every_log_is_judged_and_sound(restored):
    assert (restored.verified.returncode, restored.verified.stdout) == (0, restored.made["verify_logs"])


def test_a_rebuild_changes_nothing(restored):
    assert (restored.rebuilt.returncode, restored.rebuilt.stderr) == (0, "")
    assert changes(restored.before, restored.after) == []


def test_old_passwords_sign_in(restored):
    password = restored.made["password"]
    token = restored.people["visitor"].api("POST", "tokens/", {"username": "小明", "password": password})["token"]
    assert Person(restored.site.url, token).api("GET", "accounts/me/")["username"] == "小明"
    browser = Person(restored.site.url)
    browser.submit("/accounts/login/", username="admin", password=password)
    assert browser.api("GET", "accounts/me/")["staff"]


def test_the_pages_show_what_was_stored(restored):
    matches, tournament = restored.matches, restored.made["tournament"]
    for path, words in {
        "/new/": "Friday",
        "/ladder/": "Spring 春",
        "/players/ann/matches/": matches["rated"],
        f"/m/{matches['resigned']}/result/": "Deleted player",
        f"/m/{matches['voided']}/result/": "Agreed beforehand",
        f"/api/v1/matches/{matches['finished']}/transcript/": "robot",
        f"/uploads/{restored.made['upload']}/": "robot",
        f"/tournaments/{tournament}/": "Tea is served",
    }.items():
        assert words in restored.people["ann in a browser"].http.get(path).raise_for_status().text, path


def test_old_guests_are_on_the_roster_and_a_new_list_finds_them(restored):
    admin = restored.people["admin"]
    entrants = admin.api("GET", f"tournaments/{restored.made['tournament']}/entrants/")["results"]
    (old,) = (each for each in entrants if each["private_link"])
    route = f"tournaments/{admin.api('POST', 'tournaments/', {'name': 'Next'})['id']}/entrants/"
    admin.api("POST", f"{route}import/", content=f"name\n{old['name']}".encode())
    assert [each["username"] for each in admin.api("GET", route)["results"]] == [old["username"]]


def test_the_old_export_verifies_and_uploads(restored):
    export = restored.folder / "export.jsonl"
    subprocess.run([sys.executable, "-m", "engine", "verify", export], cwd=ROOT, check=True)
    visitor = restored.people["visitor"]
    upload = visitor.api("POST", "uploads/", content=export.read_bytes())["id"]
    played = visitor.api("GET", f"matches/{restored.matches['finished']}/review/")
    assert visitor.api("GET", f"uploads/{upload}/review/") == played


def assert_judged(site, *matches):
    assert site.manage("verify_logs", *matches).stdout.startswith(f"Logs checked: {len(matches)},")


def test_the_running_match_and_the_open_table_are_played_to_their_ends(restored):
    people, running, waiting = restored.people, restored.matches["running"], restored.matches["open"]
    end = play(running, [people["ann"], people["guest"]])
    assert max(end["view"]["totals"]) >= end["table"]["rules"]["target"]
    people["ann"].api("POST", f"matches/{waiting}/join/", {})
    assert 1 in play(waiting, [people["bob"], people["ann"]])["view"]["places"]
    assert_judged(restored.site, running, waiting)


def test_the_running_rated_match_counts_on_the_old_ladder(restored):
    ann, other, match = restored.people["ann"], restored.people["小明"], restored.matches["running_rated"]

    def rating():
        return ann.api("GET", "ladder/?provisional=true&search=小明")["results"][0]

    before, seq = rating(), ann.api("GET", f"matches/{match}/")["seq"]
    play(match, [ann, other], until=lambda state: state["seq"] > seq + 2)
    ann.api("POST", f"matches/{match}/leave/")
    wait_for(lambda: rating()["matches"] == before["matches"] + 1, "the result to be rated")
    assert rating()["rating"] > before["rating"]


def test_the_tournament_is_played_to_its_end(restored):
    admin, tournament = restored.people["admin"], restored.made["tournament"]
    route = f"tournaments/{tournament}/"

    def points():
        return sum(row["points"] for row in admin.api("GET", f"{route}standings/")["results"])

    (imported,) = (each for each in admin.api("GET", f"{route}entrants/")["results"] if each["private_link"])
    guest, after_one_round = Person(restored.site.url), points()
    guest.submit(imported["private_link"])
    last = play_round(admin, tournament, restored.people | {imported["username"]: guest})
    wait_for(lambda: admin.api("GET", last)["closed_at"], "the round to close")
    assert admin.api("POST", f"{route}orders/", {"type": "finish"})["stage"] == "finished"
    assert points() == 2 * after_one_round > 0
    rounds = admin.api("GET", f"{route}rounds/")["results"]
    pairs = {frozenset(table["players"]) for round in rounds for table in round["tables"]}
    assert len(pairs) == 4, "The second draw remembers who met in the first"
