from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("lessons/offer.html", takes_context=True)
def offer_lessons(context: template.Context, back: str = "") -> dict[str, Any]:
    """To whoever has yet to play a match to its end. Their browser remembers if they have said no."""
    request = context["request"]
    if "X-Live-Part" in request.headers:
        return {"offered": False}
    has_played = request.user.is_authenticated and request.user.seats.filter(place__isnull=False).exists()
    return {"offered": not has_played, "back": back}
