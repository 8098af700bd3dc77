"""Fills a small site with a release's own code, and keeps its backup and its replies. See docs/contributing.md."""

import argparse
import json
import os
import sys
import time
from pathlib import Path

from tests.fixtures.site import Site, wait_for
from tests.releases.clients import Person, play, play_round

PASSWORD = "seven red cards"
SHORT = {"preset": "classic", "hand_size": 3, "target": 1}
# Nobody's turn runs out while the rest is made.
SLOW_CLOCK = {"turn_seconds": 3600}
HOUSE_RULES = {"hand_size": 4, "target": 60, "seven_zero": True, "stacking": "any", "closing_ms": 0, **SLOW_CLOCK}


class Club:
    def __init__(self, site):
        self.site = site
        self.people = {"visitor": Person(site.url)}
        self.sign_ins = {"visitor": {}}
        self.matches = {}

    def sign_up(self):
        environment = self.site.env | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        self.site.manage("createsuperuser", "--noinput", "--username", "admin", env=environment)
        self._keep_token("admin", "tokens/", name="Club nights")
        self._keep_token("ann", "accounts/", email="ann@example.org")
        for username in ("bob", "小明", "leaver"):
            self._keep_token(username, "accounts/")
        self._keep_token("robot", "accounts/", bot=True)
        for username in ("admin", "ann", "leaver"):
            browser = Person(self.site.url)
            browser.submit("/accounts/login/", username=username, password=PASSWORD)
            self._keep_session(f"{username} in a browser", browser)

    def _keep_token(self, username, route, **more):
        reply = self.people["visitor"].api("POST", route, {"username": username, "password": PASSWORD, **more})
        self.sign_ins[username] = {"token": reply["token"]}
        self.people[username] = Person(self.site.url, reply["token"])

    def _keep_session(self, name, browser):
        self.sign_ins[name] = {"session": browser.http.cookies["sessionid"]}
        self.people[name] = browser

    def seat(self, name, players, rules, seats=None, bots=(), **options):
        host, *others = (self.people[player] for player in players)
        table = {"seats": seats or len(players) + len(bots), "rules": rules, "bots": bots, **options}
        opened = host.api("POST", "matches/", table | {"entropy": "c0ffee"})
        for other in others:
            other.api("POST", f"matches/{opened['id']}/join/", {"invite": opened["invite"]})
        self.matches[name] = opened["id"]
        return opened["id"], [host, *others]

    def play_a_season(self):
        admin, ann = self.people["admin in a browser"], self.people["ann"]
        admin.submit("/admin/ladder/season/add/", name="Spring 春")
        (season,) = ann.api("GET", "seasons/")["results"]
        play(*self.seat("rated", ["ann", "bob"], {"preset": "classic"}, rated=True))
        self._resign("resigned", ["小明", "leaver"])
        admin.submit("/admin/ladder/season/", action="close", _selected_action=season["id"])
        admin.submit("/admin/ladder/season/add/", name="Summer")
        self._resign("this_season", ["bob", "小明"])
        admin.submit(f"/ladder/void/{self._resign('voided', ['bob', 'ann'])}/", reason="Agreed beforehand")
        self.people.pop("leaver in a browser").submit("/accounts/delete/", password=PASSWORD)
        del self.sign_ins["leaver in a browser"]

    def _resign(self, name, players):
        match, people = self.seat(name, players, {"preset": "party"}, rated=True)
        play(match, people, until=lambda state: state["seq"] > 3)
        people[-1].api("POST", f"matches/{match}/leave/")
        wait_for(lambda: self._is_recorded(match, players[0]), "the result")
        return match

    def _is_recorded(self, match, username):
        return match in str(self.people[username].api("GET", f"players/{username}/matches/"))

    def play_for_fun(self):
        ann = self.people["ann"]
        match, people = self.seat("finished", ["ann", "robot"], HOUSE_RULES | {"target": 20}, bots=["strong"])
        ann.api("POST", f"matches/{match}/chat/", {"text": "Good luck! 加油 <b>"})
        people[1].api("POST", f"matches/{match}/chat/", {"reaction": "good_game"})
        play(match, people)
        self.export = ann.http.get(f"/api/v1/matches/{match}/export/").raise_for_status().content
        self.upload = ann.api("POST", "uploads/", content=self.export)["id"]

        match, people = self.seat("private", ["ann", "bob"], SHORT, public=False, hints=False)
        play(match, people)
        self.share = ann.api("POST", f"matches/{match}/share/")["share"]

        self.seat("open", ["bob"], SHORT, seats=2)
        form = {"seats": 4, "bots": 0, "bot": "basic", "preset": "classic", "target": 200, "stacking": "upward"}
        saved = self.people["ann in a browser"].send("POST", "/new/", data=form | {"preset_name": "Friday", "save": 1})
        assert "is saved" in saved.text

    def start_a_tournament(self):
        admin = self.people["admin"]
        settings = {"name": "Club night", "table_size": 2, "rounds": 2, "rules": SHORT}
        self.tournament = admin.api("POST", "tournaments/", settings)["id"]
        route = f"tournaments/{self.tournament}/"
        for username in ("ann", "bob", "小明", "robot"):
            admin.api("POST", f"{route}entrants/", {"username": username})
        admin.api("POST", f"{route}entrants/import/", content="name,email\nZoë,zoe@example.org\n".encode())
        (imported,) = (each for each in admin.api("GET", f"{route}entrants/")["results"] if each["private_link"])
        browser = Person(self.site.url)
        browser.submit(imported["private_link"])
        round = play_round(admin, self.tournament, self.people | {imported["username"]: browser})
        wait_for(lambda: admin.api("GET", round)["closed_at"], "the round to close")
        admin.api("POST", f"{route}orders/", {"type": "announce", "reason": "Tea is served"})

    def leave_matches_running(self):
        match, people = self.seat("running_rated", ["ann", "小明"], {"preset": "party", **SLOW_CLOCK}, rated=True)
        play(match, people, until=lambda state: state["seq"] > 5)

        guest, state = Person(self.site.url), {"status": "finished"}
        while state["status"] == "finished":  # One big first round can end it.
            match, (ann,) = self.seat("running", ["ann"], HOUSE_RULES, seats=3, bots=["basic"])
            guest.submit(f"/m/{match}/join/", nickname="Gus")
            wait_for(lambda: guest.api("GET", f"matches/{self.matches['running']}/")["view"], "the deal")
            state = play(match, [ann, guest], until=_is_own_turn_after_round_one)
        guest.api("POST", f"matches/{match}/chat/", {"text": "Back after tea"})
        self._keep_session("guest", guest)

    def questions(self):
        """Who asks for what."""
        matches, tournament = self.matches, f"tournaments/{self.tournament}/"
        asked = {name: ["accounts/me/"] for name in self.sign_ins}
        asked["visitor"] += [
            *("matches/", "matches/?status=finished", "seasons/", "tournaments/", "players/bob/matches/"),
            *(f"ladder/?provisional=true&ladder={ladder}" for ladder in ("party", "classic")),
            *(f"ladder/?provisional=true&ladder={each}&season={n}" for each in ("party", "classic") for n in (1, 2)),
            *(f"{tournament}{part}" for part in ("", "rounds/", "rounds/1/", "standings/", "entrants/")),
            *(f"matches/{match}/" for match in matches.values()),
            *(f"matches/{matches['running']}/{part}" for part in ("events/", "chat/", "?seat=0")),
            *(f"matches/{matches['finished']}/{part}" for part in ("events/?seat=all", "chat/", "review/", "export/")),
            *(f"matches/{matches['rated']}/{part}" for part in ("rounds/", "review/", "?at=100&seat=1")),
            f"matches/{matches['private']}/?share={self.share}",
            f"uploads/{self.upload}/review/",
            f"uploads/{self.upload}/frames/?seat=0",
        ]
        asked["ann"] += [
            *("matches/?mine=true", "players/ann/matches/", "players/ann/matches/?result=won"),
            *(f"players/ann/matches/?rules={rules}" for rules in ("party", "classic", "house")),
            *(f"matches/{matches[name]}/" for name in ("running", "running_rated", "private")),
            *(f"matches/{matches['running']}/{part}" for part in ("events/", "rounds/")),
        ]
        asked["bob"] += [f"matches/{matches['open']}/"]
        asked["guest"] += [f"matches/{matches['running']}/"]
        asked["admin"] += [f"{tournament}entrants/"]
        questions = [(name, f"/api/v1/{route}") for name, routes in asked.items() for route in routes]
        return questions + [(name, "/accounts/download/") for name in ("ann in a browser", "guest")]

    def replies(self):
        return [{"who": who, "path": path, **self.people[who].reply(path)} for who, path in self.questions()]


