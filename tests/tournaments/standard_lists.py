"""Random lists in the form that release 1.0.0 documented, each with the people that it read there."""

import csv
import io

from tests.tournaments.saved_lists import workbook

USUAL = ["Ada Test", "Bo", "José Müller", "Zoë", "Søren Ås", "François", "张伟", "李娜", "王小明", "陈静", "欧阳娜娜"]
ODD = [
    *("Cancelled", "Nome", "Nom", "Player", "Guest", "Who", "First", "Alias", "Sample", "Reserve", "TBD", "None", "X"),
    *("=1+1", "Ann +1", "- Dash", "•Dot", "*Star*", "@ann", "(Bo)", "<3", "#1", "007", "42", "???", "🎉", "Mr: T"),
    *("1. FC Köln", "50 Cent", "3-D Man", "Sum 41", "Count", "Team A", "Table 2", "Player 1", "Friday", "UNO King"),
    *("Dances with the wolves", "Lovelace, Ada", "TSM | Bob", "Red;Blue", "Li (Sales)", "Ann - HR", "a@example.org"),
    *(
        "李 娜",
        "林 誠",
        "山田 太郎",
        "张三、李四",
        "王五 研发部",
        "1班张三",
        "2班李四",
        "空",
        "匿名",
        "小明。",
        "一组",
        "选手",
    ),
]
NAME = [
    "name",
    "Name",
    " NAME ",
    "Full name",
    "Player name",
    "Name (required)",
    "Name:",
    "姓名",
    "名字",
    "名称",
    "姓 名",
]
OTHER = {
    "Status": ["Cancelled", "Confirmed", "退赛"],
    "Attending?": ["Yes", "No"],
    "Courriel": ["nope", "a@example.org", ""],
    "Your email": ["ask Bo", "b@example.org"],
    "Your name": ["Di Other", "Ed Other"],
    "Nom": ["Autre", "Essai"],
    "Nickname": ["Ace", "Deuce", ""],
    "选手": ["甲", "乙", "丙"],
    "Team": ["Red", "Team", "Guest"],
    "Login?": ["yes", "no"],
    "First": ["yes", "no"],
    "Spouse first name": ["Di", "Ed"],
    "Last": ["3", "12"],
    "No.": ["1", "2", "3"],
    "Notes": ["Note: late", "Total 3", "Please seat me near the door.", ""],
    "": ["", "x"],
}
ABOVE = [["Club night"], ["Players"], ["Nom"], ["Player", "Email"], ["Your name", "Di"], ["1. Bring cards"], []]


def standard_list(random):
    """A file, and its people as (name, username, email). The email is None where no standard heading names one."""
    encoding = random.choice(["utf-8"] * 6 + ["utf-8-sig", "utf-16", "gb18030", "cp1252"] * 2 + ["xlsx"])
    heading = random.choice(NAME[:7] if encoding == "cp1252" else NAME)
    names = random.sample(USUAL, random.randint(0, 5)) + random.sample(ODD, random.randint(0, 3))
    if encoding == "cp1252":
        names = [name for name in names if max(name) <= "ÿ"]
    elif encoding == "gb18030":
        names = [name for name in names if max(name) < "\uffff" and (name.isascii() or min(name) > "ÿ")]
    elif encoding == "xlsx":
        names = [name for name in names if name[0] != "="]
    names = random.sample(names, len(names)) or ["Ada"]
    table = {heading: names}
    if random.random() < 0.3:
        table["username"] = [random.choice(["", f"user{at}"]) for at in range(len(names))]
    if random.random() < 0.3:
        table["E-mail"] = [random.choice(["", f"p{at}@example.org"]) for at in range(len(names))]
    people = list(zip(names, table.get("username", [""] * 9), table.get("E-mail", [None] * 9), strict=False))
    for other in random.sample(list(OTHER), random.choice([0, 0, 1, 2, 3])):
        table[other] = random.choices(OTHER[other], k=len(names))
    rows = [*zip(*([title, *table[title]] for title in random.sample(list(table), len(table))), strict=True)]
    rows.insert(random.randint(1, len(rows)), ())
    rows = [*random.choices(ABOVE, k=random.choice([0, 0, 0, 1, 2, 70])), *rows]
    if encoding == "xlsx":
        return workbook([["Your name"], ["Di Other"]], rows), people
    csv.writer(out := io.StringIO(), delimiter=random.choice(",;\t|") if len(table) > 1 else ",").writerows(rows)
    return out.getvalue().encode(encoding, "replace"), people
