"""A match that is over, as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from engine import export
from matches.replays.services import transcript
from matches.replays.services.recordings import MatchRecording, Recording

EXPORT_TYPE = "application/x-ndjson"


def export_of(recording: MatchRecording) -> HttpResponse:
    recording.require_over()
    players: list[export.Player] = [{"name": each["name"], "bot": each["is_bot"]} for each in recording.players]
    header = export.make_header(recording.id, recording.secret, players, recording.head)
    return _file("".join(export.write(header, recording.rows())), f"uno-{recording.id}.jsonl", EXPORT_TYPE)


def transcript_of(recording: Recording) -> HttpResponse:
    recording.require_over()
    text = "".join(f"{line}\n" for line in transcript.lines(recording))
    return _file(text, f"uno-{recording.id}.txt", "text/plain; charset=utf-8")


def _file(text: str, name: str, kind: str) -> HttpResponse:
    return HttpResponse(text, kind, headers={"Content-Disposition": content_disposition_header(True, name)})
