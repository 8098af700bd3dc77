import re
from html.parser import HTMLParser

import pytest
from babel.messages import Message
from django.template.base import Lexer, TokenType
from django.utils.translation import to_locale

from uno_site.translations import editing, loading, sources

LOCALES = [to_locale(language) for language in loading.translated_languages()]
SAME_IN_EVERY_LANGUAGE = re.compile(r"\b(UNO|CSV|xlsx|JSON( Lines)?|JSONL|API|UTC|ID)\b")


class BareWords(HTMLParser):
    """Collects the words of a template that would be shown without passing through a catalogue."""

    def __init__(self, source):
        super().__init__()
        self.found = []
        self.exempt = []
        text, inside = [], False
        for token in Lexer(source).tokenize():
            tag = token.contents.split()[0] if token.token_type == TokenType.BLOCK else ""
            if tag.removeprefix("end") in ("blocktranslate", "blocktrans", "comment"):
                inside = not tag.startswith("end")
            text.append(token.contents if token.token_type == TokenType.TEXT and not inside else " ")
        self.feed("".join(text))
        self.close()

    def handle_starttag(self, tag, attrs):
        if tag in self.exempt or tag in ("code", "kbd", "pre", "script") or ("translate", "no") in attrs:
            if tag not in ("input", "img"):
                self.exempt.append(tag)
            return
        for name, value in attrs:
            if name in ("aria-label", "title", "placeholder", "alt", "data-confirm", "hx-confirm"):
                self.handle_data(value or "")

    def handle_endtag(self, tag):
        if self.exempt[-1:] == [tag]:
            self.exempt.pop()

    def handle_data(self, data):
        if not self.exempt and re.search(r"[A-Za-z]{2}", SAME_IN_EVERY_LANGUAGE.sub("", data)):
            self.found.append(data.strip())


def bare_words(source):
    return BareWords(re.sub(r"{% block \w*class %}.*?{% endblock", "{% endblock", source)).found


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("name", sources.CATALOGUES)
def test_every_message_is_translated_with_its_placeholders(name, locale):
    assert list(editing.problems(name, locale)) == [], f"run: python -m uno_site.translations {name}"


@pytest.mark.parametrize("locale", LOCALES)
def test_no_two_catalogues_translate_one_message_differently(locale):
    assert [clash for name in sources.CATALOGUES for clash in editing.clashes(name, locale)] == []


@pytest.mark.parametrize("name", sources.CATALOGUES)
def test_no_template_holds_bare_words(name):
    pages = [path for path in sources.files(name) if path.suffix == ".html"]
    assert {str(path): words for path in pages if (words := bare_words(path.read_text(encoding="utf-8")))} == {}


def test_the_check_for_bare_words_finds_text_and_labels_but_not_code():
    page = '<a title="Go home">{% translate "A" %} now</a><code>pip</code>{% blocktranslate %}Hi{% endblocktranslate %}'
    assert bare_words(page) == ["Go home", "now"]


@pytest.mark.parametrize(
    ("have", "fault"),
    [
        (None, "untranslated"),
        (Message("%(name)s wins", ""), "untranslated"),
        (Message("%(name)s wins", "%(name)s 赢了", flags=["fuzzy"]), "untranslated"),
        (Message("%(name)s wins", "%(nom)s 赢了"), "placeholders differ"),
        (Message("%(name)s wins", "%(name)s 赢了", locations=[("a.js", 0)]), "out of date"),
        (Message("%(name)s wins", "%(name)s 赢了"), None),
    ],
)
def test_a_faulty_translation_is_named(have, fault):
    assert editing.fault(Message("%(name)s wins"), have) == fault


@pytest.mark.parametrize(
    ("find", "source"),
    [
        (sources.in_python, """f"{_('Draw')}"; pgettext_lazy("verb", "Play"); ngettext("a card", "cards", n)"""),
        (
            sources.in_script,
            """const a = `<${gettext("Draw")}>`; pgettext("verb", "Play"); ngettext("a card", "cards", n);""",
        ),
        (
            sources.in_template,
            """<p>It's {% tag _("Draw") %} {% translate "Play" context "verb" %}
            {% blocktranslate count n=n %}a card{% plural %}cards{% endblocktranslate %}""",
        ),
    ],
)
def test_messages_are_found_with_their_contexts_and_plurals(find, source):
    assert list(find(source)) == [(None, "Draw"), ("verb", "Play"), (None, ("a card", "cards"))]
