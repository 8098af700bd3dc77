"""Pages that are left open while somebody else acts. The net is a minute, so only a push can pass these in time."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.fixtures.site import wait_for

ARRIVED = "SELECT 1 FROM matches_seat JOIN accounts_user u ON u.id = user_id WHERE username = %s AND arrived_at < now()"


@pytest.fixture
def cup(live_site, request):
    """A tournament of two, its organiser's client, and its entrants."""
    name = re.sub(r"\W", "", request.node.name)[-30:]
    (boss,), entrants = live_site.accounts(f"{name}-boss", staff=True), live_site.accounts(f"{name}-1", f"{name}-2")
    api = live_site.api(boss)
    id = api.post("tournaments/", json={"name": "Cup", "table_size": 2, "rules": {"turn_seconds": 3600}}).json()["id"]
    for entrant in entrants:
        api.post(f"tournaments/{id}/entrants/", json={"username": entrant.username}).raise_for_status()

    def order(type, **fields):
        api.post(f"tournaments/{id}/orders/", json={"type": type, **fields}).raise_for_status()

    return f"/tournaments/{id}/", order, boss, entrants


def test_a_page_asks_for_nothing_until_something_changes(cup, open_page):
    url, order, _, (ann, _) = cup
    page, asked, pings = open_page(ann, phone=True), [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: pings.append(json.loads(text))))
    page.goto(f"{url}standings/", wait_until="networkidle")
    page.on("request", lambda request: asked.append(request.url.removeprefix(page.url.partition("/tourn")[0])))
    page.wait_for_timeout(3500)
    assert (asked, pings) == ([], [{"ping": True}])
    order("announce", reason="Pizza is here")
    expect(page.get_by_text("Pizza is here")).to_be_visible()
    assert set(asked) <= {f"{url}me/", f"{url}standings/"}


def test_shared_standings_follow_a_result_and_keep_the_readers_own_mark(live_site, cup, open_page):
    url, order, _, (ann, _) = cup
    page, visitor = open_page(ann), open_page(language="zh-CN")
    for each in (page, visitor):
        each.goto(f"{url}standings/")
    order("draw")
    order("start", round=1)
    expect(page).to_have_url(re.compile("/m/"))
    expect(page.locator("#board")).to_have_attribute("data-seq", "1")
    wait_for(lambda: live_site.sql(ARRIVED, [ann.username]), "her arrival")
    page.goto(f"{url}standings/")
    order("end", reason="Time to go")
    for each in (page, visitor):
        expect(each.locator("tbody")).not_to_contain_text("…")
    expect(page.locator("tr.me")).to_contain_text(ann.username)
    expect(visitor.locator("tr.me")).to_have_count(0)
    expect(visitor.locator("thead")).to_contain_text("玩家")


def test_the_desk_follows_another_organisers_draw(cup, open_page):
    url, order, boss, _ = cup
    desk = open_page(boss)
    desk.goto(f"{url}organise/")
    order("draw")
    expect(desk.get_by_role("button", name="Start the round")).to_be_visible()
    order("start", round=1)
    expect(desk.get_by_role("button", name="Pause")).to_be_visible()


RACE = """
from matches.tournaments.services import entries, rulings
from tests.tournaments.evening import boss, person, start_round, tournament_of

race = tournament_of(17, {"turn_seconds": 3600, "closing_ms": 0}, format="race", no_show_seconds=3600)
racer = entries.enter(race, boss(), person("racer"))
start_round(race)
rulings.announce(race, boss(), "Pizza after this round")
print(race.pk, racer.pk, racer.sittings.get().table.number, racer.sittings.get().table.match_id)
"""


def test_open_pages_follow_a_race_from_a_rename_to_the_finish(live_site, open_page):
    (boss,), (racer,) = live_site.accounts("race-boss", staff=True), live_site.accounts("racer")
    id, entrant, number, match = live_site.shell(RACE).split()
    url, api = f"/tournaments/{id}/", live_site.api(boss)

    def order(type, **fields):
        api.post(f"tournaments/{id}/orders/", json={"type": type, "reason": "So", **fields}).raise_for_status()

    manage, table, overview = open_page(boss), open_page(racer, phone=True), open_page(racer, phone=True)
    manage.set_viewport_size({"width": 1280, "height": 720})
    manage.goto(f"{url}projector/")
    expect(manage.locator(".wall > .panel li")).to_have_count(18)
    assert manage.evaluate("() => document.documentElement.scrollHeight") <= 720
    manage.goto(f"{url}organise/rounds/1/tables/{number}/")
    manage.get_by_label("Grounds").fill("Half a tho")
    overview.goto(url)
    table.goto(f"/m/{match}/")
    expect(table.locator("#round")).to_have_text("Race")
    order("rename", entrants=[int(entrant)], name="Speedy")
    order("take_down")
    order("pause")
    expect(table.locator("#board")).to_contain_text("Speedy")
    expect(table.locator("#tournament-strip")).not_to_contain_text("Pizza")
    expect(overview.locator("#me")).to_contain_text("Paused")
    expect(manage.get_by_role("button", name="Resume")).to_be_visible()
    expect(manage.get_by_label("Grounds")).to_have_value("Half a tho")
    order("end")
    expect(table.locator("#result-title")).to_have_text("Nobody won this round of the race")
    expect(manage.get_by_role("button", name="Correct the result")).to_be_visible()
    order("finish")
    expect(overview.get_by_role("list", name="Podium")).to_be_visible()


def test_the_home_page_follows_public_tables_and_ones_own(live_site, open_page):
    ann, bob = live_site.accounts("home-ann", "home-bob")
    page = open_page(bob, phone=True)
    page.goto("/")
    match = live_site.api(ann).post("matches/", json={"seats": 3}).json()["id"]
    expect(page.locator(f"#go-{match}")).to_have_text("Join")
    live_site.api(bob).post(f"matches/{match}/join/", json={}).raise_for_status()
    expect(page.locator(f"#go-{match}")).to_have_text(["Rejoin"])
    for account in (bob, ann):
        live_site.api(account).post(f"matches/{match}/leave/").raise_for_status()
    expect(page.locator(f"#go-{match}")).to_have_count(0)


def test_joining_or_cancelling_the_queue_in_one_tab_shows_in_the_other(live_site, open_page):
    [ann] = live_site.accounts("tabs-ann")
    first = open_page(ann)
    first.goto("/queue/?preset=classic&size=4")
    second = first.context.new_page()
    second.goto("/queue/")
    first.get_by_role("button", name="Find opponents").click()
    expect(first.locator("#waited")).to_have_text(re.compile("0:0[2-9]"))
    expect(first.locator("#reach")).to_have_text(re.compile("^[6-9]"))
    second.get_by_role("button", name="Cancel").click()
    expect(first.get_by_role("button", name="Find opponents")).to_be_visible()


def test_a_refused_request_is_tried_again(cup, open_page):
    url, order, _, (ann, _) = cup
    page = open_page(ann)
    page.goto(url)
    page.route("**/me/", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}), times=1)
    order("announce", reason="Second time lucky")
    expect(page.get_by_text("Second time lucky")).to_be_visible()
    expect(page.locator(".site-offline")).to_be_hidden()