def _is_own_turn_after_round_one(state):
    view = state["view"]
    return max(view["totals"]) > 0 and view["phase"] == "turn" and view["turn"] == view["seat"]


def make(site, folder):
    club = Club(site)
    club.sign_up()
    club.play_a_season()
    club.play_for_fun()
    club.start_a_tournament()
    club.leave_matches_running()
    earlier = None
    while (replies := club.replies()) != earlier:  # Until the workers have caught up.
        earlier = replies
        time.sleep(3)
    site.stop()

    folder.mkdir()
    site.manage("backup", folder / "backup.zip")
    (folder / "export.jsonl").write_bytes(club.export)
    lines = (json.dumps(reply, ensure_ascii=False, separators=(",", ":")) + "\n" for reply in replies)
    (folder / "replies.jsonl").write_text("".join(lines), encoding="utf-8")
    contents = {
        "password": PASSWORD,
        "sign_ins": club.sign_ins,
        "matches": club.matches,
        "upload": club.upload,
        "tournament": club.tournament,
        "verify_logs": site.manage("verify_logs").stdout,
    }
    (folder / "site.json").write_text(json.dumps(contents, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.releases.make", description=__doc__)
    parser.add_argument("checkout", type=Path, help="a clean checkout of the release")
    parser.add_argument("version", help="the new folder's name")
    arguments = parser.parse_args()
    if (folder := Path(__file__).with_name(arguments.version)).exists():
        parser.error(f"{folder} exists already, and a release's site is never made again")
    for name in [name for name in os.environ if name.startswith("UNO_") or name in ("DATABASE_URL", "REDIS_URL")]:
        del os.environ[name]  # They may name a real site.
    command = (sys.executable, arguments.checkout.resolve() / "manage.py")
    # A backup restores only into the same PostgreSQL or a newer one.
    with Site(command, UNO_POSTGRES_VERSION=15, PYTHONDONTWRITEBYTECODE=1) as site:
        make(site, folder)


if __name__ == "__main__":
    main()
