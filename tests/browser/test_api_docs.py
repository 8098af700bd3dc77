import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible


def open_route(page, method, path):
    route = page.locator(f".opblock-{method}", has=page.locator(f"[data-path='/api/v1/{path}']"))
    route.locator(".opblock-summary-method").click()
    return route


@pytest.mark.parametrize("phone", [True, False])
def test_the_api_page_lists_routes_and_their_shapes_from_this_site_alone(open_page, live_site, phone):
    page, asked = open_page(phone=phone, dark=phone, language="zh-CN" if phone else "en"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")
    route = open_route(page, "post", "matches/{match_id}/commands/")
    expect(route).to_contain_text('"seen"')
    expect(page.locator(".opblock-summary-description")).to_have_count(page.locator(".opblock").count())
    assert all(url.startswith(live_site.browser_url) for url in asked)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)
    route.get_by_role("tab", name="Schema").first.click()
    expect(route.locator(".model").first).to_be_visible()


def test_a_trial_request_acts_for_the_token_and_not_for_the_browsers_log_in(open_page, live_site):
    reader, program = live_site.accounts("docs_reader", "docs_program")
    page = open_page(reader)
    page.goto("/api/v1/docs/")
    route = open_route(page, "get", "accounts/me/")
    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text("unauthorized")

    page.locator(".auth-wrapper .authorize").click()
    token = page.locator(".auth-container", has_text="Authorization")
    token.get_by_role("textbox").fill(f"Token {program.token}")
    token.locator("button.authorize").click()
    token.get_by_role("button", name="Close").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text("docs_program")
