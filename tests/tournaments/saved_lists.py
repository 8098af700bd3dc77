"""Entrant lists as people save them, each with the names that it holds."""

import datetime
import io
import json
import zipfile
from pathlib import Path

import openpyxl

FOLDER = Path(__file__).with_name("lists")
WEST, HAN = ["Ada Test", "Bo Probe", "Cy Muster"], ["张三", "李四", "王五"]
WHEN = datetime.datetime(2026, 12, 1, 19)


def workbook(*sheets, hidden=(), merged=()):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(out := io.BytesIO())
    return out.getvalue()


def with_part(data, name, content):
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as copy:
        for part in source.namelist():
            copy.writestr(part, content if part == name else source.read(part))
    return out.getvalue()


def text(top, row, foot="", names=WEST, encoding="utf-8"):
    """`row` may hold {n} for a number, {name}, {first} and {last}, {mail}, and {team}."""
    rows = []
    for n, name in enumerate(names, 1):
        first, last = name.split() if " " in name else (name[1:], name[0])
        team = (["Sales", "Legal"] if name.isascii() else ["市场部", "研发部"])[n % 2]
        rows.append(row.format(n=n, name=name, first=first, last=last, mail=f"p{n}@example.org", team=team))
    return "\r\n".join(filter(None, [top, *rows, foot])).encode(encoding), names


def han(top, row, foot="", encoding="utf-8"):
    return text(top, row, foot, HAN, encoding)


def sheet(top, row, foot=(), names=HAN, **options):
    return workbook([*top, *(row(n, name) for n, name in enumerate(names, 1)), *foot], **options), names


