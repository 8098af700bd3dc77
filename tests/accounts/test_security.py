import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from matches.accounts.models import User
from matches.accounts.services import security, tokens
from matches.common import limits
from tests.fixtures.tables import owner_of

NEW = {"new_password1": "another horse", "new_password2": "another horse"}


def log_in(username="ann", password="right horse", address="127.0.0.1"):
    return Client().post("/accounts/login/", {"username": username, "password": password}, REMOTE_ADDR=address)


def lock_out():
    for username in ("ann", "ANN", "Ann", "ａnn", "aNn"):
        log_in(username, "wrong")


def act(client, action, user):
    return client.post("/admin/accounts/user/", {"action": action, "_selected_action": user.pk}, follow=True)


def use_link(text):
    browser = Client()
    form = browser.get(re.search(r"/accounts/reset/[\w-]+/[\w-]+/", text)[0], follow=True)
    return browser.post(form.request["PATH_INFO"], NEW)


def test_logging_in_ignores_the_names_case(ann, post):
    assert log_in("aNN").status_code == 302
    assert owner_of(post("tokens", username="ANN", password="right horse").json()["token"]) == ann


def test_five_wrong_passwords_lock_that_name_at_that_address(ann, post):
    lock_out()
    assert log_in().status_code == 429
    assert post("tokens", username="ann", password="right horse").json()["code"] == "locked_out"


def test_wrong_passwords_through_the_api_count_too(ann, post):
    assert [post("tokens", username="ann", password="wrong").status_code for _ in range(5)] == [400] * 4 + [429]


def test_a_lock_out_spares_colleagues_and_the_owner_elsewhere(ann):
    User.objects.create_user("bob", password="right horse")
    lock_out()
    assert (log_in("bob").status_code, log_in(address="127.0.0.2").status_code) == (302, 302)


def test_a_lock_out_ends_by_itself(ann):
    lock_out()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert log_in().status_code == 302


@pytest.mark.parametrize("path", ["/accounts/logout/", "/admin/logout/"])
def test_logging_out_rechecks_sockets(client, ann, rechecks, path):
    client.force_login(ann)
    assert rechecks(lambda: client.post(path)) == [ann.pk]


def test_a_named_token_is_shown_once_and_can_be_revoked(client, ann, rechecks):
    client.force_login(ann)
    key = client.post("/accounts/tokens/", {"name": "My bot"}, follow=True).context["key"]
    assert owner_of(key) == ann
    assert key not in client.get("/accounts/tokens/").text
    assert rechecks(lambda: client.post(f"/accounts/tokens/{ann.tokens.get().pk}/revoke/")) == [ann.pk]
    assert owner_of(key) is None


def test_nobody_revokes_anothers_token(client, ann):
    tokens.issue(ann)
    client.force_login(User.objects.create_user("bob"))
    assert client.post(f"/accounts/tokens/{ann.tokens.get().pk}/revoke/").status_code == 404


def test_a_program_logs_out_by_revoking_its_token(client, ann):
    headers = {"Authorization": f"Token {tokens.issue(ann)}"}
    assert [client.delete("/api/v1/tokens/current/", headers=headers).status_code for _ in range(2)] == [204, 401]


def test_old_log_ins_make_room_for_new_ones_but_named_tokens_stay(ann):
    named, first, *rest = (security.grant_token(ann, name) for name in ["bot"] + [""] * 51)
    assert [owner_of(key) for key in (named, first, rest[0])] == [ann, None, ann]


def test_changing_the_password_logs_out_other_devices_but_not_this_one(client, ann, rechecks):
    other, key = Client(), tokens.issue(ann)
    for browser in (client, other):
        browser.force_login(ann)
    assert rechecks(lambda: client.post("/accounts/password/", {"old_password": "right horse", **NEW})) == [ann.pk]
    assert [browser.get("/accounts/").status_code for browser in (client, other)] == [200, 302]
    assert owner_of(key) is None


def test_changing_the_email_address_takes_the_password(client, ann):
    client.force_login(ann)
    for password, email in [("wrong", "ann@example.org"), ("right horse", "new@example.org")]:
        client.post("/accounts/email/", {"email": "new@example.org", "password": password})
        assert User.objects.get().email == email


