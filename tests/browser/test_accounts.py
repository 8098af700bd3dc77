import re

from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible


def test_a_newcomer_signs_up_makes_a_token_and_deletes_the_account(open_page):
    page = open_page(phone=True)
    page.goto("/accounts/signup/?next=/accounts/")
    assert_accessible(page)
    page.get_by_label("Username").fill("新来的")
    page.get_by_label("Password").fill("right horse")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("Welcome, 新来的!")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Manage tokens").click()
    page.get_by_label("What is the token for?").fill("My bot")
    page.get_by_role("button", name="Create token").click()
    expect(page.get_by_label("New token")).to_have_value(re.compile("^uno_"))
    assert_accessible(page)
    page.reload()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)

    page.goto("/accounts/delete/")
    assert_accessible(page)
    page.get_by_label("Current password").fill("right horse")
    page.get_by_role("button", name="Delete my account for good").click()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()


def test_a_wrong_password_is_explained_in_chinese(open_page):
    page = open_page(dark=True, language="zh-CN")
    page.goto("/accounts/login/")
    page.get_by_label("用户名").fill("nobody")
    page.get_by_label("密码").fill("wrong horse")
    page.get_by_role("button", name="登录").click()
    expect(page.get_by_role("alert")).to_have_text("用户名或密码错误。")
    assert_accessible(page)
