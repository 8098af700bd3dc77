import re

from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.playing import state_of
from tests.fixtures.site import wait_for


def test_two_players_meet_in_the_queue_and_then_on_the_ladder(live_site, open_page):
    ann, bob = live_site.accounts("queue-ann", "queue-bob")
    first, second = open_page(ann, phone=True, dark=True), open_page(bob)
    first.goto("/queue/")
    first.get_by_role("button", name="Find opponents").click()
    expect(first.get_by_text("Looking for opponents")).to_be_visible()
    assert_accessible(first)
    second.goto("/queue/")
    expect(second.get_by_text("queue-ann")).to_be_visible()
    assert_accessible(second)
    second.get_by_role("button", name="Find opponents").click()
    for page in (first, second):
        expect(page).to_have_url(re.compile("/m/"))
    assert first.url == second.url

    match, api = first.url.split("/")[-2], live_site.api(bob)
    wait_for(lambda: state_of(api, match)["status"] == "running", "the deal")
    api.post(f"matches/{match}/commands/", json={"type": "resign", "id": "r", "seen": 1}).raise_for_status()
    wait_for(lambda: api.get("ladder/?provisional=true&search=queue-ann").json()["results"], "the rating")
    first.goto("/ladder/")
    first.get_by_role("link", name="Find me").click()
    expect(first.locator("#me")).to_contain_text("1509")
    assert_accessible(first)
    first.locator("#me").get_by_role("link").click()
    expect(first.get_by_role("img", name="Rating chart: from 1500 to 1509")).to_be_visible()
    assert_accessible(first)


def test_staff_publish_a_ladder_and_retire_it_under_those_who_wait_for_it(live_site, open_page):
    (sam,), (ann,) = live_site.accounts("ladder-sam", staff=True), live_site.accounts("ladder-ann")
    staff, waiting, host = open_page(sam), open_page(ann, phone=True), open_page(ann)
    staff.goto("/club/ladders/")
    staff.get_by_label("Name", exact=True).fill("Lunch")
    staff.locator("[name=rules-target]").fill("217")
    staff.get_by_role("button", name="Publish").click()
    expect(staff.get_by_text("The ladder “Lunch” is published.")).to_be_visible()
    assert_accessible(staff)

    host.goto("/new/")
    host.get_by_role("radio", name="Lunch").check()
    expect(host.locator("#rating")).to_contain_text("rated on the ladder “Lunch”")
    host.get_by_role("button", name="Create table").click()
    expect(host.get_by_text("rated on the ladder “Lunch”")).to_be_visible()
    waiting.goto("/queue/")
    waiting.get_by_role("radio", name="Lunch").check()
    waiting.get_by_role("button", name="Find opponents").click()
    expect(waiting.get_by_role("heading", name="Looking for opponents")).to_be_visible()

    staff.on("dialog", lambda dialog: dialog.accept())
    staff.get_by_role("button", name="Retire Lunch").click()
    expect(host.get_by_text("This match will be unrated. The ladder “Lunch” is retired.")).to_be_visible()
    expect(waiting.get_by_role("button", name="Find opponents")).to_be_visible()
    expect(waiting.get_by_role("radio", name="Lunch")).to_have_count(0)
    host.get_by_role("button", name="Leave").click()


def test_a_pair_agrees_on_any_page_and_is_seated_as_one_team(live_site, open_page):
    (sam,), (ann, bob, *others) = (
        live_site.accounts("pair-sam", staff=True),
        live_site.accounts(*(f"pair-{n}" for n in "abcd")),
    )
    ladder = live_site.api(sam).post("ladders/", json={"name": "Doubles", "rules": {"team_size": 2}}).json()["id"]
    first, second = open_page(ann, phone=True), open_page(bob)
    second.goto("/ladder/")
    first.goto("/queue/")
    expect(first.get_by_label("Your partner's username")).to_be_hidden()
    first.get_by_label("Doubles", exact=True).check()
    first.get_by_label("Your partner's username").fill("pair-b")
    assert_accessible(first)
    first.get_by_role("button", name="Find opponents").click()
    expect(first.get_by_text("Waiting for pair-b")).to_be_visible()
    second.get_by_role("button", name="Accept").click()
    expect(first.get_by_text("Your partner: pair-b")).to_be_visible()

    programs = [live_site.api(account) for account in others]

    def seated():
        return [api.post("queue/", json={"ladder": ladder}).json()["match"] for api in programs][-1]

    match = wait_for(seated, "a table")
    for page in (first, second):
        expect(page).to_have_url(re.compile(f"/m/{match}/"))
    names = [player["name"] for player in state_of(programs[0], match)["table"]["players"]]
    assert abs(names.index("pair-a") - names.index("pair-b")) == 2
    live_site.api(sam).patch(f"ladders/{ladder}/", json={"retired": True}).raise_for_status()
