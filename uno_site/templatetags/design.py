"""The design system's tags: `{% load design %}`."""

import zlib
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, cast

import segno
from django import template
from django.templatetags.static import static
from django.urls import NoReverseMatch, reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from matches.accounts import open_tabs
from matches.accounts.models import User
from matches.club import copy
from matches.common import links
from matches.models import Seat
from uno_site.icons import ICONS
from uno_site.translations import loading

register = template.Library()

SUITS = ("red", "yellow", "green", "blue")
TIME_FORMATS = {
    "datetime": "DATETIME_FORMAT",
    "relative": "DATETIME_FORMAT",
    "date": "DATE_FORMAT",
    "time": "TIME_FORMAT",
}


@register.filter
def page_title(title: str) -> SafeString:
    """Adds the site's name to the title block, which is already escaped."""
    name = copy.last_read().name
    return format_html("{} · {}", mark_safe(title.strip()), name) if title.strip() else format_html("{}", name)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', ICONS[name])


@register.simple_tag
def local_time(moment: datetime | None, style: str = "datetime") -> str:
    """A time that the browser rewrites in its own zone. `style` is datetime, date, time or relative."""
    if not moment:
        return ""
    in_club = moment.astimezone(copy.last_read().zone)
    return format_html(
        '<time datetime="{}" data-local="{}">{} {}</time>',
        moment.astimezone(UTC).isoformat(timespec="seconds"),
        style,
        date_format(in_club, TIME_FORMATS[style]),
        in_club.tzname(),
    )


def _absolute(context: template.Context, url: str) -> str:
    return links.link(context["request"], url) if url.startswith("/") else url


@lru_cache(maxsize=64)
def _qr_svg(url: str) -> str:
    return segno.make_qr(url, error="m").svg_inline(omitsize=True, svgclass="qr", lineclass=None, dark="#000", border=4)


@register.simple_tag(takes_context=True)
def qr_code(context: template.Context, url: str, label: str = "") -> SafeString:
    """The link as an inline SVG. A path is completed with an address that others can reach."""
    svg = _qr_svg(_absolute(context, url))
    opening = format_html('<svg role="img" aria-label="{}" ', label or gettext("QR code of the link"))
    return mark_safe(svg.replace("<svg ", opening, 1))


@register.inclusion_tag("site/copy_link.html", takes_context=True)
def copy_link(context: template.Context, url: str, label: str = "") -> dict[str, Any]:
    url = _absolute(context, url)
    return {"url": url, "label": label, "obstacle": links.obstacle(url)}


@register.inclusion_tag("site/link_warning.html", takes_context=True)
def link_warning(context: template.Context, url: str) -> dict[str, Any]:
    """Says so if other devices can't open the link. It goes with every QR code that has no `copy_link`."""
    return {"obstacle": links.obstacle(_absolute(context, url))}


@register.inclusion_tag("site/player.html")
def player(who: User | Seat, link: bool = True) -> dict[str, Any]:
    """A user's or a seat's name, labelled if it is a bot or a guest, and linked to its profile if it has one."""
    user = who.user if isinstance(who, Seat) else who
    if user is None:
        return {"name": cast(Seat, who).short_name, "is_bot": True, "bot_label": who.name}
    profile = ""
    if link and user.has_profile:
        try:
            profile = reverse("ladder:profile", args=[user.username])
        except NoReverseMatch:
            profile = ""
    return {"name": who.name, "is_bot": user.is_bot, "is_guest": user.is_guest, "profile": profile}


@register.simple_tag
def avatar(who: User | Seat, face: str | None = None) -> SafeString:
    """A small card with the player's face, or else their initial in a colour that their name decides."""
    if face := who.face if face is None else face:
        return format_html('<img class="avatar" src="{}" alt="">', static(f"faces/{face}.svg"))
    suit, mark = SUITS[zlib.crc32(who.name.encode()) % len(SUITS)], who.name[:1].upper()
    return format_html('<span class="avatar suit-{}" aria-hidden="true">{}</span>', suit, mark)


@register.simple_tag
def script_catalogue() -> str:
    """The script that gives i18n.js its messages, under an address that changes when they do."""
    language = get_language()
    if language not in loading.translated_languages():
        return ""
    address = reverse("script_catalogue", args=[language])
    return format_html('<script src="{}?v={}" defer></script>', address, zlib.crc32(loading.script(language).encode()))


@register.simple_tag(takes_context=True)
def account_mark(context: template.Context) -> str:
    """Whose page this is, for site.js. An error page is nobody's."""
    request = context.get("request")
    if not hasattr(request, "user"):
        return ""
    return format_html('<meta name="account" content="{}">', open_tabs.mark_of(context["request"]))
