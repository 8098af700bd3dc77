"""An evening at a members-only club that signs in with its company's provider."""

import re

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.provider import oidc_provider
from tests.fixtures.site import Site


@pytest.fixture
def own_site():
    closed = {"UNO_ACCESS": "members", "UNO_PASSWORDS": "off", "UNO_OIDC_DOMAINS": "example.org", "no_proxy": "*"}
    with oidc_provider() as provider, Site(**closed, **provider.environment) as site:
        for name in ("ann", "bo"):
            provider.put(f"/users/{name}", json={"email": f"{name}@example.org", "email_verified": True})
        yield site
        assert "Traceback" not in site.log


def sign_in(page, name):
    # The provider's page names a style sheet on the internet.
    page.route(re.compile("^https:"), lambda route: route.abort())
    page.get_by_role("button", name="Use your company account").click()
    page.get_by_placeholder("sub").fill(name)
    page.get_by_role("button", name="Authorize").click()


def test_a_member_invites_a_guest_who_plays_and_then_joins_the_club(open_page, own_site):
    ann, bo = open_page(site=own_site), open_page(phone=True, site=own_site)
    ann.goto("/new/")
    expect(ann.get_by_text("This club is for its members.")).to_be_visible()
    assert_accessible(ann)
    sign_in(ann, "ann")
    ann.get_by_role("button", name="Create table").click()

    bo.goto(ann.get_by_label("Invitation link").input_value())
    bo.get_by_label("Your nickname").fill("Bo")
    bo.get_by_role("button", name="Take a seat").click()
    expect(bo.get_by_text("2 of 4 seats taken")).to_be_visible()
    ann.get_by_role("button", name="Start with those present").click()
    expect(bo.get_by_role("group", name="Hand").get_by_role("button").first).to_be_visible()
    table = bo.url

    bo.goto("/ladder/")
    expect(bo.get_by_text("This club is for its members.")).to_be_visible()
    sign_in(bo, "bo")
    expect(bo).to_have_url(re.compile("/ladder/$"))
    bo.goto(table)
    expect(bo.get_by_role("group", name="Hand").get_by_role("button").first).to_be_visible()

    bo.goto("/accounts/delete/")
    bo.get_by_label("Type your username to confirm").fill("bo")
    bo.get_by_role("button", name="Delete my account for good").click()
    expect(bo.get_by_text("Your account is deleted.")).to_be_visible()
