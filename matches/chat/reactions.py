"""The quick reactions, by the names that the API uses."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import pgettext_lazy


class Reaction(NamedTuple):
    face: str
    label: Promise


REACTIONS = {
    "nice": Reaction("👍", pgettext_lazy("reaction", "Nice one")),
    "laugh": Reaction("😂", pgettext_lazy("reaction", "Ha ha")),
    "shock": Reaction("😱", pgettext_lazy("reaction", "Oh no")),
    "cry": Reaction("😭", pgettext_lazy("reaction", "Ouch")),
    "sorry": Reaction("🙏", pgettext_lazy("reaction", "Sorry")),
    "good_game": Reaction("🤝", pgettext_lazy("reaction", "Good game")),
}
