import re

from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible

START = """
from matches.tournaments.services import entries, rounds
from tests.tournaments.evening import boss, person, tournament_of

tournament = tournament_of(0, {"turn_seconds": 3600}, round_minutes=20)
for name in ("early", "later", "never"):
    entries.enter(tournament, boss(), person(name))
    person(name).tokens.all().delete()
round = rounds.start(tournament, boss(), rounds.draft(tournament, boss()).number, browser=True)
print(tournament.get_absolute_url(), round.tables.get().match_id)
"""


def test_a_table_waits_on_its_own_page_and_is_dealt_without_a_reload(open_page, live_site):
    early, later, _ = live_site.accounts("early", "later", "never")
    desk = open_page(live_site.accounts("dealer", staff=True)[0])
    phone, laptop = open_page(early, phone=True), open_page(later, language="zh-CN")
    home, match = live_site.shell(START).split()
    asked = []
    phone.on("request", lambda request: asked.append(request.url) if "/static/" not in request.url else None)

    phone.goto(f"/m/{match}/")
    sheet = phone.locator("#waiting-sheet")
    expect(sheet.get_by_text("Not here yet")).to_have_count(2)
    expect(sheet).to_contain_text(re.compile(r"Dealing in [45]:\d\d"))
    laptop.goto(f"/m/{match}/")
    expect(sheet.get_by_text("Not here yet")).to_have_count(1)
    assert_accessible(phone)
    mine = [page.locator("#my-entropy").inner_text() for page in (phone, laptop)]
    laptop.reload()
    expect(laptop.locator("#my-entropy")).to_have_text(mine[1])

    desk.goto(f"{home}organise/rounds/1/tables/1/")
    desk.get_by_label("Reason, for the record").fill("Fire drill")
    desk.get_by_role("button", name="Pause").click()
    expect(sheet).to_contain_text("The organiser has paused the match.")
    desk.get_by_role("button", name="Resume").click()
    desk.get_by_role("button", name="Deal now").click()

    expect(phone.locator("#board")).to_have_attribute("data-seq", "1")
    expect(sheet).to_be_hidden()
    [(entropy,)] = live_site.sql("SELECT events -> 0 -> 'entropy' FROM matches_entry WHERE match_id = %s", [match])
    assert sorted(entropy) == sorted(["", *mine])
    assert [url.split(match)[1] for url in asked if not re.search("/tournaments/|/looking/", url)] == ["/"]
