"""Keeps a name plain text in every chat's dialect.

Dialects share no escape, and some have none. So a sign that any of them acts on gives way to its full-width twin.
"""

import re
import unicodedata

_ACTIVE = re.compile(
    r"""
    [@<>\[\]*~`|\\]              # mentions, tags, links, emphasis, code and spoilers
    | (?<![^\W_])_ | _(?![^\W_])  # emphasis, except inside a word
    | &(?=\#?\w+;)               # an entity, which could spell any of these
    | ^[-+#/]                    # a list, a heading or a command
    | :(?=[^\s\d]) | \.(?=[^\W\d_]{2})  # an address or a host's name, which would become a link; an emoji's name
    | \((?=(?:met|rol|chn)\))    # KOOK's mentions
    """,
    re.VERBOSE,
)
_TO_FULL_WIDTH = 0xFEE0
_JOINER = "\u200d"  # Part of many emoji.


def one_line(name: str) -> str:
    """Without line breaks, or the invisible signs that turn the rest of a line round."""
    spaced = " ".join(name.split())
    return "".join(sign for sign in spaced if sign == _JOINER or unicodedata.category(sign) not in ("Cc", "Cf"))


def inert(name: str) -> str:
    return _ACTIVE.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), one_line(name))
