"""`{% load access %}`"""

from django import template

from matches.service import access

register = template.Library()


@register.filter
def may(user: access.Visitor | None, right: str) -> bool:
    """`user|may:"void_matches"` asks `access.may_void_matches`. An error page has no user."""
    return user is not None and getattr(access, f"may_{right}")(user)
