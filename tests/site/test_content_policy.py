import pytest
from django.templatetags.static import static

pytestmark = pytest.mark.django_db


def connections(response):
    directives = [each.split() for each in response.headers["Content-Security-Policy"].split(";")]
    [sources] = [sources for name, *sources in directives if name == "connect-src"]
    return set(sources) - {"'self'"}


@pytest.mark.parametrize(
    ("host", "secure", "expected"),
    [
        ("192.168.1.20:8000", False, {"ws://192.168.1.20:8000", "wss://192.168.1.20:8000"}),
        ("UNO.example.org", True, {"wss://uno.example.org"}),
        ("uno.example.org:8443", True, {"wss://uno.example.org:8443"}),
        ("[fd00::1]:8443", True, {"wss://*:8443"}),
        ("a.test; script-src *", False, set()),
        ("a.test wss:", False, set()),
        ("a.test,b.test", False, set()),
        ("*", False, set()),
    ],
)
def test_the_policy_names_the_sockets_of_the_address_that_was_asked_for(client, host, secure, expected):
    assert connections(client.get("/", headers={"Host": host}, secure=secure)) == expected


def test_the_public_address_is_named_whatever_a_proxy_calls_the_site(client, settings):
    settings.UNO_PUBLIC_URL = "https://uno.example.org:8443"
    assert "wss://uno.example.org:8443" in connections(client.get("/", headers={"Host": "127.0.0.1:8000"}))


def test_a_file_that_is_kept_for_everybody_names_nobodys_address(client):
    response = client.get(static("site/logo.svg"), headers={"Host": "first.test"})
    assert response.status_code == 200
    assert "first.test" not in response.headers["Content-Security-Policy"]
