"""Evenings in a room, from the first form to the podium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournaments_evening import draw, follow, press, start
from tests.fixtures.browser import assert_accessible


def create(desk, names, fields, format="Swiss", players="Single players"):
    desk.goto("/tournaments/new/")
    desk.get_by_label("Name", exact=True).fill("Cards in the canteen")
    desk.get_by_role("radio", name=format).check()
    press(desk, players)
    desk.get_by_label("Play with real cards").check()
    for online in ("Wait for a no-show", "Seconds a turn"):
        expect(desk.get_by_label(online)).to_be_hidden()
    for name, value in fields.items():
        desk.locator(f"[name={name}]").fill(value)
    press(desk, "Create the tournament")
    follow(desk, "Add or check in players")
    follow(desk, "Import a list")
    desk.get_by_label("Or paste the names").fill("\n".join(names))
    press(desk, "Preview")
    press(desk, "Import the ticked rows")
    press(desk, "Check everyone in")


def scan_card(desk, phone, name):
    follow(desk, "Print cards")
    phone.goto(desk.locator(".ticket", has_text=name).get_by_role("link").get_attribute("href"))
    press(phone, name)


def type_slips(desk, tables, totals):
    """By keyboard alone. The last slip leads back to the desk."""
    follow(desk, "Type in results")
    for table in tables:
        expect(desk.get_by_label("Table number on the slip")).to_be_focused()
        desk.keyboard.type(f"{table}\n")
        expect(desk.locator("[name=score0]")).to_be_focused()
        desk.wait_for_load_state()
        if len(tables) == 1:
            assert_accessible(desk)
        desk.keyboard.type("".join(f"{total + table}\n" for total in totals))
        expect(desk.get_by_text(f"Table {table} is in")).to_be_visible()


@pytest.mark.long
def test_forty_players_play_a_swiss_on_paper(live_site, open_page):
    desk, wall, phone = open_page(*live_site.accounts("paper-desk", staff=True)), open_page(), open_page(phone=True)
    given = ["Ada", "Björn", "Carmen", "Dmitri", "Efua", "Farouk", "Grace", "Hiro"]
    names = [f"{first} {last}" for last in ("Lund", "Okafor", "Rossi", "Silva", "Vanderbilt-Wu") for first in given]
    create(desk, names, {"rounds": "1", "final_size": "4", "round_minutes": "30"})
    scan_card(desk, phone, "Ada Lund")
    wall.goto(f"{phone.url}projector/")
    draw(desk, "Round 1")
    start(desk)
    own = int(re.search(r"Table (\d+) · Seat", phone.locator(".your-seat").inner_text())[1])
    expect(wall.get_by_role("timer").first).to_have_text(re.compile(r"2\d:\d\d"))
    for page in (phone, wall, desk):
        assert_accessible(page)
    follow(desk, "Print the slips")
    expect(desk.locator(".slip")).to_have_count(10)
    assert_accessible(desk)

    follow(phone, "Keep score")
    assert_accessible(phone)
    press(phone, "Open the scorepad")
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"2\d:\d\d"))
    assert_accessible(phone)
    names_fit = "(names) => names.every((name) => name.scrollWidth <= name.clientWidth)"
    assert phone.locator(".pad-who bdi").evaluate_all(names_fit)
    phone.locator("[data-winner]", has_text="Ada Lund").tap()
    assert phone.locator(".entry-hand bdi").evaluate_all(names_fit)
    for _hand in range(3):
        for digit in "250":
            phone.locator("#entry-keys").get_by_role("button", name=digit, exact=True).tap()
        phone.locator("#entry-next").tap()
    follow(desk, "Desk")
    expect(desk.get_by_text("9 tables in play")).to_be_visible()
    type_slips(desk, [table for table in range(1, 11) if table != own], [500, 310, 120, 0])
    expect(desk.get_by_text("Corrected")).to_have_count(0)
    draw(desk, "Final")
    start(desk)
    finalists = desk.locator(".chairs .player").all_inner_texts()
    type_slips(desk, [1], [20, 510, 90, 300])
    press(desk, "Finish the tournament")
    expect(wall.locator(".podium a")).to_have_text([finalists[seat] for seat in (1, 3, 2)])
    assert_accessible(wall)


@pytest.mark.long
def test_eight_pairs_play_a_knockout(live_site, open_page):
    desk, phones = open_page(*live_site.accounts("pairs-desk", staff=True)), [open_page(phone=True) for _ in range(2)]
    names = [f"{first} {last}" for last in ("Ames", "Brandt", "Chen", "Diaz") for first in ("Ines", "Jo", "Kofi", "Lu")]
    create(desk, names, {}, "Knockout", "Fixed pairs")
    for phone, name in zip(phones, ("Ines Ames", "Lu Diaz"), strict=True):
        scan_card(desk, phone, name)
        follow(desk, "Entrants")
    assert_accessible(desk)
    follow(phones[0], "Choose a partner")
    assert_accessible(phones[0])
    phones[0].get_by_role("listitem").filter(has_text="Lu Diaz").get_by_role("button").tap()
    follow(phones[1], "Answer")
    press(phones[1], "Accept")
    expect(phones[0].get_by_text("You play with Lu Diaz.")).to_be_visible()
    assert_accessible(phones[0])
    press(desk, "Pair all in this order")
    for title, tables in (("Round 1", 4), ("Round 2", 2), ("Final", 1)):
        draw(desk, title)
        start(desk)
        winners = desk.locator(".chairs .player").first.inner_text()
        type_slips(desk, range(1, tables + 1), [500, 200])
    press(desk, "Finish the tournament")
    follow(desk, "See the podium")
    expect(desk.locator(".podium a").first).to_have_text(winners)
    assert " & " in winners
    assert_accessible(desk)
