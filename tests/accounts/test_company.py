"""Company sign-in, against an OpenID Connect provider that these tests start."""

import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user
from django.test import Client

from matches.accounts.models import Invitation, User
from matches.accounts.services import security
from matches.service import lobby
from tests.fixtures.provider import oidc_provider
from tests.fixtures.serving import browser_of
from tests.fixtures.settings import read_settings
from tests.fixtures.site import ROOT, free_port
from tests.fixtures.tables import outcome, player, rules
from uno_site.launcher import LaunchError

pytestmark = pytest.mark.django_db

ANN = {"email": "Ann@Example.org", "email_verified": True, "name": "Ann Lee", "preferred_username": "ann.lee"}
START = "/accounts/company/oidc/"


@pytest.fixture(scope="module")
def provider():
    with oidc_provider() as client:
        yield client


@pytest.fixture(autouse=True)
def configure(provider, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")

    def configure(**environment):
        for name, value in read_settings("accounts", **provider.environment | environment).items():
            if name.startswith("UNO_"):
                setattr(settings, name, value)

    configure()
    return configure


@pytest.fixture
def authorise(provider):
    def authorise(client, sub="1", query="", form=None, **claims):
        """Gives the address that the provider sends the browser back to."""
        provider.put(f"/users/{sub}", json={name: each for name, each in (ANN | claims).items() if each is not None})
        there = client.post(START + query, form).url
        return provider.post(there, data={"sub": sub}).headers["Location"]

    return authorise


@pytest.fixture
def sign_in(authorise):
    def sign_in(client=None, **options):
        """Gives who is then signed in, if anyone, and the page that they see."""
        client = client or Client()
        page = client.get(authorise(client, **options), follow=True)
        return (user if (user := get_user(client)).is_authenticated else None), page.text

    return sign_in


def verify(user):
    User.objects.filter(pk=user.pk).update(verified_email=user.email)


def test_a_newcomer_gets_an_account_and_the_same_one_next_time(client, authorise, sign_in):
    assert client.get(authorise(client, query="?next=/ladder/")).url == "/ladder/"
    user = get_user(client)
    assert (user.username, user.name, user.email) == ("ann.lee", "Ann Lee", "ann@example.org")
    assert (user.email_is_verified, user.has_usable_password(), user.is_staff) == (True, False, False)
    assert client.session["_auth_user_backend"] == "django.contrib.auth.backends.ModelBackend"
    assert sign_in(email="renamed@example.org")[0] == user
    assert SocialAccount.objects.get().extra_data == {}


@pytest.mark.parametrize(
    ("claims", "username"),
    [
        ({"preferred_username": "ANN"}, "ANN2"),
        ({"preferred_username": "lee@example.org"}, "lee"),
        ({"preferred_username": None, "name": "李 安 🎉"}, "李_安"),
        ({"preferred_username": "~", "name": "\0", "email": None}, "player"),
        ({"preferred_username": "w" * 300, "name": "w" * 300}, "w" * 64),
    ],
)
def test_any_name_gives_a_valid_username(ann, sign_in, claims, username):
    assert sign_in(**claims)[0].username == username


def test_a_namesake_cannot_pass_for_a_member(sign_in):
    player(display_name="Ann Lee")
    assert sign_in()[0].name == "ann.lee2"


def test_a_guest_keeps_their_matches_and_their_other_browsers_are_logged_out(sign_in):
    guest = player(is_guest=True, display_name="Bo")
    match, other = lobby.create(guest, 2, rules()), browser_of(guest)[0]
    user, _ = sign_in(browser_of(guest)[0])
    assert (user, user.is_guest, user.username) == (match.seats.get().user, False, "ann.lee")
    assert not get_user(other).is_authenticated


@pytest.mark.parametrize("here", [True, False])
@pytest.mark.parametrize("there", [True, False, None])
def test_an_address_links_accounts_only_if_both_sides_verified_it(ann, sign_in, here, there):
    if here:
        verify(ann)
    user, _ = sign_in(email_verified=there)
    assert (user == ann, user.email_is_verified) == (bool(here and there), bool(there))


def test_an_address_that_two_accounts_or_two_people_share_links_nothing(ann, sign_in):
    twin = player(email=ann.email, verified_email=ann.email)
    verify(ann)
    user, page = sign_in()
    assert (user, "Several accounts" in page) == (None, True)
    User.objects.filter(pk=twin.pk).update(is_bot=True)
    assert sign_in()[0] == ann
    user, page = sign_in(sub="successor")
    assert (user, "connected to someone else" in page) == (None, True)


def test_an_owner_connects_and_disconnects_whatever_the_addresses(ann, sign_in):
    browser, other = browser_of(ann)[0], player()
    assert "You can now log in this way" in sign_in(browser, form={"connect": ""}, email="x@example.com")[1]
    assert sign_in()[0] == ann
    user, page = sign_in(browser_of(other)[0], form={"connect": ""})
    assert (user, "belongs to another account" in page) == (other, True)
    browser.post(START + "disconnect/")
    assert sign_in()[0] not in (ann, None)


def test_signing_in_from_a_stale_tab_connects_nothing(ann, sign_in):
    assert sign_in(browser_of(ann)[0])[0] not in (ann, None)


def test_another_provider_with_the_same_ids_opens_no_account(sign_in, configure, provider):
    first, _ = sign_in(email=None)
    configure(UNO_OIDC_URL=provider.environment["UNO_OIDC_URL"].replace("localhost", "127.0.0.1"))
    assert sign_in(email=None)[0] not in (first, None)


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ({"email": "ann@example.com"}, "Only addresses at example.org, example.net"),
        ({"email": "ann@notexample.org"}, "Only addresses at"),
        ({"email": "ann@example.org.example.com"}, "Only addresses at"),
        ({"email": None}, "Only addresses at"),
        ({"email_verified": False}, "has not verified"),
    ],
)
def test_domains_hold_for_newcomers_and_for_those_already_linked(sign_in, configure, claims, reason):
    configure(UNO_ACCESS="members", UNO_OIDC_DOMAINS="@Example.org, example.net")
    assert sign_in()[0]
    for sub in ("1", "2"):
        user, page = sign_in(sub=sub, **claims)
        assert (user, reason in page, User.objects.count()) == (None, True, 1)


