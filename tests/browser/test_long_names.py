"""The longest names, in the widest letter, widen no page on a phone. It tries every page that `roles` lists."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from matches.accounts import names
from matches.accounts.models import User
from matches.ladder.services import rating
from tests.fixtures.club import Club
from tests.fixtures.serving import browser_of, web_processes
from tests.roles.expected import EXPECTED

pytestmark = pytest.mark.django_db(transaction=True)

TOO_WIDE = """() => document.documentElement.scrollWidth > screen.width"""


@pytest.fixture
def own_site():
    with web_processes() as (web,):
        yield web


def pages_with_long_names():
    owner = User.objects.create(username="W" * names.USERNAME_LENGTH, email=f"{'w' * 64}@example.org", is_staff=True)
    club = Club(owner, owner)
    rating.rate_waiting()
    owner.seats.update(arrived_at=timezone.now())  # Or the tournament's pages would send them to their table.
    for user in User.objects.exclude(pk=owner.pk):
        user.username = str(user.pk).rjust(names.USERNAME_LENGTH, "W")
        user.display_name = user.display_name and "W" * names.NICKNAME_LENGTH
        user.save()
    client = browser_of(owner)[0]

    def shows_a_name(path):
        response = client.get(path)
        is_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
        return is_page and "WWWW" in response.text.partition("<main")[2]

    listed = [path for method, path, who, _ in EXPECTED if method == "GET" and who and "private" not in path]
    paths = [path.format(**club.names) for path in [*listed, "/m/{over}/result/"] if not path.startswith("/api/")]
    return SimpleNamespace(session=client.session.session_key), list(filter(shows_a_name, paths))


def test_no_page_scrolls_sideways(open_page, own_site):
    with ThreadPoolExecutor(1) as thread:  # Playwright's event loop holds this one, and services ring the doorbell.
        owner, paths = thread.submit(pages_with_long_names).result()
        thread.submit(lambda: connection.close())
    page = open_page(owner, phone=True, site=own_site)

    def is_too_wide(path):
        page.goto(path)
        return page.evaluate(TOO_WIDE)

    assert len(paths) > 20
    assert list(filter(is_too_wide, paths)) == []
