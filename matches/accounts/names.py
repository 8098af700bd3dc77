"""What a username or a nickname may be, and when two of them are the same."""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

USERNAME_LENGTH = 64
NICKNAME_LENGTH = 40

# Letters and marks that draw nothing, with which one name could pass for another.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0]")
_VARIATION = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINERS = "\u200c\u200d"


def fold(name: str) -> str:
    """The form in which names are compared.

    >>> fold("Ａｎｎ") == fold("ANN") == "ann"
    True
    """
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def holding(part: str, user: str = "") -> Q:
    """Users with `part` in a name that pages show, in any case or width. `user` leads to them, as `"user__"` does."""
    shown = Q((f"{user}display_name__icontains", part)) | Q((f"{user}display_name__icontains", fold(part)))
    chosen = Q((f"{user}folded__contains", fold(part)), (f"{user}is_guest", False), (f"{user}deleted_at", None))
    return shown | chosen


def storable(text: str) -> bool:
    """Whether PostgreSQL can hold the text: it takes neither NUL nor half of a surrogate pair."""
    return not re.search("[\0\ud800-\udfff]", text)


def generated(kind: str) -> str:
    """A username that nobody can sign up with, since it holds a tilde."""
    return f"{kind}~{secrets.token_hex(6)}"


def validate_username(username: str) -> None:
    kinds = [unicodedata.category(char)[0] for char in username]
    fits = all(kind in "LMN" or char in "_.@+-" for char, kind in zip(username, kinds, strict=True))
    if not fits or _BLANK.search(username) or _VARIATION.search(username):
        raise ValidationError(_("A username may hold letters of any language, digits, and _ . @ + - only."), "invalid")
    if not any(kind in "LN" for kind in kinds):
        raise ValidationError(_("A username needs at least one letter or digit."), "invalid")


def clean_nickname(nickname: str) -> str:
    """The nickname with its spacing tidied, or a ValidationError that says what is wrong with it."""
    nickname = unicodedata.normalize("NFC", " ".join(nickname.split()))
    if len(nickname) > NICKNAME_LENGTH:
        message = _("A nickname may have at most %(limit)d characters.")
        raise ValidationError(message, "max_length", {"limit": NICKNAME_LENGTH})
    kinds = [unicodedata.category(char) for char in nickname if char not in _JOINERS]
    if {"Cc", "Cf", "Cs"} & set(kinds) or _BLANK.search(nickname):
        raise ValidationError(_("A nickname can't hold invisible or control characters."), "invalid")
    if all(kind[0] in "MZ" for kind in kinds):
        raise ValidationError(_("Enter a nickname."), "required")
    return nickname
