from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

register = template.Library()


@register.simple_tag
def pips(taken: int, size: int) -> SafeString:
    """A table's seats as a row of small cards, the taken ones filled."""
    label = _("%(taken)d of %(size)d seats taken") % {"taken": taken, "size": size}
    cards = format_html_join("", '<i class="{}"></i>', (("taken" if seat < taken else "",) for seat in range(size)))
    return format_html('<span class="pips" role="img" aria-label="{}">{}</span>', label, cards)
