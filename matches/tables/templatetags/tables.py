from functools import cache
from pathlib import Path

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

register = template.Library()

TABLE_FILES = Path(__file__).parents[1] / "static/table"


@register.simple_tag
def pips(taken: int, size: int) -> SafeString:
    """A table's seats as a row of small cards, the taken ones filled."""
    label = _("%(taken)d of %(size)d seats taken") % {"taken": taken, "size": size}
    cards = format_html_join("", '<i class="{}"></i>', (("taken" if seat < taken else "",) for seat in range(size)))
    return format_html('<span class="pips" role="img" aria-label="{}">{}</span>', label, cards)


@cache
def _links(relation: str, *patterns: str) -> SafeString:
    names = sorted(path.name for pattern in patterns for path in TABLE_FILES.glob(pattern))
    return format_html_join("", '<link rel="{}" href="{}">', ((relation, static(f"table/{name}")) for name in names))


@register.simple_tag
def preload_table() -> SafeString:
    """So that a slow network fetches the table's scripts all at once, rather than import by import."""
    return _links("modulepreload", "*.js")


@register.simple_tag
def prefetch_table() -> SafeString:
    """For a page where people wait for a table: its files arrive meanwhile."""
    return _links("prefetch", "*.js", "*.css")