CLEAR = {
    **{
        name: ((FOLDER / name).read_bytes(), names)
        for name, names in json.loads((FOLDER / "right.json").read_text()).items()
    },
    # Forms
    "Google, with a question": text(
        "Timestamp,Email Address,What's your name?,Any allergies?", "12/1/2026 19:0{n},{mail},{name},Nuts {n}"
    ),
    "Google, in German": text(
        "Zeitstempel,E-Mail-Adresse,Wie heißt du?,Abteilung", "01.12.2026 19:0{n},{mail},{name},{team}"
    ),
    "Google, in Spanish": text("Marca temporal,Nombre y apellidos,Correo electrónico", "1/12/2026,{name},{mail}"),
    "Microsoft, signed in": text(
        "ID,Start time,Email,Name,Last modified time,Name2", "{n},12/1/26,{mail},{name},,{name}"
    ),
    "Jotform": text("Submission Date,Name - First Name,Name - Last Name,E-mail", '"Dec 1, 2026",{first},{last},{mail}'),
    "Typeform": text("#,Hi! What should we call you?,Your email,Start Date (UTC)", "a{n}f9,{name},{mail},2026-12-01"),
    "Eventbrite": text(
        "Order #,Event Name,First Name,Last Name,Email,Ticket Type", "90{n},UNO,{first},{last},{mail},General"
    ),
    "Meetup": text("Name\tUser ID\tTitle\tEvent Host\tRSVP\tGuests", "{name}\tuser 10{n}\t\tNo\tYes\t"),
    "Zoom": text("Name (Original Name),User Email,Duration (Minutes),Guest", "{name},{mail},5{n},No"),
    "Luma": text("api_id,name,first_name,last_name,email", "gst-{n},{name},{first},{last},{mail}"),
    "SurveyMonkey": text(
        "Respondent ID,Start Date,Please enter your full name\n,,Open-Ended Response", "11{n},12/01/2026,{name}"
    ),
    "Outlook contacts": text(
        "First Name,Middle Name,Last Name,Company,E-mail Address", "{first},,{last},{team},{mail}"
    ),
    "Tencent": han("提交者（自动）,提交时间（自动）,你的名字（必填）,所在部门", "小{n}号,2026/12/1,{name},{team}"),
    "Jinshuju": sheet(
        [["序号", "请问您怎么称呼", "手机", "提交人", "提交时间"]], lambda n, x: [n, x, 13800138000 + n, "", WHEN]
    ),
    "Wenjuanxing": sheet(
        [["序号", "提交答卷时间", "来源", "来自IP", "1、您所在的部门", "2、请输入您的姓名："]],
        lambda n, x: [n, WHEN, "微信", "192.0.2.1(北京)", "市场部", x],
    ),
    # Headings
    "French": text("Nom;Prénom;Courriel", "{last};{first};{mail}", encoding="cp1252"),
    "Spanish": text("Nº;Apellidos;Nombre", "{n};{last};{first}", encoding="utf-8-sig"),
    "Italian": text("Cognome;Nome;Squadra", "{last};{first};{team}"),
    "Portuguese": text("Equipe,Nome do participante", "{team},{name}"),
    "Dutch": text("Voornaam;Tussenvoegsel;Achternaam", "{first};;{last}"),
    "Polish": text("Lp.;Imię i nazwisko;Dział", "{n}.;{name};{team}"),
    "Czech": text("Jméno a příjmení", "{name}"),
    "Swedish": text("Förnamn\tEfternamn\tE-post", "{first}\t{last}\t{mail}", encoding="utf-16"),
    "Russian": text("№;Фамилия;Имя", "{n};{last};{first}", names=["Иван Петров", "Анна Смирнова"], encoding="cp1251"),
    "German, with a star": text("Teilnehmer*in;Verein", "{name};{team}"),
    "Japanese": text("氏名", "{name}", names=["山田太郎", "佐藤花子", "鈴木一郎"], encoding="cp932"),
    "two languages": han("部门 Department,姓名 Name", "{team},{name}"),
    "two header rows": han("序号,姓名\nNo.,Name", "{n},{name}"),
    "a Chinese heading of two words": han("参赛人员", "{name}"),
    "a count across a split name": text("Cognome,Nome,Tavolo", "{last},{first},", "Totale presenti,3,"),
    "a count that has a heading's word": text("Friday night", "{name}", "3 players"),
    "a padded heading": han("序 号,姓　　名,性 别", "{n},{name},男", encoding="gbk"),
    "split Chinese": han("姓,名", "{last},{first}"),
    "split Chinese under English": han("First name,Last name", "{first},{last}"),
    "a name and a nickname": han("微信昵称,真实姓名", "小{n}号,{name}"),
    "a team's name first": text("Team name,Player name", "{team},{name}"),
    "an employee": text("Employee ID,Department,Employee Name,Manager Name", "{n},{team},{name},Di Boss"),
    "last, first": text("Last, First", "{last}, {first}"),
    # Layouts
    "a merged title and a total": sheet(
        [["2026年UNO比赛报名表"], ["填表日期：2026年12月1日"], ["序号", "部门", "姓名"]],
        lambda n, x: [n, "市场部", x],
        [[4], [5], ["合计", None, 3]],
        merged=["A1:C1"],
    ),
    "a signature at the foot": sheet([["序号", "姓名"]], lambda n, x: [n, x], [[], ["制表人：赵六"]]),
    "a name merged over its parts": sheet(
        [["No.", "Name", None, "Email"], [None, "First", "Last"]], lambda n, x: [n, *x.split()], names=WEST
    ),
    "numbered blank rows with boxes": sheet(
        [["#", "Player", "Paid"]], lambda n, x: [n, x, True], [[4, None, False]], WEST
    ),
    "a hidden sheet first": (workbook([["name"], ["Old"]], [["name"], *zip(WEST)], hidden=[0]), WEST),
    "instructions first": (workbook([["How to fill in"], ["Type below"]], [["选手"], *zip(HAN)]), HAN),
    "an empty template beside": (workbook([["name", "email"]], [["name"], *zip(WEST)]), WEST),
    "far from the corner": sheet([[], [], []], lambda n, x: [None, None, x]),
    "a total": text("Name,Paid", "{name},5", "Total,15"),
    "a count in words": text("Name", "{name}", "\n3 players"),
    "a German sum": text("Name;Beitrag", "{name};5,00", "Gesamt: 3;15,00"),
    "a count in Chinese numerals": han("姓名", "{name}", "以上共三人"),
    "a title that says players": text("Players\nFriday, 8 January\nName,Email", "{name},{mail}"),
    "Markdown": text("| # | Name |\n|---|------|", "| {n} | {name} |"),
    "no header, numbers and addresses": text("", "{n},{name},{mail}"),
    "no header, a title": text("Friday UNO night\n", "{name}"),
    "no header, a Chinese title and a count": han("参赛名单", "{name}", "共计：3人"),
    "no header, a department first": han("", "{team},{name}"),
    "a department's subtotal": han("部门,姓名", "{team},{name}", "研发部 合计,2"),
    "a count beside its label": text("Name,Paid", "{name},yes", "Count,3"),
    "a count with a breakdown": han("姓名", "{name}", "合计：3人（男2女1）"),
    "vacant places": han("序号,部门,姓名", "{n},市场部,{name}", "4,市场部,\n5,市场部,（空）\n6,市场部,-\n7,市场部,0"),
    "columns lined up with spaces": text("Name        Team", "{name}    {team}"),
    "Chinese columns between spaces": han("序号 姓名 部门", "{n} {name} {team}"),
    "addresses beside the names": text("Name", "{name} <{mail}>"),
    "long questions": text("First name as on your badge,Last name as on your badge", "{first},{last}"),
    "a date at the foot": han("姓名", "{name}", "2026年12月1日"),
    "addresses as links": text("name,email", "{name},mailto:{mail}"),
    "a Chinese and an English name": han("英文名,中文名", "Sam{n},{name}"),
    "family names of two words": (b"Vorname;Name\nAda;Von Test\nBo;De Probe", ["Ada Von Test", "Bo De Probe"]),
    "a closing line": text("Name", "{name}", "--- END ---"),
    "a sentence at the foot": text("Name", "{name}", "Bring your own snacks!"),
    "an example row": han("序号,姓名\n示例,赵六", "{n},{name}"),
    "no header, split Chinese": han("", "{last},{first}"),
    "no header, halves that the address spells": text("", "{first},{last},{first}.{last}@example.org"),
    "no header, a department each": ("张三,研发\n李四,市场\n王五,法务".encode(), HAN),
    "blocks side by side": ("序号,姓名,,序号,姓名\n1,张三,,3,王五\n2,李四,,4,".encode(), HAN),
    "names padded wide": han("姓名", "{last}\u3000{first}"),
    "names padded with a space": han("选手", "{last} {first}"),
    "Japanese, with spaces": ("氏名\n林\u3000誠\n山田\u3000太郎".encode(), ["林 誠", "山田 太郎"]),
    "a little GBK among addresses": text("name,email", "{name},{mail}", names=["Ada Test", "张伟"], encoding="gbk"),
    "Korean": text("name", "{name}", names=["김민수", "이서연", "박지훈"], encoding="cp949"),
    # Typed
    "a chain with departments": han("#接龙", "{n}. {name} {team}"),
    "a chain with remarks": ("1、张三（晚到）\n2、李四 +1\n3、王五，带零食".encode(), HAN),
    "a chain with remarks in English": text("", "{n}) {name} - bringing snacks"),
    "a chain of mentions": han("", "{n}. @{name}"),
    "a chain in one line": ("1.张三 2.李四 3.王五".encode(), HAN),
    "a chain under numbered notes": han("接龙\n1. 时间：周五\n2. 地点：食堂\n", "{n}. {name}"),
    "a chain with an example": han("#接龙\n12月26日 UNO，7点开始\n例 赵六 13800138000\n", "{n}. {name} 1380013800{n}"),
    "a chain with open places": han("周五报名", "{n}、{name}", "4、\n5、"),
    "a chain with no marks": han("", "{n}{name}"),
    "a chain in WhatsApp": text("Who's in on Friday?", "{n}.\u2060 \u2060{name}"),
    "a chain with brackets": text("", "{n}) {name}"),
    "a chain from Word": text("", "{n}.\t{name}"),
    "bullets": text("Coming:", "• {name}"),
    "one line": ("张三、李四、王五".encode(), HAN),
    "one line with commas": (b"Ada Test, Bo Probe, Cy Muster\n", WEST),
    "a mail's recipients": ("; ".join(f"{name} <p{n}@example.org>" for n, name in enumerate(WEST)).encode(), WEST),
}

