"""Reads the catalogues, and hands the browser its part of them."""

import json
from functools import cache
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po
from django.utils.translation import to_language, to_locale

LOCALE_DIR = Path(__file__).resolve().parent.parent / "locale"


@cache
def translated_languages() -> tuple[str, ...]:
    return tuple(sorted(to_language(folder.name) for folder in LOCALE_DIR.iterdir() if folder.is_dir()))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.parent.name, abort_invalid=True)


def key(message: Message) -> str:
    """What gettext looks a message up by: its context, if any, and its singular."""
    singular = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}\x04{singular}" if message.context else singular


def forms(message: Message) -> list[str]:
    return [message.string or ""] if isinstance(message.string, str | None) else list(message.string)


def in_script(message: Message) -> bool:
    return any(name.endswith(".js") for name, _ in message.locations)


@cache
def script(language: str) -> str:
    """The messages that JavaScript uses, as the script that i18n.js reads."""
    messages = {
        key(message): forms(message)
        for path in sorted((LOCALE_DIR / to_locale(language)).glob("*.po"))
        for message in read(path)
        if in_script(message) and all(forms(message))
    }
    plural = Catalog(to_locale(language)).plural_expr
    return (
        f"globalThis.unoCatalogue = {{plural: (n) => {plural}, messages: {json.dumps(messages, ensure_ascii=False)}}};"
    )
