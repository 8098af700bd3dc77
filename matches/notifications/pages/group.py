"""Staff's page for the group chats."""

from collections.abc import Collection

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from matches.common import limits
from matches.common.errors import Refused
from matches.live.topics import Key, Topic, follow
from matches.notifications.pages.forms import ChatForm, GroupForm
from matches.notifications.services import chats, readers, wishes
from matches.outbox.models import FOR_THE_GROUP
from matches.service import access


def _deliveries(keys: Collection[Key]) -> dict[Key, object]:
    return {(): chats.listed()}


DELIVERIES = Topic("chat_deliveries", _deliveries, gap_seconds=1)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    _check_staff(request)
    if request.method == "POST" and (form := GroupForm(request.POST)).is_valid():
        wishes.choose_for_group(form.cleaned_data["kinds"])
        messages.success(request, _("Your choices are saved."))
        return redirect("notifications:group")
    follow(request, DELIVERIES)
    context = {
        "chats": chats.listed(),
        "kinds": FOR_THE_GROUP,
        "chosen": wishes.of_group(),
        "chat_form": ChatForm(),
        "site_url": readers.site_url(),
    }
    return render(request, "notifications/group.html", context)


@login_required
@require_POST
def send_test(request: HttpRequest) -> HttpResponse:
    _check_staff(request)
    limits.spend("test", request.user.pk)
    chats.send_test()
    messages.success(request, _("A test is on its way."))
    return redirect("notifications:group")


@sensitive_post_parameters("url")
@login_required
@require_POST
def add(request: HttpRequest) -> HttpResponse:
    _check_superuser(request)
    form = ChatForm(request.POST)
    try:
        chats.add(form.cleaned_data["url"] if form.is_valid() else "")
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("notifications:group")


@login_required
@require_POST
def remove(request: HttpRequest, key: str) -> HttpResponse:
    _check_superuser(request)
    chats.remove(key)
    return redirect("notifications:group")


def _check_staff(request: HttpRequest) -> None:
    if not access.may_run_club(request.user):
        raise PermissionDenied(_("Only staff can change the club's settings."))


def _check_superuser(request: HttpRequest) -> None:
    if not access.may_set_chat_addresses(request.user):
        raise PermissionDenied(_("Only the site's host or a superuser can add or remove a chat."))
