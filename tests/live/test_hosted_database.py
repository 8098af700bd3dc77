"""`up` with DATABASE_URL and no Redis: Celery and the sockets' doorbell must use TLS too, or they can't connect."""

import httpx
import pytest

from tests.fixtures.playing import finish, start_match
from tests.fixtures.servers import DATABASE_PASSWORD, Postgres
from tests.fixtures.site import Site, is_healthy, wait_for


@pytest.fixture(scope="module")
def hosted():
    host = Site()
    with Postgres(host.folder) as postgres, Site(DATABASE_URL=postgres.url) as site:
        yield postgres, site, *site.accounts("ann")
    host.close()


def test_a_match_is_played_with_no_embedded_database(hosted):
    _, site, ann = hosted
    finish(site.api(ann), start_match(site.api(ann)))
    assert not (site.data / "postgres").exists()


def test_it_can_be_backed_up(hosted):
    _, site, _ = hosted
    site.manage("backup", site.folder / "hosted.zip")
    assert (site.folder / "hosted.zip").stat().st_size > 10_000


def test_while_the_database_is_down_everyone_is_told_so_and_then_the_site_recovers(hosted, open_page):
    postgres, site, ann = hosted
    api, page = site.api(ann), open_page(ann, site=site, phone=True)
    match = start_match(api)
    postgres.stop()

    for response in (api.get(f"matches/{match}/"), api.post("matches/", json={"seats": 2})):
        assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert httpx.get(f"{site.url}/healthz").json()["database"] == "down"
    assert page.goto("/").status == 503
    assert "database" in page.inner_text("main")

    with page.expect_response(f"{site.browser_url}/") as reloaded:
        postgres.start(tied=True)
    assert reloaded.value.status == 200
    wait_for(lambda: is_healthy(site.url), "the sweep")
    finish(api, match)
    assert DATABASE_PASSWORD not in site.log
