"""Static files' addresses carry a version, so that a browser keeps each until the site is upgraded.

The version is a folder, which scripts' relative imports inherit.
"""

import re
import zlib
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.encoding import escape_uri_path, filepath_to_uri
from whitenoise.middleware import WhiteNoiseMiddleware

VERSIONED = re.compile(r"/static/([0-9a-f]{8})/(.+)")


@cache
def version() -> str:
    """From the files' content, so that every machine agrees."""
    checksum = 0
    found = {name: storage for finder in finders.get_finders() for name, storage in finder.list([])}
    for name, storage in sorted(found.items()):
        with storage.open(name) as file:
            checksum = zlib.crc32(file.read(), checksum)
    return f"{checksum:08x}"


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"/static/{'' if settings.DEBUG else version() + '/'}{filepath_to_uri(name)}"


class Middleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> Any:
        if not (versioned := VERSIONED.fullmatch(request.path_info)):
            return super().__call__(request)
        request.path_info = f"/static/{versioned[2]}"
        if versioned[1] != version():
            return HttpResponseRedirect(escape_uri_path(request.path_info))
        response = super().__call__(request)
        if response.status_code in (200, 304):
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        """Reads the file whole. The largest is about 2 MB, and Django can't stream an ordinary file under ASGI."""
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(found.file or b"", status=found.status)
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        return response
