"""A link to pass on names an address that other devices reach, or its page says why it can't."""

import io
import platform
import socket
from types import SimpleNamespace

import openpyxl
import psutil
import pytest
from django.conf import settings as site_settings
from django.template import engines
from django.test import RequestFactory

from matches.common import links
from matches.service import lobby
from matches.tournaments.services import entries
from tests.fixtures.tables import player, rules
from tests.tournaments.evening import boss, tournament_of
from uno_site.management.commands.up import ways_in

WARNING = "only on this computer"


@pytest.fixture
def machine(settings, monkeypatch, tmp_path):
    def be(kind, address=None, listening="0.0.0.0"):
        settings.UNO_LISTEN_HOST = listening
        addresses = [SimpleNamespace(family=socket.AF_INET, address=each) for each in ("127.0.0.1", address) if each]
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=True)})
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"eth0": addresses})
        monkeypatch.setattr(links, "CONTAINER_FILES", [tmp_path if kind == "container" else tmp_path / "none"])
        monkeypatch.setattr(platform, "release", lambda: "6.6.87.2-microsoft-standard-WSL2" if kind == "wsl" else "6.1")
        monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
        links.in_container_or_wsl.cache_clear()

    yield be
    links.in_container_or_wsl.cache_clear()


def link_seen_at(host):
    request = RequestFactory().get("/", headers={"Host": f"{host}:8000"})
    return engines["django"].from_string("{% load design %}{% copy_link '/m/abc/' %}").render({}, request)


@pytest.mark.parametrize(
    ("kind", "address", "listening", "opened_at", "named", "advice"),
    [
        ("laptop", "192.0.2.7", "0.0.0.0", "127.0.0.1", "192.0.2.7", None),
        ("laptop", "172.17.0.2", "0.0.0.0", "localhost", "172.17.0.2", None),
        ("laptop", "192.0.2.7", "127.0.0.1", "localhost", "localhost", "--host 0.0.0.0"),
        ("laptop", "192.0.2.7", "127.0.1.1", "127.0.1.1", "127.0.1.1", "--host 0.0.0.0"),
        ("laptop", "192.0.2.7", "::1", "uno.localhost", "uno.localhost", "--host 0.0.0.0"),
        ("laptop", None, "0.0.0.0", "localhost", "localhost", "Connect the computer"),
        ("container", "172.17.0.2", "0.0.0.0", "localhost", "localhost", "container or WSL"),
        ("container", "172.17.0.2", "0.0.0.0", "172.17.0.2", "172.17.0.2", "container or WSL"),
        ("container", "172.17.0.2", "0.0.0.0", "172.20.1.5", "172.20.1.5", None),
        ("container", "192.0.2.7", "0.0.0.0", "192.0.2.7", "192.0.2.7", None),
        ("wsl", "172.29.4.9", "0.0.0.0", "localhost", "localhost", "container or WSL"),
    ],
)
def test_a_link_works_elsewhere_or_says_what_to_do(machine, kind, address, listening, opened_at, named, advice):
    machine(kind, address, listening)
    drawn = link_seen_at(opened_at)
    assert f'value="http://{named}:8000/m/abc/"' in drawn
    assert (WARNING in drawn and advice in drawn) if advice else WARNING not in drawn


@pytest.mark.parametrize(("public", "warned"), [("https://uno.example.org", False), ("http://localhost:8000", True)])
def test_a_link_prefers_the_public_address(machine, settings, public, warned):
    machine("container", "172.17.0.2")
    settings.UNO_PUBLIC_URL = public
    drawn = link_seen_at("localhost")
    assert (f'value="{public}/m/abc/"' in drawn, "Set <code>UNO_PUBLIC_URL" in drawn) == (True, warned)


@pytest.mark.parametrize("kind", ["laptop", "container", "wsl"])
def test_the_greeting_offers_no_address_of_a_container_or_wsl(machine, kind):
    machine(kind, "172.17.0.2")
    said = " ".join(ways_in("0.0.0.0", 8000))
    assert ("http://172.17.0.2:8000/" in said, "UNO_PUBLIC_URL" in said) == (kind == "laptop", kind != "laptop")


@pytest.mark.django_db
@pytest.mark.parametrize(("host", "warnings"), [("localhost", 1), ("192.0.2.7", 0)])
def test_every_page_with_a_link_to_pass_on_warns_once(machine, client, admin_client, host, warnings):
    machine("container", "172.17.0.2")
    tournament = tournament_of(2)
    guest = entries.enter_guest(tournament, boss(), "Ann")
    home = tournament.get_absolute_url()
    client.force_login(boss(), "django.contrib.auth.backends.ModelBackend")
    paths = [f"{home}{end}" for end in ("projector/", "organise/cards/", f"organise/entrants/{guest.pk}/")]
    paths.append(lobby.create(boss(), 2, rules()).get_absolute_url())
    pages = [client.get(path, headers={"Host": host}) for path in paths]
    reset = {"action": "make_reset_links", "_selected_action": player().pk}
    pages.append(admin_client.post("/admin/accounts/user/", reset, headers={"Host": host}, follow=True))
    assert [(page.status_code, page.text.count(WARNING)) for page in pages] == [(200, warnings)] * 5


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("host", "heading"), [("localhost", "Replay (opens only on the site's own computer)"), ("192.0.2.7", "Replay")]
)
def test_a_workbook_says_if_its_links_open_nowhere_else(machine, client, host, heading):
    machine("container", "172.17.0.2")
    book = client.get(f"{tournament_of(2).get_absolute_url()}standings.xlsx", headers={"Host": host}).content
    assert openpyxl.load_workbook(io.BytesIO(book))["Results"]["G1"].value == heading


def test_no_template_draws_a_qr_code_without_the_warning():
    texts = {path.name: path.read_text() for path in site_settings.TEMPLATES_DIR.rglob("*.html")}
    with_codes = {name: text for name, text in texts.items() if "{% qr_code" in text}
    assert with_codes
    assert [name for name, text in with_codes.items() if "link_warning" not in text and "copy_link" not in text] == []
