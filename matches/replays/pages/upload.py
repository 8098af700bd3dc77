from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.jobs.pages import follow_series
from matches.jobs.services import waiting
from matches.replays.services import rates, uploads

# Most files are checked in this time, and need no page of progress.
QUICK_SECONDS = 2


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Exported match"), allow_empty_file=True)


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    owner = request.user if isinstance(request.user, User) else None
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            rates.spend("upload", request)
            job = waiting.briefly(uploads.start(form.cleaned_data["file"].read(), owner), QUICK_SECONDS)
            if job.refusal:
                raise job.refusal
            return redirect("replays:upload_viewer" if job.finished_at else "replays:upload_checking", job.pk)
        except Refused as refusal:
            form.add_error("file", refusal.message)
    context = {
        "form": form,
        "limit": settings.UNO_EXPORT_LIMIT,
        "size": uploads.MAX_MIB,
        "days": uploads.KEPT_DAYS,
        "uploads": uploads.kept().filter(owner=owner) if owner else [],
    }
    return render(request, "replays/upload.html", context, status=400 if form.errors else 200)


@require_safe
def checking(request: HttpRequest, upload_id: str) -> HttpResponse:
    if not uploads.kept().filter(pk=upload_id).exists():
        job = uploads.being_checked(upload_id)
        progress = follow_series(request, job.series)
        job.refresh_from_db()
        if progress or job.refusal:
            return render(request, "replays/checking.html", {"progress": progress, "refusal": job.refusal})
    return redirect("replays:upload_viewer", upload_id)


@require_POST
def remove(request: HttpRequest, upload_id: str) -> HttpResponse:
    if not (request.user.is_authenticated and uploads.remove(upload_id, request.user)):
        raise Refused("not_found", gettext("You have no such upload."), 404)
    messages.success(request, gettext("The upload was removed."))
    return redirect("replays:upload")
