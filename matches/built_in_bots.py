"""What the built-in bots are called: each has a level, and a character that gives it a short name and a face."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

BOT_NAMES = {
    "easy": _("Easy bot"),
    "random": _("Random bot"),
    "basic": _("Basic bot"),
    "strong": _("Strong bot"),
    "expert": _("Expert bot"),
}
# Three for each level, in the levels' order. Each is a picture in `static/faces/`, as `bot-pip.svg`.
CHARACTERS = {
    "pip": pgettext_lazy("bot's name", "Pip"),
    "dot": pgettext_lazy("bot's name", "Dot"),
    "bean": pgettext_lazy("bot's name", "Bean"),
    "fizz": pgettext_lazy("bot's name", "Fizz"),
    "dice": pgettext_lazy("bot's name", "Dice"),
    "wonk": pgettext_lazy("bot's name", "Wonk"),
    "bolt": pgettext_lazy("bot's name", "Bolt"),
    "cog": pgettext_lazy("bot's name", "Cog"),
    "tin": pgettext_lazy("bot's name", "Tin"),
    "ace": pgettext_lazy("bot's name", "Ace"),
    "volt": pgettext_lazy("bot's name", "Volt"),
    "onyx": pgettext_lazy("bot's name", "Onyx"),
    "sage": pgettext_lazy("bot's name", "Sage"),
    "nova": pgettext_lazy("bot's name", "Nova"),
    "hoot": pgettext_lazy("bot's name", "Hoot"),
}


def free_character(level: str, taken: Collection[str]) -> str:
    """One of the level's own, unless the table has used them up."""
    every, first = list(CHARACTERS), 3 * list(BOT_NAMES).index(level)
    return next(each for each in every[first:] + every[:first] if each not in taken)
