"""`{% load live %}`: parts of a page that keep themselves up to date. See `matches/live/topics.py`."""

import json
import re

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from matches.live import parts, topics

register = template.Library()

CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


@register.simple_block_tag(takes_context=True)
def live(
    context: template.Context, content: str, id: str, url: str, on: str, shared: bool = False, seconds: int = 60
) -> SafeString:
    """Fetches the part of the same id from `url` when a topic named in `on` changes, and every `seconds` as a net.

    It is `shared` if this reader sees it as a visitor would. If `url` no longer has the part, the page reloads.
    """
    version = topics.version_of(CSRF_TOKEN.sub("", content))
    html = format_html(
        '<div id="{}" class="stack" data-live="{}" data-url="{}" data-version="{}" data-seconds="{}"{}>{}</div>',
        *(id, on, url, version, seconds, " data-shared" if shared else "", content),
    )
    parts.rendered(context["request"])[id] = parts.Part(version, html)
    return html


@register.simple_tag(takes_context=True)
def live_script(context: template.Context) -> str:
    """Opens the page's socket, if it follows anything. It comes last, since the page's own tags may add to that."""
    request = context.get("request")
    if not (request and topics.followed(request)):
        return ""
    versions = json.dumps({name: version for name, (_, version) in topics.followed(request).items()})
    script = '<script src="{}" type="module" data-permit="{}" data-versions="{}"></script>'
    return format_html(script, static("site/live.js"), topics.permit(request), versions)
