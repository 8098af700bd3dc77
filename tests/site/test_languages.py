import gettext
import os
import subprocess
import sys

import pytest
from django.utils import translation

from uno_site.launcher import LaunchError
from uno_site.translations import compiling, editing, loading, sources


@pytest.mark.parametrize("asked", ["zh", "zh-CN", "zh-TW", "zh-HK", "zh-SG", "zh-Hans-CN", "zh-Hant-TW", "fr,zh;q=0.8"])
def test_every_kind_of_chinese_browser_gets_chinese(client, db, asked):
    assert "主导航" in client.get("/", headers={"Accept-Language": asked}).text


@pytest.mark.parametrize("asked", ["en-GB", "fr", "en,zh;q=0.5", "", ";;;"])
def test_other_browsers_get_english(client, db, asked):
    assert "Main navigation" in client.get("/", headers={"Accept-Language": asked}).text


def test_a_chosen_language_beats_the_browsers(client, db):
    answer = client.post("/language/", {"language": "en", "next": "/new/"}, headers={"Accept-Language": "zh"})
    assert answer.url == "/new/"
    assert "Main navigation" in client.get("/", headers={"Accept-Language": "zh"}).text


def test_each_language_is_offered_under_its_own_name(client, db):
    assert ">English</button>" in client.get("/", headers={"Accept-Language": "zh"}).text


def test_the_language_switch_never_leads_off_the_site(client, db):
    assert client.post("/language/", {"language": "en", "next": "https://example.com/"}).url == "/"


def test_the_script_catalogue_holds_only_what_scripts_say(client, db):
    script = client.get("/language/zh-hans.js").text
    assert "已复制" in script
    assert "主导航" not in script


def test_a_language_without_a_catalogue_has_no_script(client, db):
    assert client.get("/language/fr.js").status_code == 404


def test_plurals_and_contexts_reach_django():
    with translation.override("zh-hans"):
        assert translation.ngettext("%(count)d day", "%(count)d days", 2) == "%(count)d 天"
        assert translation.pgettext("rule card", "Jump-in") == "抢牌"


def test_updating_keeps_translations_adds_new_messages_and_drops_unused_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    monkeypatch.setattr(sources, "CATALOGUES", {"site": ("uno_site",)})
    monkeypatch.setattr(editing, "LOCALE_DIR", tmp_path)
    source = tmp_path / "uno_site" / "words.py"
    source.parent.mkdir()
    source.write_text('_("Draw"); _("Pass")')
    editing.update("site", "zh_Hans", {"Draw": "摸牌", "Pass": "过"})
    source.write_text('_("Draw"); _("Play")')
    editing.update("site", "zh_Hans", {})
    stored = {text: loading.forms(message) for text, message in editing.stored("site", "zh_Hans").items()}
    assert stored == {"Draw": ["摸牌"], "Play": [""]}
    assert list(editing.problems("site", "zh_Hans")) == ["untranslated: Play"]


def test_a_listed_folder_that_has_gone_is_named(monkeypatch):
    monkeypatch.setattr(sources, "CATALOGUES", {"ladder": ("matches/ladder", "templates/moved")})
    with pytest.raises(FileNotFoundError, match="templates/moved"):
        list(sources.files("ladder"))


def test_a_changed_catalogue_is_compiled_again_and_nothing_is_written_beside_it(tmp_path, monkeypatch):
    source = tmp_path / "code" / "zh_Hans" / "site.po"
    source.parent.mkdir(parents=True)
    monkeypatch.setattr(compiling, "LOCALE_DIR", tmp_path / "code")
    for chinese in ("摸牌", "抽牌", "摸牌"):
        source.write_text(f'msgid "Draw"\nmsgstr "{chinese}"\n', encoding="utf-8")
        (folder,) = compiling.locale_paths(tmp_path / "data")
        assert gettext.translation("django", folder, ["zh_Hans"]).gettext("Draw") == chinese
    assert list(source.parent.iterdir()) == [source]


def test_a_data_folder_that_cannot_hold_the_catalogues_is_named(tmp_path):
    (tmp_path / "locale").touch()
    with pytest.raises(LaunchError, match="Set UNO_DATA_DIR"):
        compiling.locale_paths(tmp_path)


def test_a_process_with_its_database_and_key_given_needs_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    given = {"DATABASE_URL": "postgresql:///uno", "UNO_SECRET_KEY": "k", "UNO_DATA_DIR": str(tmp_path / "file" / "no")}
    code = "import django.utils.translation as t, django\ndjango.setup();t.activate('zh-hans');print(t.gettext('Bye'))"
    said = subprocess.check_output([sys.executable, "-c", code], env=os.environ | given, text=True)
    assert said.strip() == "轮空"
