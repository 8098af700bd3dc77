import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible


def test_the_theme_follows_the_system_until_one_is_chosen(open_page):
    page = open_page(dark=True)
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.click(".site-menu summary")
    page.get_by_role("button", name="Light").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_switching_the_language_keeps_the_page_and_reaches_scripts(open_page):
    page = open_page(phone=True)
    page.goto("/new/")
    page.click(".site-menu summary")
    page.get_by_role("button", name="简体中文").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("新建牌桌")
    assert page.evaluate("async () => (await import('/static/site/i18n.js')).gettext('Copied')") == "已复制"


def test_times_are_shown_in_the_readers_zone(open_page):
    page = open_page(language="zh-CN", timezone_id="Asia/Shanghai")
    page.goto("/")
    shown = page.evaluate("""async () => {
        document.body.innerHTML = '<time datetime="2030-01-01T20:00:00+00:00" data-local="datetime"></time>';
        (await import('/static/site/times.js')).showLocalTimes();
        return document.body.textContent;
    }""")
    assert shown == "2030年1月2日 04:00"


@pytest.mark.parametrize("look", [{"phone": True, "dark": True, "language": "zh-CN"}, {}], ids=["phone", "desktop"])
def test_the_lobbys_pages_are_accessible_and_fit_the_screen(open_page, look):
    page = open_page(**look)

    def check():
        assert_accessible(page)
        assert page.evaluate("() => document.documentElement.scrollWidth") == page.viewport_size["width"]

    page.goto("/new/")
    page.click(".rule-options summary")
    check()
    page.fill("#id_nickname", "W" * 40)
    page.click(".new-submit")
    expect(page.locator("#room")).to_be_visible()
    check()
    page.goto("/")
    page.click(".site-menu summary")
    check()