def test_a_mailed_link_leads_to_the_sites_own_address_and_resets_the_password(client, ann, settings, mailoutbox):
    settings.EMAIL_HOST, settings.UNO_PUBLIC_URL = "localhost", "https://uno.example.org"
    key = tokens.issue(ann, "named")
    client.post("/accounts/reset/", {"email": "ANN@example.org"}, headers={"Host": "other.example.org"})
    assert "https://uno.example.org/accounts/reset/" in mailoutbox[0].body
    use_link(mailoutbox[0].body)
    assert (log_in(password="another horse").status_code, owner_of(key)) == (302, None)


def test_without_mail_the_reset_page_points_to_the_admin(client, ann, mailoutbox):
    assert "Ask its admin" in client.post("/accounts/reset/", {"email": ann.email}).text
    assert not mailoutbox


def test_an_admins_link_works_once_and_ends_a_lock_out(admin_client, ann):
    lock_out()
    page = act(admin_client, "make_reset_links", ann).text
    assert use_link(page).status_code == 302
    assert "has been used" in use_link(page).text
    assert log_in(password="another horse").status_code == 302


def test_an_account_that_staff_add_chooses_its_own_password(client, db):
    client.force_login(User.objects.create_user("org", is_staff=True))
    use_link(client.post("/admin/accounts/user/add/", {"username": "ann", "is_active": "on"}, follow=True).text)
    assert log_in(password="another horse").status_code == 302


def test_staff_suspend_an_account_and_lift_the_suspension(client, ann, rechecks):
    key = tokens.issue(ann)
    client.force_login(User.objects.create_user("org", is_staff=True))
    assert rechecks(lambda: act(client, "suspend", ann)) == [ann.pk]
    assert owner_of(key) is None
    act(client, "reinstate", ann)
    assert owner_of(key) == ann


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/", "/api/v1/tokens/"])
def test_a_suspended_players_right_password_is_no_failure(client, ann, path):
    def attempt(password):
        kind = {"content_type": "application/json"} if path.startswith("/api/") else {}
        return client.post(path, {"username": "ann", "password": password}, **kind)

    security.suspend(ann, "Spam")
    for _round in range(2):
        for _attempt in range(4):
            attempt("wrong")
        for _attempt in range(6):
            assert "This account is suspended. Spam" in attempt("right horse").text
    security.reinstate(ann)
    assert log_in().status_code == 302


def test_a_lock_out_hides_whether_a_suspended_players_password_is_right(ann):
    security.suspend(ann, "Spam")
    lock_out()
    assert (log_in().status_code, "Spam" in log_in().text) == (429, False)


def test_only_its_owner_learns_why_an_account_is_suspended(ann):
    security.suspend(ann, "Cheating")
    assert ("Cheating" in log_in().text, "suspended" in log_in(password="wrong").text) == (True, False)


@pytest.mark.parametrize("field", ["is_staff", "is_superuser", "email"])
def test_staff_can_neither_promote_nor_take_over_an_account(client, ann, admin_user, field):
    client.force_login(User.objects.create_user("org", is_staff=True))
    form = {"username": "Ann", "is_active": "on", field: "org@example.org"}
    assert client.post(f"/admin/accounts/user/{ann.pk}/change/", form).status_code == 302
    assert getattr(User.objects.get(pk=ann.pk), field) == getattr(ann, field)
    assert "/accounts/reset/" not in act(client, "make_reset_links", ann).text
    act(client, "suspend", admin_user)
    assert User.objects.get(pk=admin_user.pk).is_active


def test_an_address_that_signs_up_without_end_is_told_to_wait(post, monkeypatch):
    monkeypatch.setitem(limits.RATES, "signup", limits.Rate(2, limits.HOUR))
    limits.forget()
    assert [post("accounts", username=name, password="right horse").status_code for name in "abc"] == [201, 201, 429]
    limits.forget()


def test_logging_in_as_another_closes_the_sockets_of_the_last_account(client, ann, rechecks):
    client.force_login(bob := User.objects.create_user("bob"))
    client.get("/accounts/")
    assert rechecks(lambda: client.post("/accounts/login/", {"username": "Ann", "password": "right horse"})) == [bob.pk]
    assert f'name="account" content="{client.cookies["account"].value}"' in client.get("/").text
