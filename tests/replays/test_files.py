import copy
import json
import re
from datetime import timedelta
from io import BytesIO, StringIO
from typing import get_args

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from engine import Row, export, rules
from engine.verify import verify_export
from matches.built_in_bots import CHARACTERS
from matches.models import Match
from matches.privacy import services as privacy
from matches.replays.models import Upload, UploadedRound
from matches.replays.services import uploads
from tests.replays.logs import exported, play
from tests.replays.stored import keep
from tests.replays.test_review import everything, lay, scripted


def upload(client, data):
    return client.post("/api/v1/uploads/", data, content_type="application/x-ndjson")


def test_the_export_is_a_header_and_one_line_a_row_and_verifies(visit, match, rows):
    response = visit().get(f"/api/v1/matches/{match.id}/export/", headers={"Accept": "application/x-ndjson"})
    lines = [json.loads(line) for line in response.content.splitlines()]
    assert [line.get("seq") for line in lines] == [None, *range(1, len(rows) + 1)]
    assert [player["name"] for player in lines[0]["players"]] == ["ann", "bob", "Basic bot"]
    assert verify_export(response.content).rows == rows
    assert lines[-1]["check"] in visit().get(f"/m/{match.id}/result/").text


def test_an_abandoned_match_has_its_page_and_its_export(visit, people):
    timeouts = [(30_000, None, {"type": "timeout"})] * 6
    rows = scripted([["B1", "B2"], ["G1", "G2"]], timeouts, must_play=False)[:-1]
    due = rows[-1].events[-1]["abandon_at"]
    match = keep(
        [*rows, Row(8, due, "clock", {"type": "timeout"}, [{"type": "match_abandoned"}])], [people["ann"], "basic"]
    )
    assert "No result" in visit().get(f"/m/{match.id}/result/").text
    assert verify_export(visit().get(f"/api/v1/matches/{match.id}/export/").content).verdict.state.status == "abandoned"


def test_the_transcript_tells_the_match_in_words(visit, people):
    moves = [(2000, 0, lay("WD", colour="G")), (61_000, 1, {"type": "challenge"})]
    rows = scripted([["R1", "WD"], ["G7"]], moves, pile=["Y1", "Y2", "YS", "WW"], challenge=True)
    text = visit().get(f"/api/v1/matches/{keep(rows, [people['ann'], people['bob']]).id}/transcript/").text
    assert [" ".join(line.split()) for line in text.splitlines()[6:]] == [
        "1 0:00:00 Play begins from a given position.",
        "ann holds red 1, Wild +4.",
        "bob holds green 7.",
        "The top card is red 5.",
        "2 0:00:02 ann plays Wild +4.",
        "ann names green.",
        "It is a bluff.",
        "4 cards are owed.",
        "3 0:01:03 bob challenges ann: it was a bluff!",
        "ann draws yellow 1, yellow 2, yellow Skip, Wild for bluffing with a Wild Draw Four.",
        "4 0:01:03 The organiser ended the match.",
        "1. ann (0)",
        "1. bob (0)",
    ]


def test_frames_carry_sentences_when_asked_and_tell_only_what_their_seat_saw(visit, people):
    rows = scripted([["G1", "G2"], ["G7"]], [(2000, 0, {"type": "draw"})], pile=["Y1", "Y2"])
    url = f"/api/v1/matches/{keep(rows, [people['ann'], people['bob']]).id}/frames/"

    def drawing(**query):
        return visit().get(url, query).json()["results"][1]

    assert "sentences" not in drawing()
    assert drawing(sentences=1, seat=1)["sentences"] == [["ann draws 1 card."], []]
    for seat in (0, "all"):
        assert drawing(sentences=1, seat=seat)["sentences"] == [["ann draws 1 card (Yellow 1)."], []]


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_the_transcript_has_a_line_for_every_move(visit, seated, language):
    rows = play(rules={"challenge": True, "seven_zero": True, "after_draw": "may_play", "hand_size": 4}, moves=500)
    url = f"/api/v1/matches/{keep(rows, seated).id}/transcript/"
    text = visit().get(url, headers={"Accept-Language": language}).text
    numbered = {int(line[:5]) for line in text.splitlines() if line[:5].strip().isdigit()}
    assert numbered >= {row.seq for row in rows if row.command["type"] != "ready"}
    assert ("plays" in text) == (language == "en")


def test_an_upload_replays_as_its_match_does_and_is_no_match(visit, match, rows):
    client = visit()
    made = upload(client, b"\xef\xbb\xbf" + exported(rows).replace(b"\n", b"\r\n\r\n")).json()["id"]
    for route in ("frames/", "advice/", "review/"):
        ours = everything(client, f"/api/v1/uploads/{made}/{route}", seat=0)
        assert ours == everything(client, f"/api/v1/matches/{match.id}/{route}", seat=0)
    assert list(Match.objects.all()) == [match]


