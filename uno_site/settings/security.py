"""The site's address, HTTPS, the content security policy and limits on requests."""

import os
from urllib.parse import urlsplit

from uno_site.launcher import LaunchError

UNO_PUBLIC_URL = os.environ.get("UNO_PUBLIC_URL", "").strip().rstrip("/").lower()
try:
    _public = urlsplit(UNO_PUBLIC_URL)
except ValueError:
    _public = urlsplit("")
if UNO_PUBLIC_URL and not (_public.scheme in ("http", "https") and _public.hostname and not any(_public[2:])):
    raise LaunchError("UNO_PUBLIC_URL must look like https://uno.example.org, with no path.")
_https = _public.scheme == "https"

# With no public address, the site answers to whatever name or number the local network knows it by.
ALLOWED_HOSTS = ["*"]
if _public.hostname:
    _host = f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname
    ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [UNO_PUBLIC_URL]
UNO_TRUSTED_PROXIES = os.environ.get("UNO_TRUSTED_PROXIES", "127.0.0.1,::1")
UNO_METRICS_TOKEN = os.environ.get("UNO_METRICS_TOKEN", "")

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
# Some of allauth's providers are given the site's address with this scheme.
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if _https else "http"
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# Browsers complain of this header on plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
# Whether a domain's other hosts must use HTTPS, and for good, is not for one site on it to say.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

UNO_FRAME_LIMIT = 64 * 1024
UNO_BODY_LIMIT = 64 * 1024
# Holds the longest match that the engine allows, even if its every round is as short as can be.
UNO_EXPORT_LIMIT = 64 * 1024 * 1024
# Paths that take a file, with the most bytes that a request to each may carry.
UNO_UPLOAD_LIMITS = {
    # A form wraps its file in a little more.
    r"/(api/v1/)?uploads/$": UNO_EXPORT_LIMIT + 4096,
    r"/(api/v1/)?tournaments/.*import": 2 * 1024 * 1024,
    # More than a logo may be, so that the form can refuse a photograph and keep what was typed.
    r"/club/$": 8 * 1024 * 1024,
}
# The preview of an entrant list has up to two fields for each of its 1,000 people.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2100
DATA_UPLOAD_MAX_MEMORY_SIZE = max(UNO_UPLOAD_LIMITS.values())