# Each could be read in two ways. The query settles it.
UNCLEAR = {
    "no header, two columns of names": (*text("", "Red Team{n},{name}"), "name=2"),
    "a title that reads like a name": (*text("Acme Winter Social", "{name}"), "first_row=2"),
    "a title as a chain's first entry": ("1. 周五UNO报名\n2. 张三\n3. 李四\n4. 王五".encode(), HAN, "skip=1"),
    "someone who cancelled": (*text("Player,Status", "{name},Confirmed", "Di Late,Cancelled"), "skip=5"),
    "someone who said no": (*text("Your name,Attending?", "{name},Yes", "Di Late,No"), "skip=5"),
    "no header, first, last": (*text("", "{first},{last},{mail}"), "name=1,2"),
    "no header, last, first": (*text("", "{last}, {first}"), "name=2,1"),
    "unquoted commas": (*text("name", "{last}, {first}"), "name=2,1"),
    "unknown headings": (*text("Joukkue,Kuka,Pisteet", "{team},{name},{n}"), "name=2"),
    "an unknown heading alone": (*text("Mängijad", "{name}"), "first_row=2"),
    "two names": (*text("Nom,Nombre", "Account {n},{name}"), "name=2"),
    "two sheets": (workbook([["name"], ["Old"]], [["name"], *zip(WEST)]), WEST, "sheet=Sheet2"),
    "a chain of pairs": (*han("#接龙", "{n}. {name} 赵六"), "name=1"),
    "a chain with the department first": (*han("#接龙", "{n}. {team} {name}"), "name=2"),
    "blocks of children and parents": (*han("学生,,家长\n姓名,电话,姓名,电话", "{name},,赵{n}妈,"), "name=1"),
    "a chain with chatter": (*han("#接龙", "{n}. {name}", "大家快来"), "skip=5"),
    "a waiting list": (*text("Name", "{name}", "Waiting list"), "skip=5"),
    "groups": (*text("Name\nGroup A", "{name}", "Group B"), "skip=2,6"),
}
