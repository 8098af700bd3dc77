"""The page that shows a long export or transcript being built, and the program that checks an export."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from matches.jobs.pages import follow_series
from matches.jobs.services import starting
from matches.replays.services import checker, downloads, rates, recordings
from matches.replays.services.recordings import Recording


def link(recording: Recording, kind: str) -> str:
    return recording.url(f"{kind}_page" if downloads.is_long(recording) else kind)


@require_safe
def download(request: HttpRequest, kind: str, **key: str) -> HttpResponse:
    recording = recordings.find(request.user, request.GET.get("share", ""), **key)
    recording.require_over()
    progress = None
    if downloads.is_long(recording):
        if not (job := starting.find(downloads.key_of(recording, kind))):
            rates.spend("export", request)
            job = downloads.start(recording, kind)
        progress = follow_series(request, job.series)
        job.refresh_from_db()
        if job.refusal:
            raise job.refusal
    context = {
        "heading": _("Export") if kind == "export" else _("Transcript"),
        "progress": progress,
        "name": downloads.name_of(recording, kind),
        "file_url": recording.url(kind),
        "match_url": recording.url("match"),
    }
    response = render(request, "replays/download.html", context)
    if not progress:
        response["Refresh"] = f"0; url={recording.url(kind)}"
    return response


@require_safe
def verifier(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="uno-verify.pyz"', "Cache-Control": "no-cache"}
    return HttpResponse(checker.archive(), "application/octet-stream", headers=headers)
