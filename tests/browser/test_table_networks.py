"""The table on a quick network, and with 400 ms of delay."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.proxy import Proxy
from tests.fixtures.site import wait_for
from tests.fixtures.table import card, deal, expect_hand, expect_top

HANDS = ["R1 G1 G2 B7 B8", "R2 G3 B1 B3 B4 B6"]


@pytest.fixture(scope="module")
def players(own_site):
    return own_site.accounts("ann", "bob")


@pytest.fixture(params=[0, 400], ids=["quick", "400ms"])
def network(request, own_site):
    with Proxy(own_site, request.param) as proxy:
        yield proxy


@pytest.fixture
def match(own_site, players):
    return deal(own_site, players, HANDS, must_play=False)


@pytest.fixture
def page(open_page, own_site, match, network):
    page = open_page(match.players[0], site=own_site, phone=True, reduced_motion="reduce")
    page.clock.install()
    return match.visit(page, network.url)


def expect_status(page, status):
    expect(page.locator("#connection")).to_have_attribute("data-status", status)


def test_a_reload_and_a_second_tab_keep_the_seat_and_play_each_move_once(page, match, network):
    network.lose("up")
    card(page, "R1").tap()
    page.reload()
    expect_hand(page, "G1 G2 B7 B8")
    match.move(1, "play", card="R2")

    second = match.visit(page.context.new_page(), network.url)
    expect(second.locator("#moves li")).to_have_count(3)
    card(second, "G2").tap()
    expect_hand(page, "G1 B7 B8")
    assert [command["card"] for command in match.commands()] == ["R1", "R2", "G2"]


def test_a_phone_that_slept_catches_up_and_does_not_repeat_a_move_whose_answer_was_lost(page, match, network):
    network.lose("down")
    page.get_by_role("button", name="Draw", exact=True).tap()
    wait_for(match.commands, "the draw to reach the server")
    network.lose("up")
    match.move(1, "play", card="R2")

    page.clock.fast_forward(60_000)
    expect_hand(page, "R1 Y1 G1 G2 B7 B8")
    expect_top(page, "R2")
    expect_status(page, "live")
    card(page, "G2").tap()
    expect_top(page, "G2")
    assert [command["type"] for command in match.commands()] == ["draw", "play", "play"]
    expect(page.locator("#moves li")).to_have_count(4)
    expect(page.locator("#toast")).to_be_hidden()


@pytest.mark.parametrize("network", [400], indirect=True)
def test_a_move_made_while_the_server_is_down_is_played_once_it_is_back(page, match, own_site):
    own_site.kill()
    try:
        expect(page.locator("#connection")).to_have_text("Reconnecting…", use_inner_text=True)
        card(page, "R1").tap()
        card(page, "R1").tap()
    finally:
        own_site.start()
    expect_hand(page, "G1 G2 B7 B8")
    expect_status(page, "live")
    assert match.commands() == [{"type": "play", "card": "R1"}]
