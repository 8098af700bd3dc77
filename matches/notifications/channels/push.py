"""Web push, through pywebpush."""

import json
import re
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from django.conf import settings

from matches.notifications.channels import PATIENCE_SECONDS, Problem, Undelivered
from matches.outbox.models import Device

# So narrow that no two parsers could disagree about the host.
_ENDPOINT = re.compile(r"https://(?P<host>[a-z0-9.-]+(:\d{1,5})?)/[!-~]*", re.ASCII)
GONE = (404, 410)


def is_known_service(endpoint: str) -> bool:
    """A member's browser names the endpoint, so only the host's list keeps the worker from calling just anywhere."""
    found = _ENDPOINT.fullmatch(endpoint)
    return found is not None and any(fnmatchcase(found["host"], host) for host in settings.UNO_PUSH_HOSTS)


def send(device: Device, key_pem: str, notice: dict[str, str], keep_seconds: int) -> None:
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    if not is_known_service(device.endpoint):
        raise Undelivered(Problem.FAILED)  # The host may yet put it back on the list.
    key = Vapid.from_pem(key_pem.encode())
    key.conf["no-strict"] = True  # It would refuse a site whose name has no dot.
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}},
                json.dumps(notice, ensure_ascii=False),
                vapid_private_key=key,
                vapid_claims={"sub": f"https://{urlsplit(settings.UNO_PUBLIC_URL).hostname or 'localhost'}"},
                ttl=keep_seconds,
                headers={"Urgency": "high"},
                timeout=PATIENCE_SECONDS,
                requests_session=session,
            )
        except (WebPushException, requests.RequestException) as error:
            gone = error.response is not None and error.response.status_code in GONE
            raise Undelivered(Problem.BAD_ADDRESS if gone else Problem.FAILED) from None
