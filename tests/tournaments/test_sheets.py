import csv
import datetime
import doctest
import io
import zipfile
from contextlib import suppress
from random import Random

import openpyxl
import pytest

from matches.tournaments.sheets import cells, headings, standard, typed_lists
from matches.tournaments.sheets.entrant_list import read_people
from matches.tournaments.sheets.layout import Choices
from matches.tournaments.sheets.limits import BadList
from matches.tournaments.sheets.writing import to_csv, to_xlsx
from tests.tournaments.saved_lists import with_part, workbook
from tests.tournaments.standard_lists import standard_list

CLEAN = "name,username,email\nAda,ada,ada@example.org\n张伟,,zw@example.org\nJosé Müller,,\n"
PEOPLE = [("Ada", "ada", "ada@example.org"), ("张伟", "", "zw@example.org"), ("José Müller", "", "")]
ROWS = list(csv.reader(io.StringIO(CLEAN)))


SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030")},
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs in UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "other case": CLEAN.replace("name,username,email", " NAME ,User Name,E-mail (optional)").encode(),
    "Chinese headers": CLEAN.replace("name,username,email", "姓名,用户名,邮箱").encode("gb18030"),
    "title": ("Club night, spring; list\n\n" + CLEAN).encode(),
    "empty rows": CLEAN.replace("\n", "\n,,\n \n").encode(),
    "separator line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "code fence": f"```csv\n{CLEAN}```\n".encode(),
    "two lists joined": CLEAN.replace("\n张", "\n\ufeffname,username,email\n张").encode(),
    "decomposed accents": CLEAN.replace("é", "e\u0301").encode(),
    "xlsx": workbook(ROWS),
    "xlsx with notes and a title": workbook([["Notes"]], [["Club night"], [], *([None, *row] for row in ROWS)]),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(saved):
    assert [(person.name, person.username, person.email) for person in read_people(SAVED[saved])] == PEOPLE


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Müller", "cp1252"), ("Gonçalo Simões", "cp1252"), ("李娜", "gb18030"), ("陈", "gb18030"), ("王喆", "gb18030")],
)
def test_western_and_chinese_code_pages_are_told_apart(name, encoding):
    assert read_people(f"name\n{name}\n".encode(encoding))[0].name == name


def test_western_names_of_several_languages_are_not_taken_for_central_european():
    names = ["René Essai", "Hélène", "Chloé", "Iñaki Muñoz", "Søren Ås"]
    assert [person.name for person in read_people("\n".join(["name", *names]).encode("cp1252"))] == names


@pytest.mark.parametrize(
    "name",
    ["50 Cent", "Player 1", "Team A", "007", "Lovelace, Ada", "Li (Sales)", "Sum", "Nome", "Page Turner", "张 三"],
)
def test_an_odd_name_under_a_header_is_taken_as_it_is(name):
    assert [person.name for person in read_people(f'name\n"{name}"\n'.encode())] == [name]


def test_a_standard_list_gives_the_people_that_the_first_release_read():
    random = Random(1)
    for data, people in (standard_list(random) for _ in range(300)):
        has_emails = people[0][2] is not None
        found = [(each.name, each.username, each.email if has_emails else None) for each in read_people(data)]
        assert found == people, data


def test_a_sheet_is_chosen_by_its_title_or_its_number():
    book = workbook([["name"], ["Ada"]], [["name"], ["Bo"]])
    assert [read_people(book, Choices(sheet=sheet))[0].name for sheet in ("sheet1", "3")] == ["Ada", "Bo"]


