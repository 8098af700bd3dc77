"""A form that a browser sends twice, by a double tap or a reload, acts once. The repeat gets the first answer.

Django masks the CSRF token afresh for each page, so a form's fields already tell one showing of it from another.
"""

import base64
import json
import time
from contextlib import suppress
from datetime import timedelta

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from uno_site import notices
from uno_site.middleware import View
from uno_site.models import SentForm

KEPT = timedelta(hours=1)
PATIENCE_SECONDS = 10
LOOK_SECONDS = 0.1


class Sending:
    """An answer's cookies may hold a log-in or a new token, so it is sealed with a key that only the form gives."""

    def __init__(self, request: HttpRequest) -> None:
        files = [(name, file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
        sent = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
        secret = salted_hmac(__name__, sent, algorithm="sha512").digest()
        self.id = secret[:32].hex()
        self._fernet = Fernet(base64.urlsafe_b64encode(secret[32:]))
        self._browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)

    def seal(self, response: HttpResponseBase) -> str:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        return self._fernet.encrypt(json.dumps([response["Location"], self._browser, cookies]).encode()).decode()

    def answer_again(self, sealed: str) -> HttpResponse:
        location, browser, cookies = json.loads(self._fernet.decrypt(sealed))
        response = HttpResponseRedirect(location)
        # A second tap makes the browser drop the first answer. No other browser may be given its log-in.
        if browser == self._browser:
            for cookie in cookies:
                response.cookies.load(cookie)
        return response


def is_browsers_form(request: HttpRequest) -> bool:
    """Scripts and programs don't ask for a page, and send the same token many times on purpose."""
    wants_page = request.method == "POST" and "text/html" in request.headers.get("Accept", "")
    return wants_page and not notices.is_api(request) and "csrfmiddlewaretoken" in request.POST


def act_once(get_response: View) -> View:
    """A form that acts answers with a redirect. Any other answer, such as its errors, is forgotten."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not is_browsers_form(request):
            return get_response(request)
        sending, give_up = Sending(request), time.monotonic() + PATIENCE_SECONDS
        SentForm.objects.filter(at__lt=timezone.now() - KEPT).delete()
        while time.monotonic() < give_up:
            sent, is_first = SentForm.objects.get_or_create(id=sending.id)
            if is_first:
                response = get_response(request)
                with suppress(Error):  # An outage must not cost the answer too.
                    if isinstance(response, HttpResponseRedirect):
                        SentForm.objects.filter(id=sending.id).update(answer=sending.seal(response))
                    else:
                        sent.delete()
                return response
            if sent.answer:
                return sending.answer_again(sent.answer)
            time.sleep(LOOK_SECONDS)
        with translation.override(translation.get_language_from_request(request)):
            message = _("That form was sent already, and has had no answer yet. Look whether it went through.")
            return notices.notice(request, 409, "sent_already", message)

    return middleware
