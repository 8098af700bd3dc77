"""Finds the translatable messages in a checkout's Python, templates and JavaScript."""

import ast
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent.parent

# A file's messages go to the first catalogue that lists one of its folders.
CATALOGUES = {
    "accounts": (
        "matches/accounts",
        "matches/privacy",
        "templates/accounts",
        "templates/door",
        "templates/privacy",
    ),
    "analysis": ("matches/analysis", "templates/analysis"),
    "club": ("matches/club", "matches/clubhouse", "templates/club", "templates/clubhouse"),
    "ladder": ("matches/ladder", "templates/ladder"),
    "lessons": ("matches/lessons", "templates/lessons"),
    "moderation": ("matches/blocks", "matches/moderation", "templates/moderation"),
    "notifications": ("matches/outbox", "matches/notifications", "templates/notifications"),
    "replays": ("matches/replays", "templates/replays"),
    "scorepads": ("matches/scorepads", "templates/scorepads"),
    "table": ("matches/tables/static/table", "templates/tables/table", "matches/chat"),
    "tables": ("matches/tables", "templates/tables"),
    "tournaments": ("matches/tournaments", "templates/tournaments"),
    "people": ("matches/people", "templates/people"),
    "core": ("matches",),
    "site": ("uno_site", "templates"),
}

# What each function's leading arguments are: context, singular, plural.
ARGUMENTS = {"_": "s", "gettext": "s", "ngettext": "sp", "pgettext": "cs", "npgettext": "csp"}
SCRIPT_KEYWORDS = {"gettext": (1,), "_": (1,), "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
TEMPLATE_CALL = re.compile(r"""\b(?:n?p?gettext|_)\((?:u?'(?:[^'\\]|\\.)*'|u?"(?:[^"\\]|\\.)*"|, |count)+\)""")

Found = tuple[str | None, str | tuple[str, ...]]


def files(name: str) -> Iterator[Path]:
    for folder in CATALOGUES[name]:
        if not (ROOT / folder).is_dir():
            raise FileNotFoundError(f"CATALOGUES lists {folder} under {name}, but there is no such folder.")
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in (".py", ".js", ".html", ".txt") and "migrations" not in path.parts:
                owners = (n for n, folders in CATALOGUES.items() if any(path.is_relative_to(ROOT / f) for f in folders))
                if next(owners) == name:
                    yield path


def in_python(source: str) -> Iterator[Found]:
    # Babel's own extractor misses calls inside f-strings on Python 3.11.
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        roles = ARGUMENTS.get(function.removesuffix("_lazy").removesuffix("_noop"), "")
        texts = [a.value for a in call.args[: len(roles)] if isinstance(a, ast.Constant) and isinstance(a.value, str)]
        if roles and len(texts) == len(roles):
            given = dict(zip(roles, texts, strict=True))
            yield given.get("c"), (given["s"], given["p"]) if "p" in given else given["s"]


def in_template(source: str) -> Iterator[Found]:
    return in_python("\n".join(TEMPLATE_CALL.findall(templatize(source))))


def in_script(source: str) -> Iterator[Found]:
    options = {"jsx": False, "template_string": True, "parse_template_string": True}
    for _, message, _, context in extract("javascript", BytesIO(source.encode()), SCRIPT_KEYWORDS, options=options):
        yield context, message


def messages(name: str, locale: str) -> Catalog:
    """Every message of one catalogue's files, untranslated."""
    catalogue = Catalog(locale, fuzzy=False)
    for path in files(name):
        find = {".py": in_python, ".js": in_script}.get(path.suffix, in_template)
        for context, message in find(path.read_text(encoding="utf-8")):
            if message:
                catalogue.add(message, context=context, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return catalogue
