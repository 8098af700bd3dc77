"""`{% load club %}`"""

from django import template

from matches.club import copy
from matches.club.models import Club

register = template.Library()


@register.simple_tag
def the_club() -> Club:
    """`{% the_club as club %}`, in a page or anything else that a request renders. It works with no database."""
    return copy.last_read()
