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


def _fits_username(char: str) -> bool:
    return unicodedata.category(char)[0] in "LMN" or char in "_.@+-"


def _is_letter_or_digit(char: str) -> bool:
    return unicodedata.category(char)[0] in "LN"


def validate_username(username: str) -> None:
    if not all(map(_fits_username, username)) or _BLANK.search(username) or _VARIATION.search(username):
        raise ValidationError(_("A username may hold letters of any language, digits, and _ . @ + - only."), "invalid")
    if not any(map(_is_letter_or_digit, username)):
        raise ValidationError(_("A username needs at least one letter or digit."), "invalid")


def username_from(text: str) -> str:
    """The nearest thing to the text that can be a username, or nothing.

    >>> username_from("Ann O'Neil 🎉"), username_from("🎉")
    ('Ann_ONeil', '')
    """
    text = _VARIATION.sub("", _BLANK.sub("", unicodedata.normalize("NFKC", text)))
    kept = "".join(char for char in text if char.isspace() or _fits_username(char))
    username = unicodedata.normalize("NFKC", "_".join(kept.split()))[:USERNAME_LENGTH]
    return username if any(map(_is_letter_or_digit, username)) else ""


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
