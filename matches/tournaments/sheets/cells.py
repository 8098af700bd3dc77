"""What a cell looks like: a name, a count, a title, a note."""

import re

from matches.tournaments.sheets.headings import any_of, plain

HAN = "[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]"
PADDED = re.compile(f"{HAN} {HAN}")
WIDELY_PADDED = re.compile(rf"{HAN}(\u3000|\s{{2,}}){HAN}")
# The commonest Chinese family names, and what stands for one among friends.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢"
    "姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常"
    "汤張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭葉蘇呂盧鍾賴洪小老阿"
)
ADDRESS = re.compile(r"[^\s@<>()]+@[^\s@<>()]+\.[^\s@<>()]+")
SHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|SPILL!)")
DATE = re.compile(r"\d{4}-\d\d-\d\d( [\d:.]+)?|\d\d:\d\d:[\d.]+")
# As in "1. Ada", "(2) Bo", "3、张三", "4 Cy" and "5李四", but not "12.26" or "1月8日".
NUMBERED = re.compile(
    rf"(?:[(（#]|No\.? ?)?(\d{{1,4}})(?:( ?[.．。、)）:：-](?!\d\d?\b) ?|\ufe0f?\u20e3 ?)| |"
    rf"(?={HAN})(?![月年日号班队组桌])|$)"
)
BULLET = re.compile(r"[-*–] (\[[ xX]?\] )?|[•·●▪◦☐①-⑳] ?")

TOTALS = any_of("""
    total totals subtotal grand_total sum count headcount gesamt insgesamt summe anzahl totale totaal totalt razem
    suma celkem összesen итого всего 合计 合計 总计 總計 共计 共計 小计 总数 總數 总人数 總人數 人数 人數 总共 一共
    共有 共 已报名""")
PEOPLE = any_of("""
    players people persons participants entrants entries attendees names responses rows records spieler teilnehmer
    personen joueurs personnes inscrits jugadores personas participantes giocatori partecipanti persone jogadores
    iscritti inscritos pessoas spelers deelnemers osób graczy человек участников 人 名 位""")
FILLER = any_of("of number in so far registered signed up confirmed au de der des di 报名 報名 参赛 参加 选手 以上")
COUNT_WORD = re.compile(f"{TOTALS}|{PEOPLE}|{FILLER}")
TITLE = re.compile(
    any_of("""
        uno party christmas game games event meetup cup list roster tournament championship league night club
        signup sign_up sign_ups signups registration registrations entrants players participants attendees monday
        tuesday wednesday thursday friday saturday sunday turnier liste teilnehmerliste anmeldung anmeldungen
        spieleabend tournoi inscriptions soirée torneo lista torneio toernooi turniej список турнир 团建 年会 名单
        名單 名册 报名 報名 接龙 接龍 比赛 比賽 大赛 赛事 联赛 杯赛 活动 活動 周一 周二 周三 周四 周五 周六 周日
        星期""")
    + r"|\b20\d\d\b|^#|:$|^sep=|杯$"
)
ASIDE = re.compile(
    r"\w ?:( |$|[^\x00-\x7f])|[^\x00-\x7f]:|。|^# |^//|^[{<(*]|^[-=]{2}|^page \d|"
    r"\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[/.]\d\d?[/.]\d{4}|^"
    + any_of("""
        exported generated printed updated last_updated please end_of thanks thank_you tbd tba tbc
        reserve reserves substitutes cancelled withdrawn 候补 候補 替补 替補 待定 以下 以上 备注 请 截止""")
)
NOTE_LABELS = any_of("""
    note notes nb updated last_updated exported printed source date organiser organizer contact stand hinweis
    remarque nota 注 备注 備註 说明 注意 制表 制表人 填表人 审核人 联系人 负责人 日期 时间 地点 导出时间""")
