"""Importing by API, and through the preview as a browser would send it."""

from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from matches.tournaments.services import entries
from matches.tournaments.sheets.entrant_list import read_people
from tests.tournaments.evening import boss, person, tournament_of
from tests.tournaments.saved_lists import CLEAR, HAN, UNCLEAR, WEST, workbook
from tests.tournaments.test_api import api_of

pytestmark = pytest.mark.django_db

FLAWED = b"name,username,email\nAda,,nope\nBo,nobody,\nAda,,\nCy,,cy@example.org\nTotal: 4,,\n"


@pytest.fixture
def cup():
    return tournament_of(0, cap=1000)


def send(cup, data, query=""):
    return api_of(boss()).post(f"/api/v1/tournaments/{cup.pk}/entrants/import/?{query}", data, content_type="text/csv")


def entered(cup):
    return [entrant.name for entrant in cup.entrants.order_by("pk")]


@pytest.mark.parametrize("saved", CLEAR)
def test_a_list_is_read_with_no_help(saved):
    data, names = CLEAR[saved]
    assert [each.name for each in read_people(data)] == names


@pytest.mark.parametrize("saved", UNCLEAR)
def test_an_unclear_list_is_refused_with_the_parameter_that_settles_it(cup, saved):
    data, names, query = UNCLEAR[saved]
    refusal = send(cup, data)
    assert (refusal.status_code, entered(cup)) == (400, [])
    assert f"?{query.split('=')[0]}=" in refusal.json()["message"]
    assert (send(cup, data, query).status_code, entered(cup)) == (201, names)


def test_the_reply_names_what_was_guessed(cup):
    reply = send(cup, CLEAR["cp1250.csv"][0], "preview=true").json()
    assert [reply[key] for key in ("encoding", "sheet", "first_row", "name_columns")] == ["cp1250", None, 2, [1]]
    reply = send(cup, CLEAR["calc.ods"][0], "preview=true").json()
    assert [reply[key] for key in ("encoding", "sheet", "first_row", "name_columns")] == [None, "Anmeldung", 4, [3, 2]]


def test_an_encoding_that_is_given_is_used(cup):
    assert send(cup, "name\n김민수\n".encode("euc-kr"), "encoding=EUC-KR").json()["encoding"] == "euc_kr"
    assert entered(cup) == ["김민수"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("encoding=klingon", "not the name of a text encoding"),
        ("encoding=zlib", "not the name of a text encoding"),
        ("name=0", "numbers from 1"),
        ("name=7", "no column 7"),
        ("first_row=9", "nobody in it"),
    ],
)
def test_a_bad_parameter_is_refused_with_its_cause(cup, query, cause):
    refusal = send(cup, b"name\nAda\n", query)
    assert refusal.status_code == 400
    assert cause in refusal.text


def test_an_unknown_sheet_is_refused_with_those_that_there_are(cup):
    assert "The sheets are: Sheet, Sheet1." in send(cup, workbook([["name"], ["Ada"]]), "sheet=Cup").json()["message"]


@pytest.mark.parametrize("data", [b"name,email\nAda,nope\n", b"name,username\nAda,nobody\n"])
def test_a_bad_address_or_username_is_refused_unless_lenient(cup, data):
    assert "?lenient=true" in send(cup, data).json()["message"]
    assert (send(cup, data, "lenient=true").status_code, entered(cup)) == (201, ["Ada"])


def test_a_lenient_import_says_what_it_passed_over(cup):
    remarks = send(cup, FLAWED, "lenient=true").json()["remarks"]
    assert [(each["row"], each["left_out"]) for each in remarks] == [(2, False), (3, False), (4, True), (6, True)]
    assert [(each.name, each.email) for each in cup.entrants.order_by("pk")] == [
        ("Ada", ""),
        ("Bo", ""),
        ("Cy", "cy@example.org"),
    ]


def test_a_doubtful_row_can_be_kept(cup):
    assert send(cup, b"player\nAda\nBo\nTeam A\n", "keep=4").status_code == 201
    assert entered(cup) == ["Ada", "Bo", "Team A"]


def test_doubts_about_a_standard_list_are_remarks(cup):
    reply = send(cup, b"name,Your name,Courriel\nCancelled,Di,\nNome,Ed,nope\n=1+1,Flo,a@example.org\n").json()
    assert entered(cup) == ["Cancelled", "Nome", "=1+1"]
    assert [(each["row"], each["left_out"]) for each in reply["remarks"]] == [(row, False) for row in (1, 2, 3, 4)]


def test_an_address_that_was_not_read_before_makes_nobody_new(cup):
    send(cup, b"name\nAda\n")
    reply = send(cup, b"name,Courriel\nAda,a@example.org\nBo,\n").json()
    assert [each["outcome"] for each in reply["results"]] == ["known", "entered"]


def test_a_padded_name_is_the_same_name_unless_the_list_has_both(cup):
    for names in ("李 娜\n张伟", "李\u3000娜\n张 伟", "李娜"):
        assert send(cup, f"姓名\n{names}".encode()).status_code == 201
    assert entered(cup) == ["李 娜", "张伟"]
    send(cup, "姓名\n张伟\n张\u3000伟".encode())
    assert entered(cup) == ["李 娜", "张伟", "张 伟"]


def test_addresses_headed_username_are_addresses_unless_accounts_have_them(cup):
    owner = person("a@example.org")
    send(cup, CLEAR["form-google-username.csv"][0])
    assert [(each.user == owner, each.email) for each in cup.entrants.order_by("pk")] == [
        (True, ""),
        (False, "b@example.org"),
    ]


