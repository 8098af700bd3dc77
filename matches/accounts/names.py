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
_FILLER = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# The flag of a region, such as Scotland's, is spelt with invisible tags. Anything else is taken one at a time.
_SIGN = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f|.", re.DOTALL)
# The scripts from Arabic to Sinhala, where a joiner changes how its neighbours are drawn.
_JOINING = re.compile("[\u0600-\u0dff]")


def fold(name: str) -> str:
    """The form in which names are compared.

    >>> fold("Ａｎｎ") == fold("ANN\N{ZERO WIDTH JOINER}") == "ann"
    True
    """
    drawn = "".join(char for char in _VARIATION.sub("", name) if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", drawn).casefold())


def tidy(text: str) -> str:
    """Pasted text with its spacing tidied, and without invisible marks, but for those that an emoji or a word needs.

    >>> tidy("\N{LEFT-TO-RIGHT EMBEDDING}Ann  Lee\N{ZERO WIDTH JOINER} ")
    'Ann Lee'
    """
    signs = _SIGN.findall(_BLANK.sub("", _FILLER.sub(" ", text)))
    kept: list[str] = []
    for sign, after in zip(signs, [*signs[1:], " "], strict=False):
        if _shows(kept[-1][0] if kept else " ", sign[0], after[0]):
            kept.append(sign)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def _shows(before: str, char: str, after: str) -> bool:
    if char in _JOINERS:
        in_emoji = char == "\u200d" and _is_emoji(before) and _is_emoji(after)
        return in_emoji or bool(_JOINING.match(before) and _JOINING.match(after))
    if _VARIATION.match(char):
        is_keycap = after == "\N{COMBINING ENCLOSING KEYCAP}"
        return is_keycap or (not before.isascii() and unicodedata.category(before)[0] != "M")
    return unicodedata.category(char) != "Cf"


def _is_emoji(char: str) -> bool:
    """Near enough: a symbol, a skin tone, the selector that follows one, or a sign too new for Python's tables."""
    return not char.isascii() and (unicodedata.category(char) in ("So", "Sk", "Sm", "Cn") or char == "\ufe0f")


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
    """The nickname tidied, or a ValidationError that says what is wrong with it."""
    nickname = tidy(nickname)
    if len(nickname) > NICKNAME_LENGTH:
        message = _("A nickname may have at most %(limit)d characters.")
        raise ValidationError(message, "max_length", {"limit": NICKNAME_LENGTH})
    kinds = [unicodedata.category(char) for char in nickname]
    if {"Cc", "Cs"} & set(kinds):
        raise ValidationError(_("A nickname can't hold invisible or control characters."), "invalid")
    if all(kind[0] in "MZ" for kind in kinds):
        raise ValidationError(_("Enter a nickname."), "required")
    return nickname