@pytest.mark.parametrize("module", [cells, headings, standard, typed_lists])
def test_the_examples_in_docstrings_hold(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


def test_a_number_in_a_workbook_is_read_as_typed():
    assert read_people(workbook([["name", "username"], ["Bo", 1234.0]]))[0].username == "1234"


def test_namesakes_with_different_accounts_are_two_people():
    assert len(read_people(b"name,username\nLi Na,na1\nLi Na,na2\n")) == 2


FAR_APART = (
    '<worksheet><sheetData><row><c r="A1"><v>1</v></c></row><row><c r="%s"><v>2</v></c></row></sheetData></worksheet>'
)
REFUSED = {
    "Row 5: “ａｄａ” is also in row 3": "Title\nname\nAda\n\nａｄａ\n".encode(),
    "Row 3: the username “ADA” is also in row 2": b"name,username\nA,ada\nB,ADA\n",
    "Row 2: the name is missing": b"name,email\n,a@example.org\n",
    "Row 2: it has more cells": b"name\nLovelace, Ada\n",
    "Row 3: a quotation mark": b'name\nAda\n"Bo\nCy\n',
    "Row 2: “nope” is not an email": b"name,email\nAda,nope\n",
    "Row 2: the name is longer": b"name\n" + b"a" * 41,
    "Row 2: it has characters": b"name\nA\x00da\n",
    "Row 3: “#N/A” doesn't look like a person": workbook([["name"], ["Ada"], ["#N/A"]]),
    "Several columns could hold the name: 1 (name), 2 (姓名). Settle it with ?name=": "name,姓名\nA,B\n".encode(),
    "Row 2: a formula": workbook([["name"], ["=A5"], ["Bo"]]),
    "Row 2: a cell was saved as a date": workbook([["name"], [datetime.date(2026, 5, 1)]]),
    "Several sheets": workbook(ROWS, ROWS),
    "No column is headed": b"username,email\nada,ada@example.org\n",
    "nobody in it": b"name\n",
    "has a password": b"\xd0\xcf\x11\xe0" + bytes(100),
    "damaged": workbook(ROWS)[:-100],
    "larger than 1 MB": b"name\n" + b"a\n" * 600_000,
    "more than 1000 people": ("name\n" + "\n".join(f"P{number}" for number in range(1001))).encode(),
    "past row 10000": b"name\n" + b"\n" * 10_000 + b"Ada\n",
    "holds too much": with_part(workbook(ROWS), "xl/styles.xml", b" " * 20_000_000),
    "too much besides": with_part(workbook(ROWS), "xl/worksheets/sheet2.xml", FAR_APART % "XFD1048576"),
    "into a new one": with_part(workbook(ROWS), "xl/worksheets/sheet2.xml", FAR_APART % "CA1000000"),
    "more than 20 sheets": workbook(*[ROWS] * 20),
    "neither text nor a workbook": b"%PDF-1.4\n",
    "paste the names": b"<html><table><tr><td>Ada</td></tr></table></html>",
    "Settle it with ?encoding=": "name\n张三\n李四\n".encode() + b"\xff",
    "not a workbook": with_part(workbook(ROWS), "xl/workbook.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_list_is_refused_with_its_cause(message):
    with pytest.raises(BadList) as raised:
        read_people(REFUSED[message])
    assert message in str(raised.value)


@pytest.mark.parametrize("surname", ["Sample", "Example", "Beispiel"])
def test_a_first_row_whose_surname_could_mark_an_example_is_asked_about_and_not_dropped(surname):
    with pytest.raises(BadList, match=f"Mia {surname}"):
        read_people(f"Surname,Given name\n{surname},Mia\nSmith,Tom\nJones,Ivy\n".encode())


def mangled(random, data):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(data))
        data[at : at + random.randint(0, 2)] = random.choice([random.randbytes(2), b'"', b"\0", b"\n", b"9" * 9, b";"])
    return bytes(data)


def test_a_mangled_file_gives_storable_names_or_a_refusal():
    random, book = Random(6), workbook(ROWS)
    sheet = zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet2.xml")
    files = [mangled(random, data) for data in SAVED.values() for _ in range(3 if data[:2] == b"PK" else 30)]
    files += [with_part(book, "xl/worksheets/sheet2.xml", mangled(random, sheet)) for _ in range(12)]
    names = []
    for data in files:
        with suppress(BadList):
            names += [person.name for person in read_people(data)]
    assert len(names) > 100
    assert all(0 < len(name) <= 40 and b"\0" not in name.encode() for name in names)


FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"]


def test_a_formula_stays_text_in_csv():
    [row] = csv.reader(io.StringIO(to_csv([[*FORMULAS, "a;=1", "Jean-Luc", -5]]).decode("utf-8-sig")))
    assert all(cell.startswith("'") for cell in row[:-3])
    assert row[-3:] == ["a;'=1", "Jean-Luc", "-5"]


def test_a_formula_stays_text_in_xlsx():
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx({"A": [[*FORMULAS, "#N/A"]]})))["A"]
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(text, "s") for text in [*FORMULAS, "#N/A"]]
