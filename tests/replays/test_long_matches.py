"""Whatever the site can export it can take back, and what it keeps is bounded."""

import gzip
import re
from pathlib import Path

import pytest
from django.conf import settings

from engine.decide import MAX_SEQ
from matches.jobs.models import Job
from matches.privacy import services as privacy
from matches.replays.models import Upload
from matches.replays.services import downloads, uploads
from tests.replays.logs import exported, play
from tests.replays.test_files import upload
from uno_site.edge import body_limit


def test_the_limit_holds_the_most_moves_in_the_shortest_rounds_at_a_full_table():
    rules = {"hand_size": 3, "target": 5000, "closing_ms": 0, "seven_zero": True}
    lines = exported(play(seats=10, rules=rules, moves=400)).splitlines(keepends=True)[2:]
    # A round is at least a deal, a pair of twins and a last card.
    kinds = (b'"round_dealt"', b'"hands_moved"', b'"round_ended"')
    shortest_round = sum(max(len(line) for line in lines if kind in line) for kind in kinds)
    assert shortest_round * MAX_SEQ / 3 < settings.UNO_EXPORT_LIMIT


def test_nginx_and_the_edge_let_the_largest_upload_through():
    config = Path(settings.BASE_DIR, "deploy/nginx.conf").read_text()
    (megabytes,) = re.findall(r"client_max_body_size (\d+)m;", config)
    for path in ("/uploads/", "/api/v1/uploads/"):
        assert settings.UNO_EXPORT_LIMIT < body_limit(path) <= int(megabytes) * 2**20


def test_the_oldest_uploads_go_when_they_take_too_much_room(visit, monkeypatch):
    data = exported(play(moves=2))
    monkeypatch.setattr(uploads, "MOST_BYTES_KEPT", 2 * len(data))
    made = [upload(visit(), data).json()["id"] for _ in range(3)]
    assert set(Upload.objects.values_list("id", flat=True)) == set(made[1:])


@pytest.mark.parametrize("kind", ["export", "transcript"])
@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_a_job_builds_the_same_file_and_only_once(visit, match, monkeypatch, kind, language):
    def get(**headers):
        return visit().get(f"/api/v1/matches/{match.id}/{kind}/", headers={"Accept-Language": language, **headers})

    in_place = get()
    assert not Job.objects.exists()
    monkeypatch.setattr(downloads, "LONG_ROWS", 10)
    plain, packed = get(), get(accept_encoding="gzip")
    assert plain.content == gzip.decompress(packed.content) == in_place.content
    assert (plain["Content-Disposition"], Job.objects.count()) == (in_place["Content-Disposition"], 1)


def test_a_file_that_is_already_built_opens_no_private_match_and_keeps_no_deleted_name(
    visit, private, people, monkeypatch
):
    monkeypatch.setattr(downloads, "LONG_ROWS", 10)
    url = f"/api/v1/matches/{private.id}/export/"
    assert '"ann"' in visit("bob").get(url).text
    assert visit("eve").get(url).status_code == 404
    privacy.delete_account(people["ann"])
    assert '"ann"' not in visit("bob").get(url).text