def test_a_host_can_vouch_for_a_provider_that_says_nothing_of_verification(sign_in, configure):
    configure(UNO_OIDC_DOMAINS="example.org", UNO_OIDC_TRUST_EMAIL="on")
    assert sign_in(email_verified=None)[0].email_is_verified


def test_a_provider_with_no_domains_lets_no_stranger_into_a_closed_club(client, sign_in, configure):
    configure(UNO_ACCESS="members")
    user, page = sign_in()
    assert (user, "by invitation" in page) == (None, True)
    query = f"?invitation={Invitation.objects.create().code}"
    assert f'action="{START}{query}"' in client.get("/accounts/signup/" + query).text
    assert sign_in(query=query)[0]
    assert "used up" in sign_in(sub="2", email=None, query=query)[1]
    configure(UNO_ACCESS="members", UNO_OIDC_SIGNUP="open")
    assert sign_in(sub="2", email=None)[0]


def test_a_suspended_member_is_told_why(sign_in):
    security.suspend(sign_in()[0], "Spam")
    user, page = sign_in()
    assert (user, "This account is suspended. Spam" in page) == (None, True)


def test_an_answer_works_once_and_only_in_the_browser_that_asked(client, authorise):
    back, stranger = authorise(client, query="?next=https://example.com/"), Client()
    assert "Try again" in stranger.get(back, follow=True).text
    assert not get_user(stranger).is_authenticated
    assert client.get(back).url == "/"
    assert "Try again" in client.get(back, follow=True).text


def test_the_request_carries_a_pkce_challenge(client):
    assert parse_qs(urlsplit(client.post(START).url).query)["code_challenge_method"] == ["S256"]


def test_cancelling_a_bad_code_and_a_dead_provider_are_explained(client, authorise, configure):
    state = "&state=" + parse_qs(urlsplit(client.post(START).url).query)["state"][0]
    for rest in (state, ""):
        assert "You cancelled" in client.get(START + "callback/?error=access_denied" + rest, follow=True).text
    assert "refused this site" in client.get(authorise(client).replace("code=", "code=x"), follow=True).text
    configure(UNO_OIDC_URL=f"http://127.0.0.1:{free_port()}")
    assert "be reached" in client.post(START, follow=True).text
    assert not User.objects.exists()


def test_an_account_with_no_password_keeps_its_way_in_and_can_delete_itself(client, sign_in):
    user, _ = sign_in(client)
    assert "only way to log in" in client.post(START + "disconnect/", follow=True).text
    assert client.get("/accounts/download/").json()["sign_ins"][0]["uid"] == "1"
    assert "not your username" in client.post("/accounts/delete/", {"username": "bo"}).text
    client.post("/accounts/delete/", {"username": "Ann.Lee"})
    assert (User.objects.get().is_active, SocialAccount.objects.count()) == (False, 0)
    assert sign_in()[0] not in (user, None)


def test_it_can_replace_passwords_for_all_but_superusers(client, ann, admin_user, post, sign_in, configure):
    configure(UNO_PASSWORDS="off")
    for path in ("/accounts/login/", "/accounts/signup/"):
        page = client.get(path).text
        assert ("Use your company account" in page, 'type="password"' in page) == (True, False)
    credentials = {"username": "ann", "password": "right horse"}
    for path in ("/accounts/login/", "/admin/login/", "/accounts/signup/", "/accounts/reset/"):
        assert "This site has no passwords" in client.post(path, credentials).text
    assert outcome(post("tokens", **credentials)) == outcome(post("accounts", **credentials)) == (403, "passwords_off")
    assert not get_user(client).is_authenticated
    client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert get_user(client) == admin_user
    assert sign_in()[0]


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"UNO_OIDC_SECRET": ""}, "UNO_OIDC_SECRET"),
        ({"UNO_OIDC_URL": "id.example.org"}, "UNO_OIDC_URL"),
        ({"UNO_OIDC_DOMAINS": "*.example.org"}, "UNO_OIDC_DOMAINS"),
        ({"UNO_FEISHU_CLIENT_ID": "a"}, "UNO_FEISHU_SECRET"),
        (
            {"UNO_PASSWORDS": "off", "UNO_OIDC_URL": "", "UNO_OIDC_SECRET": "", "UNO_OIDC_CLIENT_ID": ""},
            "UNO_PASSWORDS",
        ),
    ],
)
def test_a_half_made_setting_is_named(configure, environment, named):
    with pytest.raises(LaunchError, match=named):
        configure(**environment)


def test_a_web_process_starts_without_loading_any_provider():
    code = "import sys, uno_site.asgi, uno_site.urls; print([m for m in sys.modules if m == 'jwt' or 'oauth2' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "[]"
