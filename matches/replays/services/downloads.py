"""A match that is over, as a file. A worker builds a long one."""

from collections.abc import Iterable, Iterator

from django.utils.translation import get_language

from engine import export
from engine.log import Row
from matches.jobs.models import Job
from matches.jobs.services import files, running, starting, waiting
from matches.models import Match
from matches.replays.services import recordings, transcript
from matches.replays.services.recordings import MatchRecording, Recording
from matches.service import access

EXPORT_TYPE = "application/x-ndjson"
# Each kind's suffix and media type.
KINDS = {"export": ("jsonl", EXPORT_TYPE), "transcript": ("txt", "text/plain; charset=utf-8")}
# A shorter match costs about as much as any page.
LONG_ROWS = 1000


def is_long(recording: Recording) -> bool:
    return recording.head > LONG_ROWS


def name_of(recording: Recording, kind: str) -> str:
    return f"uno-{recording.id}.{KINDS[kind][0]}"


def fetch(recording: Recording, kind: str, may_gzip: bool = False) -> tuple[bytes, bool]:
    """The file, and whether it is gzipped. For a long one it waits for the worker."""
    recording.require_over()
    if not is_long(recording):
        return _build(recording, kind, recording.rows()), False
    job = starting.find(key_of(recording, kind))
    if not (job and job.finished_at):
        job = waiting.outcome(lambda: start(recording, kind))
    if job.refusal:
        raise job.refusal
    return (files.packed(job), True) if may_gzip else (files.read(job), False)


def _build(recording: Recording, kind: str, rows: Iterable[Row]) -> bytes:
    return "".join(_export(recording, rows) if kind == "export" else _transcript(recording, rows)).encode()


def key_of(recording: Recording, kind: str) -> str:
    """All that the file depends on, so that one built a moment ago serves again, but never with an old name in it."""
    return starting.key_of(kind, recording.prefix, recording.id, recording.players, get_language())


def start(recording: Recording, kind: str) -> Job:
    recording.require_over()
    source = "match_id" if isinstance(recording, MatchRecording) else "upload_id"
    return starting.start(build_for_job, {"kind": kind, source: recording.id}, key=key_of(recording, kind))


def build_for_job(job: Job, kind: str, match_id: str = "", upload_id: str = "") -> None:
    """Whoever asks for the file must be let into the match, each time."""
    if upload_id:
        recording: Recording = recordings.of_upload(upload_id)
    else:
        recording = MatchRecording(access.Viewer(Match.objects.get(pk=match_id), None), "")
    rows = running.reporting(job, recording.rows(), recording.head)
    files.put(job, files.pack(_build(recording, kind, rows), level=6))


def _export(recording: Recording, rows: Iterable[Row]) -> Iterator[str]:
    named = zip(recording.api_names, recording.players, strict=True)
    players: list[export.Player] = [{"name": name, "bot": each["is_bot"]} for name, each in named]
    return export.write(export.make_header(recording.id, recording.secret, players, recording.head), rows)


def _transcript(recording: Recording, rows: Iterable[Row]) -> Iterator[str]:
    return (f"{line}\n" for line in transcript.lines(recording, rows))
