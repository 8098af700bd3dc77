import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible


@pytest.mark.parametrize("phone", [True, False])
def test_the_api_page_lists_routes_and_their_shapes_from_this_site_alone(open_page, live_site, phone):
    page, asked = open_page(phone=phone, dark=phone), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")
    route = page.locator("details", has_text="/api/v1/matches/{match_id}/commands/")
    route.locator("summary").click()
    expect(route).to_contain_text("seen: integer")
    assert all(text and "`" not in text for text in page.locator(".purpose").all_inner_texts())
    assert all(url.startswith(live_site.browser_url) for url in asked)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)
