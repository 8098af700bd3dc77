"""The browser fixtures must be able to fail."""

import pytest

from tests.fixtures.browser import assert_accessible


def test_pages_are_served_as_to_a_phone_on_plain_http(open_page):
    page = open_page(phone=True)
    page.goto("/admin/login/")
    assert page.evaluate("isSecureContext") is False


def test_an_inline_script_is_blocked_and_noticed(open_page):
    page = open_page()
    page.goto("/admin/login/")
    with page.expect_console_message(lambda message: message.text.startswith("CSP violation")):
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None
    assert "script-src" in open_page.problems.pop()


def test_a_script_error_is_noticed(open_page):
    page = open_page()
    page.goto("/admin/login/")
    with page.expect_event("pageerror"):
        page.evaluate("setTimeout(() => { throw new Error('planted') })")
    assert "planted" in open_page.problems.pop()


def test_a_button_with_no_name_is_not_accessible(open_page):
    page = open_page()
    page.goto("/admin/login/")
    page.evaluate("document.body.append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


def test_an_account_arrives_logged_in(open_page, live_site):
    (admin,) = live_site.accounts("fixture-admin", staff=True)
    page = open_page(admin)
    page.goto("/admin/")
    assert page.url.endswith("/admin/")
