import io
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.management import call_command

from engine.export import canonical
from matches.analysis.models import SeatAnalysis
from matches.analysis.pages.topics import ANALYSIS
from matches.analysis.services import analyses, working
from matches.jobs.models import Job
from matches.jobs.services import running
from matches.replays.services import uploads
from tests.fixtures.reply_shapes import unlisted_fields
from tests.luck.conftest import analysed, played, store_analysis
from tests.replays.logs import exported, play
from tests.replays.stored import keep


def route(match, seat=0):
    return f"/api/v1/matches/{match.id}/analysis/?seat={seat}"


def test_two_people_start_one_job_and_get_what_the_engine_gives(visit, new_match, monkeypatch):
    match, told = new_match(), []
    key = ("match_id", match.id, 2)
    report = running.report
    monkeypatch.setattr(running, "report", lambda *given: (report(*given), told.append(ANALYSIS.facts([key])[key])))
    assert 'id="ask"' in visit().get(f"/m/{match.id}/result/").text
    first, second = visit("ann").get(route(match)), visit().get(route(match, 1))
    assert (first.status_code, second.status_code, first.json()) == (202, 202, {"status": "waiting", "percent": 0})
    assert Job.objects.count() == 1
    assert "Working out the chances" in visit().get(f"/m/{match.id}/result/").text
    running.run_due()
    percents = [each.percent for each in told]
    assert percents == sorted(percents)
    assert len(set(percents)) > 10
    for seat in (0, 1):
        answer = visit().get(route(match, seat))
        assert (answer.status_code, canonical(answer.json())) == (200, canonical(analysed()[seat]))
    document = visit().get("/api/v1/schema/").json()
    assert unlisted_fields(document, "GET", answer.wsgi_request.path, 200, answer.json()) == set()
    assert visit("bob").get(route(match, "")).json()["seat"] == 1

    call_command("drop_analyses", match.id, stdout=io.StringIO())
    assert visit().get(route(match)).status_code == 202
    assert running.unfinished().count() == 1


def test_another_version_is_made_again(visit, new_match, monkeypatch):
    match = store_analysis(new_match())
    SeatAnalysis.objects.update(version="older")
    assert visit().get(route(match)).status_code == 202
    monkeypatch.setattr(working, "roll_out", lambda job, asked: analysed())
    running.run_due()
    assert (visit().get(route(match)).json(), SeatAnalysis.objects.count()) == (analysed()[0], 2)


def test_an_upload_is_analysed_from_the_same_rows_and_takes_its_analysis_with_it(visit, people, monkeypatch):
    upload = uploads.start(exported(played(), seed=3), people["ann"]).pk
    running.run_due()
    url, sent = f"/api/v1/uploads/{upload}/analysis/?seat=1", []
    assert visit().get(url).status_code == 202
    monkeypatch.setattr(working, "roll_out", lambda job, asked: sent.append(asked) or analysed())
    running.run_due()
    assert canonical(sent) == canonical([{"rows": played(), "seats": 2}])
    assert visit().get(url).json() == analysed()[1]
    assert 'id="luck-answer"' in visit().get(f"/uploads/{upload}/").text
    assert visit().get(f"/uploads/{upload}/again/?seat=1").status_code == 200
    uploads.remove(upload, people["ann"])
    assert not SeatAnalysis.objects.exists()


def test_a_failure_says_so_and_can_be_retried(visit, new_match, monkeypatch):
    match = new_match()
    monkeypatch.setattr(working, "COMMAND", (sys.executable, "-c", "raise SystemExit(1)"))
    visit().get(route(match))
    running.run_due()
    failed = visit().get(route(match))
    assert (failed.status_code, failed["Retry-After"]) == (500, "60")
    page = visit("ann").get(f"/m/{match.id}/result/").text
    assert [text in page for text in (failed.json()["message"], "Try again", "data-at-once")] == [True, True, False]
    assert visit().post(route(match)).status_code == 202
    assert running.unfinished().count() == 1


@pytest.mark.parametrize(("seat", "status"), [("", 400), ("all", 400), ("2", 400), ("x", 400), ("0", 409)])
def test_a_running_match_and_a_wrong_seat_start_nothing(visit, people, new_match, seat, status):
    match = keep(play(seats=2, moves=5, end=False), [people["ann"], "basic"]) if status == 409 else new_match()
    assert visit("eve").get(route(match, seat)).status_code == status
    assert not Job.objects.exists()


def test_nobody_fills_the_queue_and_what_waits_can_still_be_asked_for(visit, new_match, monkeypatch):
    monkeypatch.setattr(analyses, "MOST_WAITING_FOR_ONE", 1)
    monkeypatch.setattr(analyses, "MOST_WAITING", 2)
    first, second, third = (new_match() for _ in range(3))
    asked = [("ann", first), ("ann", second), ("bob", second), ("eve", third), ("ann", second)]
    assert [visit(name).get(route(match)).status_code for name, match in asked] == [202, 429, 202, 503, 202]


@pytest.mark.parametrize("access", ["public", "members"])
def test_a_shared_link_opens_the_analysis_and_every_link_in_it(visit, new_match, settings, access):
    settings.UNO_ACCESS = access
    match = store_analysis(new_match(public=False))
    key = visit("ann").post(f"/api/v1/matches/{match.id}/share/").json()["share"]
    again = visit().get(f"/m/{match.id}/replay/?share={key}").context["review"]["againUrls"][0]
    move = visit().get(again).context["setup"]["url"] + '&move={"type":"draw"}'
    urls = [f"{route(match)}&share={key}", again, move]
    assert [visit().get(url).status_code for url in urls] == [200] * 3
    visit("ann").delete(f"/api/v1/matches/{match.id}/share/")
    assert 200 not in [visit(name).get(url).status_code for url in urls for name in (None, "eve")]


def test_the_site_imports_no_numba():
    code = "import django, sys; django.setup(); import uno_site.urls, matches.analysis.tasks, "
    code += "matches.analysis.templatetags.analysis; assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=settings.BASE_DIR, check=True)
