"""One organiser, seventeen players and an evening that goes wrong in all the usual ways."""

import re
import uuid

import httpx
import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.playing import choose, state_of
from tests.fixtures.site import wait_for


class Room:
    """The players' phones. They use the API, as any client would."""

    def __init__(self, site, accounts):
        self.site, self.anyone = site, site.api()
        self.phones = {account.username: site.api(account) for account in accounts}

    def adopt(self, username, page):
        cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        headers = {"X-CSRFToken": page.locator("meta[name=csrf-token]").get_attribute("content")}
        self.phones[username] = httpx.Client(
            base_url=self.anyone.base_url, cookies=cookies, headers=headers, timeout=30, trust_env=False
        )

    def tables(self, round):
        return self.anyone.get(f"tournaments/1/rounds/{round}/").raise_for_status().json()["tables"]

    def standings(self):
        return self.anyone.get("tournaments/1/standings/").json()["results"]

    def sit_down(self, round, but=None):
        for table in self.tables(round):
            wait_for(lambda table=table: state_of(self.anyone, table["match"])["view"], "the deal")
            for username in set(table["players"]) - {but}:
                state_of(self.phones[username], table["match"])

    def play(self, round, moves=2000):
        for table in self.tables(round):
            match, turn = table["match"], state_of(self.anyone, table["match"])["view"]["turn"]
            for _ in range(moves):
                phone = self.phones[table["players"][turn or 0]]
                state = state_of(phone, match)
                if state["status"] == "finished":
                    break
                turn = state["view"]["turn"]
                if command := choose(state["view"]):
                    # A guess at who is next, which mostly saves a request.
                    turn = ((turn or 0) + state["view"]["direction"]) % len(table["players"])
                    phone.post(
                        f"matches/{match}/commands/", json={**command, "id": uuid.uuid4().hex, "seen": state["seq"]}
                    )


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).first.click()


def create(desk):
    desk.goto("/admin/")
    desk.get_by_role("link", name="Tournaments", exact=True).last.click()
    desk.get_by_role("link", name="Add tournament").click()
    desk.get_by_label("Name", exact=True).fill("Friday club night")
    desk.get_by_label("Seats at the final table").fill("4")
    desk.get_by_label("Players expected").fill("17")
    desk.get_by_label("Minutes you have").fill("120")
    press(desk, "Fit the rounds to my time")
    expect(desk.get_by_label("Time limit, in minutes")).to_have_value("24")
    desk.get_by_label("Wait for a no-show").fill("0.2")
    desk.get_by_label("Target score").fill("1")
    desk.get_by_label("Seconds a turn").fill("600")
    desk.get_by_text("All options").click()
    desk.get_by_label("Cards dealt").fill("3")
    desk.get_by_label("Last jump-in window").fill("0")
    assert_accessible(desk)
    press(desk, "Create the tournament")


def import_list(desk, usernames):
    rows = ["周五之夜", "", "姓名;用户名", "张伟;", *(f"{name.title()};{name}" for name in usernames)]
    follow(desk, "Add or check in players")
    follow(desk, "Import a list")
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": "\r\n".join(rows).encode("gb18030")}
    desk.get_by_label("File", exact=True).set_input_files(file)
    press(desk, "Preview")
    expect(desk.get_by_role("table").get_by_role("checkbox", checked=True)).to_have_count(16)
    press(desk, "Import the ticked rows")
    press(desk, "Check everyone in")


def draw(desk, title):
    follow(desk, "Desk")
    press(desk, f"Draw the tables: {title}")


def start(desk):
    desk.get_by_role("button", name="Start the round").dblclick()
    expect(desk.get_by_text("The next step appears here")).to_be_visible()