def test_namesakes_are_told_apart_on_every_page_and_in_every_file(visit, people):
    match = keep(play(moves=5), [people["ann"], "basic", "basic"])
    made = upload(visit(), exported(play(moves=5), names=["ann", "Basic bot", "Basic bot"])).json()["id"]
    pages = [f"/m/{match.id}/{page}/" for page in ("result", "replay", "branch")]
    for url in (*pages, f"/api/v1/matches/{match.id}/transcript/"):
        assert len(set(re.findall(rf"\b({'|'.join(map(str, CHARACTERS.values()))})\b", visit().get(url).text))) == 2, (
            url
        )
    for url in (f"/api/v1/matches/{match.id}/export/", f"/uploads/{made}/"):
        assert set(re.findall(r"Basic bot( \d)?", visit().get(url).text)) == {" 1", " 2"}, url


def test_an_uploads_names_stay_text(visit):
    made = upload(visit(), exported(play(moves=2), names=["<script>x</script>", "a\n    9 b", "%(x)s"])).json()["id"]
    for url in (f"/uploads/{made}/", f"/uploads/{made}/replay/"):
        page = visit().get(url)
        assert (page.status_code, "<script>x" in page.text) == (200, False)
    assert "\n    9 b" not in visit().get(f"/api/v1/uploads/{made}/transcript/").text


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: b"", "The file is empty."),
        (lambda data: data[:-30], "At sequence number 6: The file is cut off"),
        (lambda data: data.replace(b'"format":1', b'"format":2', 1), "newer version"),
        (lambda data: b"name,score\n", "not an exported match"),
        (lambda data: data.replace(b'"seq":3', b'"seq":4'), "At sequence number 3: A line is missing"),
        (lambda data: data + b"\n" * 64 * 2**20, "larger than 64 MiB"),
    ],
)
def test_a_bad_upload_is_told_why_and_not_kept(visit, spoil, said):
    file = BytesIO(spoil(exported(play(moves=5))))
    file.name = "match.jsonl"
    response = visit().post("/uploads/", {"file": file})
    assert (response.status_code, said in response.text, Upload.objects.count()) == (400, True, 0)


def test_every_problem_has_its_own_sentence():
    problems = get_args(export.Problem)
    assert len({uploads.explain(export.BadLog(problem)) for problem in problems}) == len(problems)


def test_uploads_go_when_old_or_too_many(visit, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_KEPT", 2)
    first, second, third = (upload(visit(), exported(play(moves=2))).json()["id"] for _ in range(3))
    Upload.objects.filter(pk=second).update(created_at=timezone.now() - timedelta(days=31))
    assert [visit().get(f"/uploads/{each}/").status_code for each in (first, second, third)] == [404, 404, 200]
    uploads.prune()
    assert [each.upload_id for each in UploadedRound.objects.all()] == [third]


@pytest.mark.parametrize(("name", "left"), [("ann", 0), ("staff", 0), ("bob", 1), (None, 1)])
def test_an_upload_is_removed_by_its_owner_or_staff(visit, name, left):
    made = upload(visit("ann"), exported(play(moves=2))).json()["id"]
    visit(name).post(f"/uploads/{made}/remove/")
    assert Upload.objects.count() == left


def test_deleting_an_account_removes_its_uploads_and_its_name_from_exports(visit, people, match):
    upload(visit("ann"), exported(play(moves=2)))
    privacy.delete_account(people["ann"])
    header = verify_export(visit().get(f"/api/v1/matches/{match.id}/export/").content).header
    assert (Upload.objects.count(), header["players"][0]["name"]) == (0, "Deleted player")


def verify_logs(*arguments):
    out, err = StringIO(), StringIO()
    try:
        call_command("verify_logs", *arguments, stdout=out, stderr=err)
    except CommandError as error:
        out.write(f"Error: {error}")
    return out.getvalue(), err.getvalue()


def test_verify_logs_passes_sound_logs_and_shows_its_progress(seated):
    keep(play(moves=20), seated)
    keep(play(moves=10, end=False), seated)
    out, err = verify_logs()
    assert out == "Logs checked: 2, with 31 rows. All are sound.\n"
    assert "100%" in err


def test_verify_logs_names_each_bad_match_and_no_card_of_a_running_one(seated):
    rows = copy.deepcopy(play(moves=20, end=False))
    row = next(row for row in rows if row.events[0]["type"] == "played")
    row.events[0]["debt"] += 2
    changed, short, _ = keep(rows, seated), keep(play(moves=5), seated), keep(play(moves=5), seated)
    Match.objects.filter(pk=short.pk).update(head=7)
    assert verify_logs()[0].splitlines() == [
        f"{changed.id}: sequence number {row.seq}: this is not what the command causes",
        f"{short.id}: sequence number 7: the line is missing or out of order",
        "Error: Logs that failed: 2 of 3.",
    ]


def test_verify_logs_passes_a_match_from_an_older_revision(seated, monkeypatch):
    match = keep(play(moves=5), seated)
    monkeypatch.setattr(rules, "REVISION", rules.REVISION + 1)
    assert verify_logs(match.id)[0].splitlines() == ["Logs checked: 1, with 6 rows. All are sound."]