class Preview(HTMLParser):
    """The preview's form, with the values that a browser would send."""

    def __init__(self, client, response):
        super().__init__()
        self.client, self.response, self.text = client, response, response.text
        self.fields, self.select = {}, None
        self.feed(response.text.partition('id="import"')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        at = dict(attributes)
        if tag == "input" and (at["type"] != "checkbox" or "checked" in at):
            self.fields.setdefault(at["name"], []).append(at.get("value", "on"))
        elif tag == "select":
            self.select = self.fields.setdefault(at["name"], [])
            self.select.append(None)
        elif tag == "option" and (self.select[-1] is None or "selected" in at):
            self.select[-1] = at["value"]

    @property
    def names(self):
        return [row.name for row in self.response.context["rows"] if str(row.number) in self.fields.get("row", [])]

    def change(self, **fields):
        return Preview(self.client, self.client.post(self.response.request["PATH_INFO"], {**self.fields, **fields}))

    def confirm(self, **fields):
        return self.change(**fields, **{"import": ""})


@pytest.fixture
def bring(client, cup):
    def bring(data=None, pasted=""):
        client.force_login(boss())
        form = {"pasted": pasted, **({} if data is None else {"file": SimpleUploadedFile("list", data)})}
        return Preview(client, client.post(f"/tournaments/{cup.pk}/organise/import/", form))

    return bring


def test_a_pasted_chain_is_previewed_and_imported(cup, bring):
    preview = bring(pasted="#接龙\r\n周五UNO报名\r\n\r\n1. 张三\r\n2. \u202a李四\r\n3. 王五\r\n4.")
    assert (preview.names, entered(cup)) == (HAN, [])
    assert (preview.confirm().response.status_code, entered(cup)) == (302, HAN)


def test_a_list_that_is_not_understood_opens_and_its_columns_can_be_chosen(cup, bring):
    preview = bring(UNCLEAR["no header, last, first"][0])
    assert "Several columns could hold the name" in preview.text
    preview = preview.change(name=["2", "1", "0"])
    assert "Several columns" not in preview.text
    preview.confirm()
    assert entered(cup) == WEST


def test_another_sheet_gets_a_fresh_proposal(bring):
    preview = bring(workbook([["name", "team"], ["Old", "Red"]], [["Cup"], ["No.", "姓名"], [1, "张三"]]))
    assert preview.change(name=["2", "0", "0"], row=[]).change(sheet="Sheet2").names == ["张三"]


def test_the_guessed_encoding_is_named_and_can_be_changed(bring):
    preview = bring(CLEAR["cp1250.csv"][0])
    assert preview.fields["encoding"] == ["cp1250"]
    assert preview.change(encoding="cp1252").names[0] == "£ukasz Próbny"


def test_an_unticked_row_stays_so_while_the_first_row_changes(cup, bring):
    preview = bring(b"Ada\nBo\nCy\nDi\n").change(row=["1", "2", "4"]).change(first_row="2").change()
    assert preview.names == ["Bo", "Di"]
    preview.change(row=["2", "3", "4"]).confirm(row=["2", "3"])
    assert entered(cup) == ["Bo", "Cy"]


def test_an_unticked_row_stays_so_in_another_encoding(bring):
    preview = bring("Ada\nBo\nZoé\n".encode("cp1252")).change(row=["1", "3"], encoding="utf-8")
    assert preview.change(encoding="cp1252").names == ["Ada", "Zoé"]


def test_flawed_rows_are_flagged_and_do_not_stop_the_list(cup, bring):
    preview = bring(FLAWED)
    assert [row.number for row in preview.response.context["rows"] if row.flagged] == [2, 3, 4]
    assert "“nope” is not an email address" in preview.text
    assert "No account has the username “nobody”" in preview.text
    preview.confirm()
    assert entered(cup) == ["Ada", "Bo", "Cy"]


def test_a_row_that_does_not_look_like_a_person_can_be_ticked(cup, bring):
    preview = bring(b"name\nAda\nBo\nTeam A\n")
    assert preview.names == ["Ada", "Bo"]
    preview.change(row=["2", "3", "4"]).change().confirm()
    assert entered(cup) == ["Ada", "Bo", "Team A"]


def test_only_what_was_shown_is_imported(cup, bring):
    preview = bring(b"Ada,Red\nBo,Blue\n")
    assert "The preview has changed" in preview.confirm(name=["2", "0", "0"]).text
    entries.enter(cup, boss(), person("Bo"))
    again = preview.confirm()
    assert ("“Bo” is already entered" in again.text, entered(cup)) == (True, ["Bo"])
    again.confirm()
    assert entered(cup) == ["Bo", "Ada"]


def test_a_thousand_people_fit_in_the_form(cup, bring):
    preview = bring("\n".join(["name", *(f"Guest no{number}x" for number in range(1000))]).encode())
    assert len(preview.change(row=preview.fields["row"][1:], who=["1:0"] * 1000).names) == 999


def test_a_sheet_that_is_too_long_is_not_imported_but_another_can_be_chosen(cup, bring):
    preview = bring(workbook([["name"], *([f"Staff{number}x"] for number in range(1001))], [["name"], ["Ada"]]))
    assert ("more than 1000 people" in preview.confirm().text, entered(cup)) == (True, [])
    preview.change(sheet="Sheet2").confirm()
    assert entered(cup) == ["Ada"]


def test_a_refusal_keeps_what_was_pasted(bring):
    assert "\nAda Test</textarea>" in bring(b"name\nBo\n", pasted="Ada Test").text


def test_a_damaged_preview_asks_for_the_file_again(cup, bring):
    assert "Choose the file again" in bring(b"name\nAda\n").confirm(shown="x").text
    assert entered(cup) == []


def test_an_unknown_encoding_is_refused_with_an_empty_file_too(cup):
    assert "not the name of a text encoding" in send(cup, b"", "encoding=klingon").json()["message"]
