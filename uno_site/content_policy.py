"""Names the site's own sockets in the content security policy: before iOS 16, `'self'` doesn't cover them."""

import re
from urllib.parse import urlsplit

from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

HOST = re.compile(r"(?:(?P<name>[a-z0-9-]+(?:\.[a-z0-9-]+)*)|\[[0-9a-f:.]+\]|[a-z0-9_.-]+)(?P<port>:[0-9]{1,5})?")


def socket_origins(host: str, is_secure: bool) -> list[str]:
    if not (found := HOST.fullmatch(host.lower())):
        return []
    # A policy can't spell an IPv6 address, or a name with an underscore. There, the port is all that it can name.
    address = (found["name"] or "*") + (found["port"] or "")
    # A proxy that the site wasn't told of may have taken the TLS off.
    return [f"{scheme}://{address}" for scheme in (["wss"] if is_secure else ["ws", "wss"])]


class Middleware(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        # A static file's headers are kept, and sent to whoever asks next.
        if report_only or request.path.startswith("/static/"):
            return parts
        public = urlsplit(settings.UNO_PUBLIC_URL)
        origins = [
            *socket_origins(public.netloc, public.scheme == "https"),
            *socket_origins(request.headers.get("Host", ""), request.is_secure()),
        ]
        parts.update = {**(parts.update or {}), "connect-src": ["'self'", *dict.fromkeys(origins)]}
        return parts