NOTE_OPENINGS = any_of("exported generated printed last_updated please thank_you_for end_of_list 请于 请在 请各 请大家")
NOTE = re.compile(
    rf"{NOTE_LABELS} ?:|{NOTE_OPENINGS}.{{6}}|(\S+ ){{3,}}[a-z]+[.!]$|{HAN}.{{8,}}[。!]$|"
    r"(\d{4}[/.年]\d\d?[/.月]\d\d?日?|\d\d?[/.]\d\d?[/.]\d{4}|open-ended response|以下空白|[-=]+ ?end ?[-=]+)$"
)
PARTICLES = {"de", "del", "della", "der", "den", "di", "da", "dos", "du", "la", "las", "le", "los", "van", "von", "the"}
ATTENDING = re.compile(any_of("attend attending coming playing rsvp teilnahme présent 是否参加 是否参赛 是否出席"))
NOT_COMING = re.compile(
    any_of("""
        cancelled canceled withdrawn withdrew declined not_going not_attending not_coming abgesagt annulé cancelado
        取消 已取消 退出 退赛 已退赛 不参加 不參加""")
)
EXAMPLE = re.compile(r"\(?(e\.g\.|(example|sample|beispiel|exemple|ejemplo)(:|\)|$)|示例|样例|範例|例如|例(\W|$))")
SECTION = re.compile(any_of("group table team pool gruppe tisch groupe grupo mesa") + r" \w{1,2}|\w{1,3}[组組桌队部]")
WAITING_LIST = re.compile(
    any_of("waiting_list waitlist wait_list warteliste liste_d.attente lista_de_espera 候补 候補 替补 替補")
    + "(名单|名單)?"
)
NOTHING = re.compile(
    any_of("""
        none no n/a na nil null nan unknown anonymous anonym anonyme tbd keine aucun 无 無 没有 暂无 未填 未填写
        匿名 空 跳过""")
    + "|[0x]?"
)


def is_han(text: str) -> bool:
    return bool(re.fullmatch(f"{HAN}+", text))


def is_chinese_name(text: str) -> bool:
    return 2 <= len(text) <= 3 and is_han(text) and text[0] in SURNAMES and not is_section(text)


def unpadded(name: str) -> str:
    return name.replace(" ", "") if PADDED.fullmatch(name) else name


def is_nothing(text: str) -> bool:
    """What people and forms put in place of an answer."""
    return bool(NOTHING.fullmatch(plain(text).strip("-–—/?._() ")))


def is_vacancy(text: str) -> bool:
    """What stands in a place that nobody has taken. Na, X and 空 could be names."""
    return bool(re.fullmatch(r"[-–—/_=:.… ]+|0|\(空\)|\(?(无|無|暂无|未填写?|跳过)\)?", plain(text)))


def has_address(text: str) -> bool:
    return "@" in text and bool(ADDRESS.search(text))


def could_be_name(text: str) -> bool:
    letters = sum(char.isalpha() for char in text)
    return letters > sum(char.isdigit() for char in text) and not has_address(text)


def is_count(text: str) -> bool:
    """
    >>> [is_count(text) for text in ("共3人", "Total: 12 players", "合计", "3 Spieler", "Total Recall", "Sum")]
    [True, True, True, True, False, False]
    """
    text = re.sub("[一二两三四五六七八九十]+(?=[人名位])", "0", plain(text))
    if re.match(rf"{TOTALS} ?: ?\d", text):
        return True
    if re.sub(r"[\W\d_]", "", COUNT_WORD.sub("", text)) or re.fullmatch(r"(suma?|count|共) ?\d*", text):
        return False
    if re.search(r"\d", text):
        return bool(re.search(f"{TOTALS}|{PEOPLE}", text))
    return bool(re.search(TOTALS, text))


def mentions_total(text: str) -> bool:
    return bool(re.search(TOTALS, plain(text)))


def says_not_coming(heading: str, answer: str) -> bool:
    asks = ATTENDING.search(plain(heading)) and plain(answer) in ("no", "n", "nein", "non", "否")
    return bool(asks or NOT_COMING.fullmatch(plain(answer)))


def is_title(text: str) -> bool:
    return bool(TITLE.search(plain(text)))


def is_aside(text: str) -> bool:
    """A remark, a date, an example, or the start of a waiting list."""
    return bool(ASIDE.search(plain(text))) or is_waiting_list(text) or _is_sentence(text)


def _is_sentence(text: str) -> bool:
    words = text.split()
    small = [word for word in words if word.islower() and word not in PARTICLES]
    return len(words) > 7 or (len(small) > 1 and text[0].isupper()) or bool(re.search(f"{HAN}{{4}}[，！!]", text))


def is_note(text: str) -> bool:
    """An aside that nobody would take as a name: one with a label, as in “Note: bring cards”, or a whole sentence."""
    return bool(NOTE.match(plain(text)))


def is_column_label(text: str) -> bool:
    return bool(re.fullmatch(r"[a-z]|(col|column|field|spalte|q|列) ?\w{1,2}", plain(text)))


def is_example(text: str) -> bool:
    return bool(EXAMPLE.match(plain(text)))


def is_waiting_list(text: str) -> bool:
    return bool(WAITING_LIST.fullmatch(plain(text).strip("-=:()【】 ")))


def is_section(text: str) -> bool:
    return bool(SECTION.fullmatch(plain(text)))


def shape_of(text: str) -> str:
    """Enough to notice that the first cell of a column is unlike all the rest."""
    if not could_be_name(text):
        return "data" if text else ""
    if is_han(text):
        return "short Chinese" if len(text) <= 3 else "long Chinese"
    return "words" if " " in text else "word"
