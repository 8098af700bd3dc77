"""What a ladder or a season may be called."""

import unicodedata

from django.utils.translation import gettext as _

from matches.common.errors import Refused

# A joiner is part of an emoji sequence. The other format characters only hide or reorder text.
_JOINER = "\u200d"


def cleaned(name: str, limit: int) -> str:
    """With its spacing tidied, and without the invisible marks that come with pasted text."""
    shown = (char for char in name if char == _JOINER or unicodedata.category(char) != "Cf")
    name = unicodedata.normalize("NFC", " ".join("".join(shown).split()))
    kinds = {unicodedata.category(char) for char in name}
    if kinds & {"Cc", "Cs"}:
        raise Refused("invalid", _("This name holds a character that can't be stored."), 400)
    if len(name) > limit or all(kind[0] in "CMZ" for kind in kinds):
        raise Refused("invalid", _("Give a name of 1 to %(limit)d characters.") % {"limit": limit}, 400)
    return name