@pytest.mark.long
@pytest.mark.timeout(600)
def test_an_organiser_runs_seventeen_players_through_three_rounds_and_a_final(make_site, open_page):
    site = make_site().start()
    [organiser] = site.accounts("organiser", staff=True)
    *listed, late = site.accounts(*(f"player{number}" for number in range(15)), "latecomer")
    room, absent = Room(site, [*listed, late]), listed[0].username
    desk = open_page(organiser, site=site)
    desk.on("dialog", lambda dialog: dialog.accept())
    create(desk)
    import_list(desk, [account.username for account in listed])

    # Someone with no account scans their card.
    follow(desk, "Print cards")
    guest = open_page(site=site, phone=True, language="zh-CN")
    guest.goto(desk.locator(".ticket a").get_attribute("href"))
    press(guest, "张伟")
    guest.wait_for_url("**/tournaments/1/")
    room.adopt(next(row["username"] for row in room.standings() if row["name"] == "张伟"), guest)

    # Round 1 has a no-show, and someone arrives while it is being played.
    draw(desk, "Round 1")
    desk.get_by_label("张伟").check()
    desk.get_by_role("group").filter(has_not_text="张伟").get_by_role("checkbox").first.check()
    press(desk, "Swap the two ticked players")
    assert_accessible(desk)
    start(desk)
    room.sit_down(1, but=absent)
    [their_table] = [table for table in room.tables(1) if any("~" in name for name in table["players"])]
    guest.wait_for_url(re.compile(f"/m/{their_table['match']}/"))
    guest.close()
    expect(desk.get_by_role("listitem").filter(has_text="No-show")).to_contain_text(absent.title())
    assert_accessible(desk)
    phone = open_page(late, site=site, phone=True)
    phone.goto("/tournaments/1/")
    press(phone, "Register")
    expect(phone.get_by_text("You are checked in")).to_be_visible()
    phone.close()
    room.play(1)

    # A result is disputed, and the no-show turns up.
    expect(desk.get_by_text("Round 1 is over")).to_be_visible()
    disputed = next(table for table in room.tables(1) if absent not in table["players"])
    desk.get_by_role("link", name="Manage").nth(disputed["number"] - 1).click()
    for seat, place in enumerate("4321"):
        desk.get_by_label("Place of").nth(seat).select_option(place)
    desk.get_by_label("Reason").fill("They had each other's phones")
    assert_accessible(desk)
    press(desk, "Correct the result")
    expect(desk.get_by_text("The result is corrected")).to_be_visible()
    points = {row["username"]: row["points"] for row in room.standings()}
    assert [points[name] for name in (*disputed["players"], absent, late.username)] == [0, 1, 2, 3, 0, 0]
    follow(desk, "Entrants")
    desk.get_by_role("button", name="Check in", exact=True).click()

    # The server dies in the middle of round 2.
    draw(desk, "Round 2")
    start(desk)
    room.sit_down(2)
    assert sorted(len(table["players"]) for table in room.tables(2)) == [3, 3, 3, 4, 4]
    room.play(2, moves=2)
    site.kill()
    site.start()
    room.play(2)
    expect(desk.get_by_text("Round 2 is over")).to_be_visible()

    for number, title in [(3, "Round 3"), (4, "Final")]:
        leaders = [row["username"] for row in room.standings()[:4]]
        draw(desk, title)
        start(desk)
        room.sit_down(number)
        room.play(number)
    [final] = room.tables(4)
    assert final["players"] == leaders

    press(desk, "Finish the tournament")
    follow(desk, "See the podium")
    standings = room.standings()
    assert (
        standings[0]["username"] == final["players"][state_of(room.anyone, final["match"])["view"]["places"].index(1)]
    )
    assert [row["place"] for row in standings] == list(range(1, 18))
    expect(desk.locator(".podium a")).to_have_text([row["name"] for row in standings[:3]])
    assert site.sql("SELECT count(*) FROM matches_match") == [(4 + 5 + 5 + 1,)]
    follow(desk, "Organise")
    follow(desk, "Record")
    expect(desk.get_by_text("Recorded a no-show")).to_have_count(1)
    expect(desk.get_by_role("listitem").filter(has_text="each other's phones")).to_contain_text("organiser")
