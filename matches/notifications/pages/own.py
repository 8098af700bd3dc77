"""A member's page, and what their browser needs for push."""

from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.accounts.models import User
from matches.accounts.pages.decorators import account_required
from matches.accounts.services.security import mail_is_configured
from matches.common import limits
from matches.common.errors import Refused
from matches.notifications.pages.forms import WishesForm
from matches.notifications.services import devices, watching, wishes
from matches.outbox import services as outbox
from matches.outbox.models import FOR_A_MEMBER, Channel
from matches.service import access

WORKER = Path(__file__).parents[1] / "static/notifications/worker.js"


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    own, can_mail = wishes.of(user), outbox.can_mail_to(user)
    form = WishesForm(request.POST if request.method == "POST" else None, initial={"language": own.language})
    if form.is_valid():
        # A column that is switched off sends nothing, and keeps its ticks.
        push = form.cleaned_data["push"] if settings.UNO_PUSH_HOSTS else own.push
        wishes.choose(user, form.cleaned_data["language"], push, form.cleaned_data["mail"] if can_mail else own.mail)
        messages.success(request, _("Your choices are saved."))
        return redirect("notifications:own")
    context = {
        "form": form,
        "kinds": FOR_A_MEMBER,
        "own": own,
        "push_key": devices.public_key() if settings.UNO_PUSH_HOSTS else "",
        "devices": user.devices.order_by("pk"),
        "this_device": request.session.get(devices.IN_SESSION),
        "site_mails": mail_is_configured(),
        "can_mail": can_mail,
    }
    return render(request, "notifications/own.html", context)


@account_required
@require_POST
def add_device(request: HttpRequest) -> HttpResponse:
    endpoint, p256dh, auth = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        device = devices.add(cast(User, request.user), endpoint, p256dh, auth, request.headers.get("User-Agent", ""))
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        request.session[devices.IN_SESSION] = device.pk
        messages.success(request, _("Push is on for this device."))
    return redirect("notifications:own")


@account_required
@require_POST
def remove_device(request: HttpRequest, pk: int) -> HttpResponse:
    cast(User, request.user).devices.filter(pk=pk).delete()
    return redirect("notifications:own")


@account_required
@require_POST
def send_test(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    limits.spend("test", user.pk)
    for device in user.devices.all():
        outbox.send_test(Channel.PUSH, device.pk, user.pk)
    if wishes.is_mailed(user.pk) and outbox.can_mail_to(user):
        outbox.send_test(Channel.MAIL, user.pk, user.pk)
    messages.success(request, _("A test is on its way."))
    return redirect("notifications:own")


@account_required
@require_POST
def note_tab(request: HttpRequest, match_id: str) -> HttpResponse:
    if access.is_match_id(match_id):
        watching.note_tab(cast(User, request.user), match_id, request.POST.get("hidden") == "true")
    return HttpResponse(status=204)


@csrf_exempt  # A mail program posts here by itself, and the link is the proof.
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail filters open links too."""
    user_id = wishes.subscriber(token)
    if request.method == "POST":
        wishes.unsubscribe(user_id)
        # A mail program must not be redirected (RFC 8058).
        return HttpResponse(status=204) if "List-Unsubscribe" in request.POST else redirect(request.path)
    return render(request, "notifications/unsubscribe.html", {"is_mailed": wishes.is_mailed(user_id)})


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker speaks only for the folder that it is served from."""
    return HttpResponse(WORKER.read_bytes(), "text/javascript", headers={"Cache-Control": "no-cache"})
