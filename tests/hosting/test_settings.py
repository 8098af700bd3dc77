import re

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection, transaction

from uno_site.notices import is_outage


def test_behind_https_the_deployment_check_is_clean(make_site):
    site = make_site(UNO_PUBLIC_URL="https://uno.example.org/")
    assert "no issues" in site.manage("check", "--deploy", "--fail-level=WARNING").stdout


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/admin/login/", "/no/such/page/"])
def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(client, path):
    policy = client.get(path, headers={"Host": "testserver"}).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    own = {"'self'", "ws://testserver", "wss://testserver"}
    assert set(re.findall(r"(?<=[^;] )[^ ;]+", policy)) == {*own, "'none'", "data:"}


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True)


@pytest.mark.django_db
def test_a_query_that_is_at_fault_is_not_called_an_outage():
    with pytest.raises(OperationalError) as raised, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT repeat('ab', 2000000000)")
    assert not is_outage(raised.value)


def test_every_setting_is_in_the_hosting_page():
    sources = [path for folder in ("uno_site", "matches") for path in (settings.BASE_DIR / folder).rglob("*.py")]
    read = {name for path in sources for name in re.findall(r'"(UNO_[A-Z_]+|[A-Z]+_URL)"', path.read_text())}
    page = (settings.BASE_DIR / "docs/hosting.md").read_text()
    assert "UNO_DATA_DIR" in read
    assert {name for name in read if f"`{name}`" not in page} == set()
