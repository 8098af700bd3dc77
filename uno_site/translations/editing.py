"""Brings a catalogue up to date with its sources, and says what is wrong with it."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from uno_site.translations import sources
from uno_site.translations.loading import LOCALE_DIR, forms, in_script, key, read

PLACEHOLDER = re.compile(r"%\(\w+\)[-+.\d]*[sdfr]|%[sd%]|\{\w*(?:[:!][^}]*)?\}|</?\w+")


def path_of(name: str, locale: str) -> Path:
    return LOCALE_DIR / locale / f"{name}.po"


def stored(name: str, locale: str) -> dict[str, Message]:
    path = path_of(name, locale)
    return {label(message): message for message in read(path) if message.id} if path.exists() else {}


def label(message: Message) -> str:
    """How reports and `--fill` name a message: `text`, or `context|text`."""
    return key(message).replace("\x04", "|")


def update(name: str, locale: str, fill: Mapping[str, str | list[str]]) -> None:
    """Adds new messages and drops unused ones. A new message takes another catalogue's translation, if one has it."""
    known: dict[str, list[str]] = {}
    for other in (*sources.CATALOGUES, name):
        known |= {text: forms(old) for text, old in stored(other, locale).items() if all(forms(old))}
    known |= {text: [new] if isinstance(new, str) else new for text, new in fill.items()}
    catalogue = sources.messages(name, locale)
    for message in catalogue:
        if message.id and label(message) in known:
            message.string = tuple(known[label(message)]) if message.pluralizable else known[label(message)][0]
    _write(catalogue, path_of(name, locale))


def _write(catalogue: Catalog, path: Path) -> None:
    # Babel's header carries the time, which would change the file at every run.
    header = (
        'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Language: {catalogue.locale_identifier}\\n"\n"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, include_lineno=False)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes((header.encode() + body.getvalue()).rstrip() + b"\n")


def fault(wanted: Message, have: Message | None) -> str | None:
    if have is None or have.fuzzy or not all(forms(have)):
        return "untranslated"
    if in_script(wanted) != in_script(have) or wanted.pluralizable != have.pluralizable:
        return "out of date"
    original = wanted.id if isinstance(wanted.id, str) else wanted.id[-1]
    if any(set(PLACEHOLDER.findall(form)) != set(PLACEHOLDER.findall(original)) for form in forms(have)):
        return "placeholders differ"
    return None


def problems(name: str, locale: str) -> Iterator[str]:
    have = stored(name, locale)
    for message in sources.messages(name, locale):
        if message.id and (found := fault(message, have.get(label(message)))):
            plural = f" (plural: {message.id[1]})" if message.pluralizable else ""
            yield f"{found}: {label(message)}{plural}"


def clashes(name: str, locale: str) -> Iterator[str]:
    """Catalogues are merged at run time, so a message has one translation. Two meanings need a context."""
    have = stored(name, locale)
    for other in sources.CATALOGUES:
        for text, theirs in stored(other, locale).items():
            if text in have and all(forms(theirs)) and all(forms(have[text])) and forms(theirs) != forms(have[text]):
                yield f"clash: {text} is {forms(have[text])[0]} here, but {forms(theirs)[0]} in {other}"
