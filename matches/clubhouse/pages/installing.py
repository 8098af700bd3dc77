"""What a phone needs to put the site on its home screen. An iPhone offers push only from there."""

from functools import lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from matches.club import copy
from matches.clubhouse import app_icons
from matches.clubhouse.services import settings

PAGE_COLOUR = "#fbf5ea"


@require_safe
@cache_control(max_age=3600)  # Some browsers ask with every page.
def manifest(request: HttpRequest) -> HttpResponse:
    club = copy.current()
    icons = [
        {
            "src": reverse("clubhouse:icon", args=[name], query={"v": club.logo_version}),
            "sizes": f"{shape.side}x{shape.side}",
            "type": "image/png",
            "purpose": "maskable" if name == "maskable" else "any",
        }
        for name, shape in app_icons.SHAPES.items()
        if name != "apple"
    ]
    fields = {
        **dict.fromkeys(("id", "start_url", "scope"), "/"),
        **dict.fromkeys(("name", "short_name"), club.name),
        **dict.fromkeys(("background_color", "theme_color"), PAGE_COLOUR),
        "display": "standalone",
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@require_safe
def icon(request: HttpRequest, name: str) -> HttpResponse:
    if name not in app_icons.SHAPES:
        raise Http404
    version = copy.current().logo_version
    response = HttpResponse(_drawn(name, version), content_type="image/png")
    if request.GET.get("v") == version:
        patch_cache_control(response, max_age=24 * 3600)
    return response


@lru_cache(maxsize=len(app_icons.SHAPES))
def _drawn(name: str, logo_version: str) -> bytes:
    if logo_version and (logo := settings.logo()):
        return app_icons.draw(logo, app_icons.SHAPES[name])
    # It is site/logo.svg, which Pillow can't read, at 512 pixels.
    own = Path(str(finders.find("site/logo.png"))).read_bytes()
    return app_icons.draw(own, app_icons.SHAPES[name], app_icons.FELT)
