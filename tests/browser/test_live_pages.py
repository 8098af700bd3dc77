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


def test_cancelling_the_queue_in_one_tab_shows_in_the_other(live_site, open_page):
    [ann] = live_site.accounts("tabs-ann")
    first = open_page(ann)
    first.goto("/queue/?preset=classic&size=4")
    first.get_by_role("button", name="Find opponents").click()
    expect(first.locator("#waited")).to_have_text(re.compile("0:0[2-9]"))
    expect(first.locator("#reach")).to_have_text(re.compile("^[6-9]"))
    second = first.context.new_page()
    second.goto("/queue/")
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
