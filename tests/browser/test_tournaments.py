import json

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible

SCENES = """
import json
from matches.tournaments.services import entries, rounds, rulings
from tests.tournaments.evening import boss, concede, start_round, tournament_of

def scene(**settings):
    tournament = tournament_of(7, {"turn_seconds": 3600}, no_show_seconds=3600, **settings)
    for name in ("张伟", "Maximiliane Oberhuber-Featherstonehaugh"):
        entries.enter_guest(tournament, boss(), name)
    return tournament

drafted, running, finished = scene(), scene(round_minutes=25, final_size=4), scene(format="knockout", advance=2)
rounds.draft(drafted, boss())
concede(tables := start_round(running))
rulings.correct(tables[0], boss(), "They had each other's phones", [2, 1, 3], [120, 505, 48])
concede(start_round(running, arrive=False)[:1])
rulings.announce(running, boss(), "Pizza after this round")
for _ in range(3):
    concede(start_round(finished))
rounds.finish(finished, boss())
homes = {name: globals()[name].get_absolute_url() for name in ("drafted", "running", "finished")}
entrant = running.entrants.last()
print(json.dumps({**homes, "entrant": entrant.pk, "card": entrant.private_link}))
"""
PAGES = [
    *("/tournaments/", "/tournaments/new/", "{card}", "{drafted}", "{drafted}organise/", "{drafted}projector/"),
    *("{running}standings/", "{running}players/{entrant}/", "{running}projector/", "{running}organise/"),
    *("{running}organise/rounds/1/tables/1/", "{running}organise/rounds/2/tables/2/", "{running}organise/record/"),
    *("{running}organise/entrants/", "{running}organise/entrants/{entrant}/", "{running}organise/import/"),
    *("{running}organise/cards/", "{finished}", "{finished}bracket/", "{finished}projector/"),
]


@pytest.fixture(scope="module")
def scenes(live_site):
    return json.loads(live_site.shell(SCENES))


@pytest.fixture(scope="module")
def steward(live_site):
    return live_site.accounts("steward", staff=True)[0]


def test_every_page_is_accessible_and_fits_a_phone(open_page, scenes, steward):
    page = open_page(steward, phone=True, dark=True, language="zh-CN")
    for path in PAGES:
        assert page.goto(path.format(**scenes)).ok
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 390, path
        assert_accessible(page)


def test_the_estimate_follows_the_form(open_page, steward):
    page = open_page(steward, timezone_id="Asia/Shanghai")
    page.goto("/tournaments/new/")
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Shanghai")
    page.get_by_label("Players expected").fill("4")
    page.get_by_label("Rounds", exact=True).fill("1")
    expect(page.locator("#estimate")).to_contain_text("About 40 min")
    page.get_by_role("radio", name="Knockout").check()
    expect(page.get_by_label("Advance from each table")).to_be_visible()
    expect(page.get_by_label("Rounds", exact=True)).to_be_hidden()


def test_a_pasted_list_is_corrected_in_the_preview_and_imported(open_page, live_site, steward):
    home = live_site.shell(
        "from tests.tournaments.evening import *\nprint(tournament_of(0).get_absolute_url())"
    ).strip()
    page = open_page(steward, phone=True)
    page.goto(home + "organise/import/")
    page.get_by_label("Or paste the names").fill("Test,Ada,a@example.org\nProbe,Bo,\nMuster,Cy,\nTest,Di,")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("checkbox", name="Cy").uncheck()
    page.get_by_label("Name, second part").select_option("1")
    expect(page.get_by_role("checkbox", name="Ada Test")).to_be_checked()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Import the ticked rows").click()
    expect(page.locator(".rows bdi")).to_have_text(["Ada Test", "Bo Probe", "Di Test"])


def test_a_player_whose_round_is_taken_back_is_told_why_and_has_not_won(open_page, live_site, steward):
    seated, absent = live_site.accounts("misseated", "unseated")
    organiser = live_site.api(steward)
    home = f"tournaments/{organiser.post('tournaments/', json={'name': 'Too soon'}).json()['id']}/"
    for account in (seated, absent):
        organiser.post(f"{home}entrants/", json={"username": account.username}).raise_for_status()
    for step in ("rounds/", "rounds/1/start/"):
        organiser.post(home + step).raise_for_status()
    page = open_page(seated, phone=True)
    page.goto(f"/m/{organiser.get(f'{home}rounds/1/').json()['tables'][0]['match']}/")
    organiser.post(f"{home}orders/", json={"type": "take_back", "round": 1, "reason": "Too soon"}).raise_for_status()
    expect(page.get_by_text("is void, and counts for no rating: Too soon")).to_be_visible()
    expect(page.locator("#result-title")).to_have_text("This match doesn't count.")
