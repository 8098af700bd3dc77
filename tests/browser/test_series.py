import json

from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.site import wait_for

SCENE = """
import json
from tests.tournaments.evening import cup

long = "Maximiliane Oberhuber-Featherstonehaugh"
cups = [cup(["Bob", "张伟", long], name="January cup"), cup(["张伟", "Robert", long], name="February cup")]
print(json.dumps([each.pk for each in cups]))
"""


def fits(page):
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 390, page.url
    assert_accessible(page)


def test_a_season_table_follows_a_merge_and_a_claim(open_page, live_site):
    cups = json.loads(live_site.shell(SCENE))
    staff = open_page(live_site.accounts("keeper", staff=True)[0], phone=True)
    member = open_page(account := live_site.accounts("wei")[0], phone=True)
    staff.on("dialog", lambda dialog: dialog.accept())
    staff.goto("/tournaments/")
    staff.get_by_role("link", name="New series").click()
    staff.get_by_label("Name").fill("Lunch league")
    staff.get_by_role("button", name="Create the series").click()
    for id in cups:
        staff.locator(f"button[formaction$='/tournaments/{id}/']").click()
    expect(staff.get_by_role("button", name="Take out")).to_have_count(2)
    fits(staff)
    wall = open_page(phone=True)
    wall.goto(table := staff.url.removesuffix("settings/"))
    expect(wall.locator("td.points")).to_have_text(["45", "32", "25", "20"])
    fits(wall)

    staff.goto("/roster/?q=bob")
    staff.get_by_role("link", name="Bob", exact=True).click()
    staff.get_by_role("searchbox").fill("Robert")
    staff.get_by_role("button", name="Search").click()
    expect(staff.get_by_role("link", name="Robert")).to_be_visible()
    fits(staff)
    staff.get_by_role("button", name="Merge into this").click()
    expect(wall.locator("td.points")).to_have_text(["45", "45", "32"])

    staff.goto("/roster/")
    member.goto(table)
    member.get_by_role("link", name="张伟").click()
    member.get_by_role("button", name="This is me").click()
    expect(member.get_by_text("Waiting for staff")).to_be_visible()
    fits(member)
    staff.get_by_role("button", name="Approve").click()
    expect(member.get_by_text("Now yours")).to_be_visible()
    expect(wall.get_by_role("link", name=account.username)).to_be_visible()


def test_the_worker_makes_the_next_edition_of_one_that_is_over(live_site):
    staff = live_site.api(live_site.accounts("planner", staff=True)[0])
    settings = {"name": "Weekly", "repeats": "weekly", "starts_at": "2020-01-03T12:00:00Z"}
    id = staff.post("tournaments/", json=settings).json()["id"]
    wait_for(lambda: live_site.sql("SELECT 1 FROM tournaments_tournament WHERE previous_id = %s", [id]), "the edition")
