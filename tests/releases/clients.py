"""People who use a site through its documented routes and its forms alone, so that any release can serve them."""

import json
import time
import uuid

import httpx

# The first of these that a seat may do moves the game on.
PREFERRED = ["play", "choose_colour", "ready", "pass", "draw"]
# These say when the question was asked, not what is stored.
CHANGING = {"now", "online", "used_at"}


class Person:
    """Signed in by a token, by a session cookie, or not at all."""

    def __init__(self, url, token=None, session=None):
        self.url = url
        headers = {"Authorization": f"Token {token}"} if token else {}
        cookies = {"sessionid": session} if session else {}
        self.http = httpx.Client(
            base_url=url, headers=headers, cookies=cookies, timeout=30, trust_env=False, verify=False
        )

    def send(self, method, path, **options):
        if method != "GET" and "Authorization" not in self.http.headers:
            if "csrftoken" not in self.http.cookies:
                self.http.get("/new/")
            options["headers"] = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        return self.http.request(method, path, **options)

    def api(self, method, route, body=None, **options):
        response = self.send(method, f"/api/v1/{route}", json=body, **options)
        assert response.is_success, f"{method} {route}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def submit(self, path, **fields):
        """Sends a form, and returns the address that it leads to."""
        response = self.send("POST", path, data=fields)
        assert response.status_code == 302, f"{path}: {response.status_code} {response.text}"
        return response.headers["Location"]

    def reply(self, path):
        """What the site answers, less what depends on the moment and on the site's port."""
        response = self.http.get(path)
        text = response.text.replace(self.url, "")
        body = list(map(json.loads, text.splitlines())) if path.endswith("/export/") else json.loads(text)
        if isinstance(body, dict) and not response.is_success:
            body.pop("message")  # Its wording is free to change.
        return {"status": response.status_code, "body": _lasting(body)}

    def move(self, match):
        """Makes a move if there is one, and returns the match as it was before."""
        state = self.api("GET", f"matches/{match}/")
        options = [option for option in state["view"]["options"] if option["type"] in PREFERRED]
        if options:
            command = min(options, key=lambda option: PREFERRED.index(option["type"]))
            command |= {"id": uuid.uuid4().hex, "seen": state["seq"]}
            response = self.send("POST", f"/api/v1/matches/{match}/commands/", json=command)
            assert response.status_code in (200, 409), response.text
        return state


def _lasting(value, within=""):
    if isinstance(value, dict):
        # A view's `now` is stored: it is when its row was written.
        return {key: _lasting(each, key) for key, each in value.items() if key not in CHANGING or within == "view"}
    return [_lasting(each) for each in value] if isinstance(value, list) else value


def play(match, people, until=lambda state: False):
    """Plays for everyone until the match is finished, or `until` holds. Returns the match as the first sees it."""
    give_up = time.monotonic() + 180
    while (state := people[0].api("GET", f"matches/{match}/"))["status"] != "finished" and not until(state):
        assert time.monotonic() < give_up, f"The match is stuck: {state}"
        if {person.move(match)["seq"] for person in people} == {state["seq"]}:
            time.sleep(0.01)
    return state


def play_round(organiser, tournament, people):
    """Draws a tournament's next round and plays all its tables. `people` are by username. Returns the round's route."""
    number = organiser.api("POST", f"tournaments/{tournament}/rounds/")["number"]
    route = f"tournaments/{tournament}/rounds/{number}/"
    for table in organiser.api("POST", f"{route}start/")["tables"]:
        play(table["match"], [people[username] for username in table["players"]])
    return route
