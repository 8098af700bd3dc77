import subprocess
import sys

import pytest

from matches.chat.models import Message
from tests.replays.logs import exported

AS_OLD_PYTHON = "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path('uno-verify.pyz', run_name='__main__')"


def test_the_checker_needs_nothing_but_python(visit, match, rows, tmp_path):
    assert 'href="/uno-verify.pyz"' in visit().get(f"/m/{match.id}/result/").text
    (tmp_path / "uno-verify.pyz").write_bytes(visit().get("/uno-verify.pyz").content)
    (tmp_path / "sound.jsonl").write_bytes(exported(rows))
    (tmp_path / "cut.jsonl").write_bytes(exported(rows)[:9000])

    def run(*arguments):
        # Isolated, and without site-packages, where the engine may be installed.
        done = subprocess.run([sys.executable, "-I", "-S", *arguments], cwd=tmp_path, capture_output=True, text=True)
        return f"{done.returncode} {done.stdout}{done.stderr}"

    assert "No module named 'engine'" in run("-c", "import engine")
    assert run("uno-verify.pyz", "sound.jsonl").startswith("0 OK: ")
    assert run("uno-verify.pyz", "cut.jsonl").startswith("1 FAILED: ")
    assert run("uno-verify.pyz", "none.jsonl").startswith("2 Can't open")
    assert run("uno-verify.pyz").startswith("2 usage: python uno-verify.pyz [-h] FILE")
    assert run("-c", AS_OLD_PYTHON).startswith("2 uno-verify.pyz needs Python 3.11 or newer, and this is Python 3.9.")


def test_a_position_that_does_not_exist_opens_the_nearest(visit, match):
    ends = {"0": 1, "-4": 1, "x": 1, "": 1, "nan": 1, "\0": 1, "12).": 12, "9999": match.head, "9" * 5000: match.head}
    opened = {at: visit().get(f"/m/{match.id}/replay/", {"at": at}).context["setup"]["at"] for at in ends}
    assert opened == ends


@pytest.fixture
def key(visit, private):
    return visit("ann").post(f"/api/v1/matches/{private.id}/share/").json()["share"]


def test_the_key_is_in_the_link_of_players_and_of_those_who_came_by_it(visit, private, key):
    def link(name, query=""):
        return visit(name).get(f"/m/{private.id}/replay/{query}").context["link"].partition("/replay/")[2]

    assert link("bob") == link(None, f"?share={key}") == f"?share={key}"
    assert link("staff") == link("staff", "?share=guess") == ""


def test_a_shared_match_shows_its_chat_until_sharing_stops(visit, people, private, key):
    for sent_as, said in enumerate([{"text": "<b>so close</b>"}, {"reaction": "good_game"}]):
        Message.objects.create(match=private, user=people["bob"], seat=1, sent_as=sent_as, **said)
    result = f"/m/{private.id}/result/?share={key}"
    assert f'href="{result}#chat"' in visit().get(f"/m/{private.id}/replay/?share={key}").text
    assert all(words in visit().get(result).text for words in ("&lt;b&gt;so close", "🤝"))
    visit("bob").post(f"/m/{private.id}/share/", {"stop": ""})
    assert visit().get(result).status_code == 404
    assert "read the chat, with what the others wrote" in visit("ann").get(f"/m/{private.id}/result/").text


@pytest.mark.parametrize("mark", [".", ").", "。"])
def test_a_link_that_ends_a_sentence_still_opens_its_seat(visit, private, mark):
    assert visit("ann").get(f"/m/{private.id}/replay/?at=2&seat=1{mark}").context["setup"]["seat"] == "1"
