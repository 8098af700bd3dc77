"""Pages that show a job's progress. The test plays the worker, so that it can look at each stage."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from matches.jobs.models import Job, Worker
from matches.jobs.services import running
from matches.ladder.services.rating import rate_waiting
from matches.replays.services.downloads import LONG_ROWS
from tests.fixtures.browser import assert_accessible
from tests.fixtures.serving import browser_of, web_processes
from tests.fixtures.tables import player
from tests.ladder.results import finished
from tests.replays.logs import exported, longest, play
from tests.replays.stored import keep


@pytest.fixture
def own_site(transactional_db):
    with web_processes() as (web,):
        yield web


def test_uploads_downloads_and_a_void_show_their_progress_and_then_their_outcome(own_site, open_page):
    page = open_page(site=own_site, phone=True)

    def work(percent):
        expect(page.get_by_text("Waiting its turn")).to_be_visible()
        Job.objects.filter(finished_at=None).update(attempts=1, percent=percent)
        expect(page.get_by_text(f"{percent}%")).to_be_visible()
        assert_accessible(page)
        running.run_due()

    def send(data):
        page.goto("/uploads/")
        page.set_input_files("[type=file]", {"name": "match.jsonl", "mimeType": "text/plain", "buffer": data})
        page.get_by_role("button", name="Check and watch").click()

    send(exported(play(moves=5))[:-30])
    expect(page.get_by_text("worker is not running")).to_be_visible()
    Worker.objects.create(name="jobs", seen_at=timezone.now() + timedelta(hours=1))
    expect(page.get_by_text("worker is not running")).to_be_hidden()
    work(10)
    expect(page.get_by_role("alert")).to_contain_text("The file is cut off")

    send(exported(play(moves=5)))
    page.reload()
    work(20)
    expect(page).to_have_url(re.compile("/uploads/.+/replay/"))

    ann, bob, staff = player(), player(), player(is_staff=True)
    match = keep(longest(LONG_ROWS), [ann, bob, "basic"], ladder="party")
    page.goto(f"/m/{match.id}/result/")
    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        work(30)
    assert download.value.path().read_bytes().count(b"\n") == match.head + 1

    finished(ann, bob)
    rate_waiting()
    session = browser_of(staff)[0].session.session_key
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": own_site.browser_url}])
    page.goto(f"/ladder/void/{match.id}/")
    page.get_by_label("Reason").fill("Collusion")
    page.get_by_role("button", name="Void this match").click()
    work(40)
    expect(page.get_by_text("The ratings are up to date.")).to_be_visible()
