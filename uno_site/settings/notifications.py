"""Where notifications may go."""

import os
import re

from uno_site.launcher import LaunchError

UNO_NOTIFY_URLS = os.environ.get("UNO_NOTIFY_URLS", "").split()
for _number, _url in enumerate(UNO_NOTIFY_URLS, 1):
    if not re.match(r"[A-Za-z0-9]+://.", _url):
        raise LaunchError(f"UNO_NOTIFY_URLS takes Apprise URLs, separated by spaces. Number {_number} is not one.")

# Those of Chrome and its kin, Firefox, Edge and Safari.
_PUSH_SERVICES = "fcm.googleapis.com *.push.services.mozilla.com *.notify.windows.com *.push.apple.com"
UNO_PUSH_HOSTS = (os.environ.get("UNO_PUSH_HOSTS") or _PUSH_SERVICES).lower().replace(",", " ").split()
if UNO_PUSH_HOSTS == ["off"]:
    UNO_PUSH_HOSTS = []
if not all(re.fullmatch(r"(\*\.)?[a-z0-9.-]+(:\d+)?", _host) for _host in UNO_PUSH_HOSTS):
    raise LaunchError("UNO_PUSH_HOSTS is off, or names such as push.example.org or *.example.org, separated by spaces.")

# `up` tells its processes where it listens, since a worker has no request to learn that from.
UNO_UP_URL = os.environ.get("UNO_UP_URL", "")
