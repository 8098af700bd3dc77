"""No form repeats its act, whether it is reloaded, tapped twice or sent again after a lost answer."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone

from matches.accounts.models import Invitation, Token, User
from matches.models import Match
from tests.fixtures.forms import must_redirect_after_acting
from tests.fixtures.tables import owner_of, player
from uno_site import sent_forms
from uno_site.models import SentForm

pytestmark = pytest.mark.django_db
TOKENS = "/accounts/tokens/"


def browser(user=None):
    client = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    if user:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def filled_in(client, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def twin_of(client):
    """The same browser, whose answers are dropped."""
    twin = browser()
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


def test_a_second_tap_makes_no_second_token_and_still_shows_the_first():
    ann = browser(player())
    form = filled_in(ann, TOKENS, name="My bot")
    twin_of(ann).post(TOKENS, form)
    key = ann.post(TOKENS, form, follow=True).context["key"]
    assert owner_of(key) == Token.objects.get().user
    assert key not in ann.get(TOKENS).text + SentForm.objects.get().answer


def test_a_new_token_is_not_shown_to_the_browsers_next_account():
    ann = browser(player())
    ann.post(TOKENS, filled_in(ann, TOKENS, name="My bot"))
    ann.force_login(player(), "django.contrib.auth.backends.ModelBackend")
    assert ann.get(TOKENS).context["key"] == ""


@pytest.mark.django_db(transaction=True)
def test_taps_at_the_same_moment_make_one_guest_and_one_table():
    visitor = browser()
    form = filled_in(visitor, "/")

    def tap(client):
        try:
            return client.post("/play-bots/", form).url, client.cookies["sessionid"].value
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        [(address, _)] = set(pool.map(tap, [twin_of(visitor) for _ in range(4)]))
    assert (address, User.objects.count()) == (Match.objects.get().get_absolute_url(), 1)


def test_a_tap_after_the_first_has_logged_in_leads_to_the_same_table():
    visitor = browser()
    form = filled_in(visitor, "/")
    assert visitor.post("/play-bots/", form).url == visitor.post("/play-bots/", form).url


def test_another_browser_gets_no_log_in_by_sending_the_same_form():
    visitor = browser()
    form = filled_in(visitor, "/")
    visitor.post("/play-bots/", form)
    assert not browser().post("/play-bots/", form).cookies


def test_the_admins_forms_act_once_too():
    staff, path = browser(player(is_staff=True)), "/admin/accounts/invitation/add/"
    form = filled_in(staff, path, uses_left=1, expires_at_0="2099-01-01", expires_at_1="12:00")
    assert [staff.post(path, form).status_code for _ in range(2)] == [302, 302]
    assert Invitation.objects.count() == 1


def test_a_form_that_is_shown_anew_or_changed_acts_again():
    ann = browser(player())
    form = filled_in(ann, TOKENS, name="My bot")
    for each in (form, form | {"name": "Another"}, form | {"showing": "1"}, filled_in(ann, TOKENS, name="My bot")):
        ann.post(TOKENS, each)
    assert Token.objects.count() == 4


def test_errors_are_not_kept_and_answers_only_for_a_while():
    ann = browser(player())
    ann.post(TOKENS, filled_in(ann, TOKENS, name="My bot"))
    SentForm.objects.update(at=timezone.now() - timedelta(hours=2))
    assert ann.post(TOKENS, filled_in(ann, TOKENS, name="x" * 99)).status_code == 200
    assert not SentForm.objects.exists()


def test_a_form_whose_first_sending_never_ended_says_so(monkeypatch):
    ann = browser(player())
    ann.post(TOKENS, form := filled_in(ann, TOKENS, name="My bot"))
    SentForm.objects.update(answer="")
    monkeypatch.setattr(sent_forms, "PATIENCE_SECONDS", 0.05)
    assert ("sent already" in ann.post(TOKENS, form).text, Token.objects.count()) == (True, 1)


def test_every_test_fails_whose_form_acts_and_does_not_redirect(rf, settings):
    def view(request):
        return HttpResponse(f"<html>Made {player()}</html>")

    assert "tests.fixtures.forms.must_redirect_after_acting" in settings.MIDDLEWARE
    with pytest.raises(AssertionError, match="must redirect"):
        must_redirect_after_acting(view)(rf.post("/"))
