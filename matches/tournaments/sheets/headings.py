"""What a column's heading says that it holds, in Chinese and the major European languages."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Heading(Enum):
    FULL_NAME = auto()
    NAME = auto()  # Beside a given name it is the family name, and the other way round.
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    PLAYER = auto()
    NICKNAME = auto()
    SOME_NAME = auto()  # The word "name" among unknown ones, as in "Name for the scoreboard".
    USERNAME = auto()
    EMAIL = auto()
    OTHER = auto()


# Words are separated by spaces, and those of a phrase by underscores. Case and accents don't count.
WORDS = {
    Heading.FULL_NAME: """
        fullname playername displayname full_name display_name real_name vor_und_nachname vor_nachname
        vor_und_zuname voor_en_achternaam för_och_efternamn nom_complet nombre_completo nome_completo nominativo
        nom_et_prénom nom_prénom prénom_nom prénom_et_nom nombre_y_apellido nombre_y_apellidos apellidos_y_nombre
        nombres_y_apellidos nome_e_cognome cognome_e_nome nome_e_sobrenome spielername teilnehmername klarname фио
        ф_и_о imię_i_nazwisko nazwisko_i_imię jméno_a_příjmení nume_și_prenume cognome_nome nome_cognome
        имя_и_фамилия фамилия_имя фамилия_и_имя name_and_surname name_surname name_vorname name_und_vorname
        wie_heißt_du wie_heißen_sie appelez_vous appelles_tu cómo_te_llamas come_ti_chiami hoe_heet_je call_you піб
        ονοματεπώνυμο ad_soyad adı_soyadı 姓名 姓_名 全名 中文名 人名 氏名 お名前 名前 성명 이름""",
    Heading.NAME: """
        name names namen nom noms nombre nombres nome nomi nomes naam namn navn nimi nafn név nume numele jméno
        meno ime imię isim adı имя ім_я име όνομα 名字 名称 名稱 称呼""",
    Heading.GIVEN: """
        first firstname given givenname forename forenames fname christian_name vorname vornamen rufname prénom
        prénoms voornaam roepnaam förnamn fornavn etunimi keresztnév prenume křestní primeiro próprio 名""",
    Heading.MIDDLE: "middle middlename tussenvoegsel tussenvoegsels отчество",
    Heading.FAMILY: """
        último last lastname family familyname surname surnames lname nachname familienname zuname famille apellido
        apellidos cognome sobrenome apelido achternaam familienaam efternamn etternavn efternavn sukunimi
        vezetéknév nazwisko příjmení priezvisko prezime familie soyad soyadı фамилия прізвище επώνυμο 姓 姓氏""",
    Heading.PLAYER: """
        player players participant participants entrant entrants attendee attendees competitor competitors
        contestant member members team_member person people student students pupil employee guest guests who
        registrant spieler spielerin mitspieler spielende teilnehmer teilnehmerin teilnehmende teilnehmers spielers
        mitglied mitglieder mitarbeiter schüler wer joueur joueurs joueuse participante participantes inscrit
        inscrits membre élève jugador jugadores jugadora asistente alumno giocatore giocatori partecipante
        partecipanti iscritti jogador jogadores speler spelers deelnemer deelnemers spelare deltagare spiller
        deltager deltaker pelaaja osallistuja gracz gracze zawodnik uczestnik uczestnicy hráč účastník játékos
        résztvevő jucător oyuncu игрок игроки участник участники гравець учасник παίκτης 选手 選手 玩家 参赛者
        參賽者 参赛人 参加者 參加者 参与者 参与人 参加人 报名人 报名者 報名者 人员 人員 队员 隊員 成员 成員 会员
        會員 员工 員工 学生 學生 学员 同学 牌手 参赛人员 參賽人員 参加人员 参与人员 报名人员 報名人員""",
    Heading.NICKNAME: """
        nickname nicknames nick_name alias handle gamertag screen_name spitzname pseudo pseudonyme surnom apodo
        soprannome bijnaam smeknamn pseudonim přezdívka ник никнейм 昵称 暱稱 微信名 微信昵称 群昵称 花名
        英文名 网名 绰号 外号 游戏名 提交人 提交者 填写人 填表人""",
    Heading.EMAIL: """
        email emails emailaddress mail e_mail mailadresse emailadresse emailadres mailadres courriel correo e_post
        epost sähköposti почта 邮箱 邮件 郵箱 郵件 电邮 電郵""",
    Heading.OTHER: """
        no nr n lp num number id index seat table rank rating score points group team teams club department dept
        company organisation organization school class office city country role status paid fee age gender sex
        phone mobile tel telephone contact address timestamp time date start completion submitted modified note
        notes comment comments remarks venue location event tournament file sheet organiser organizer host parent
        guardian partner friend emergency manager captain user username login account discord count level type
        ticket nummer lfd mannschaft verein abteilung firma klasse telefon datum zeitstempel bemerkung tisch punkte
        gruppe équipe service société téléphone horodateur numéro utilisateur equipo departamento empresa teléfono
        fecha marca_temporal usuario squadra reparto telefono utente equipe turma afdeling drużyna klub команда
        отдел телефон 序号 序號 编号 編號 号 號 工号 学号 部门 部門 单位 單位 公司 学校 学院 班级 班級 队 隊 队伍
        战队 团队 小组 组 组别 性别 性別 年龄 电话 電話 手机 手機 联系 联系人 方式 微信号 时间 時間 日期 地点 备注
        備註 签到 签名 积分 分数 名次 排名 人数 活动 赛事 项目 家长 推荐人 负责人 用户名 账号 是否""",
    None: """
        hi hello should we can comment_vous comment_t initial your you my the of a an and or s q what whats is are
        please enter type_in write here required optional preferred question answer list legal ihr ihre dein deine
        der des die und oder wie ist lautet bitte vollständiger voller in innen votre vos ton du de la le l d et ou
        quel est su tu del y o cuál es primer segundo il tuo e do da seu qual je jouw uw van en volledige ditt dit
        fullständigt fullt fulde twoje i a ваше ваш ваша и teljes 您 你 的 请 請 输入 輸入 填写 填寫 问 是 什么
        真实 真實 中文 英文 必填 参赛 參賽 报名 報名 名单 名單 或 本人 电子 電子 地址""",
}
# These mean one thing whatever else the tables above hold. A username is only ever taken from one of them.
EXACTLY = {
    **dict.fromkeys(
        ["username", "usernames", "user", "login", "account", "用户名", "账号", "帐号", "用戶名"], Heading.USERNAME
    ),
    **dict.fromkeys(["emailaddress", "邮箱地址"], Heading.EMAIL),
}
NOTE = re.compile(r"\([^()]*\)|\[[^][]*\]|【[^【】]*】")


def plain(text: str) -> str:
    """Without case, accents or differences of width."""
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def any_of(words: str) -> str:
    """A pattern for one of the words, in plain text. Chinese has no spaces, so its words need no boundary."""
    found = sorted({plain(word).replace("_", " ") for word in words.split()}, key=lambda word: (-len(word), word))
    letter = "[a-z\u0100-\u052f]"
    spaced, unspaced = ("|".join(word for word in found if (word < "\u1100") == side) for side in (True, False))
    return f"(?:(?<!{letter})(?:{spaced or '(?!)'})(?!{letter})|{unspaced or '(?!)'})"


MEANING = {plain(word).replace("_", " "): heading for heading, words in WORDS.items() for word in words.split()}
WORD = re.compile(any_of(" ".join(WORDS.values())))


@lru_cache(maxsize=4096)
def heading_of(cell: str) -> Heading | None:
    """None for what isn't known as a heading, such as a person's name.

    >>> [heading_of(cell).name for cell in ("1、您的姓名：", "Name (last)", "Team name", "E-mail (optional)")]
    ['FULL_NAME', 'FAMILY', 'OTHER', 'EMAIL']
    """
    text = plain(cell[:150])
    if not text.strip() or "@" in NOTE.sub("", text):
        return None
    bare = NOTE.sub(" ", text) if NOTE.sub("", text).strip() else text
    if exact := EXACTLY.get(re.sub(r"[\W_]", "", bare)):
        return exact
    if text.strip() == "#":
        return Heading.OTHER
    meanings, unknown = _meanings(bare)
    if meanings == {Heading.NAME}:
        noted, unknown_in_note = _meanings(text)
        meanings |= set() if unknown_in_note else noted & {Heading.GIVEN, Heading.MIDDLE, Heading.FAMILY}
    if meanings == {Heading.PLAYER} and re.search(r"\d\W*$", bare):
        return None  # "Player 1" is as likely to be someone's name.
    return _among_unknown_words(meanings) if unknown else _combined(meanings)


def _meanings(text: str) -> tuple[set[Heading], bool]:
    words = " ".join(re.findall(r"[^\W\d_]+", text))
    return {meaning for word in WORD.findall(words) if (meaning := MEANING[word])}, bool(WORD.sub("", words).strip())


def _among_unknown_words(meanings: set[Heading]) -> Heading | None:
    if Heading.EMAIL in meanings:
        return Heading.EMAIL
    if meanings in ({Heading.NAME, Heading.GIVEN}, {Heading.NAME, Heading.FAMILY}):
        return _combined(meanings)
    if Heading.OTHER not in meanings and meanings & {Heading.FULL_NAME, Heading.NAME, Heading.NICKNAME}:
        return Heading.SOME_NAME
    return None


def _combined(meanings: set[Heading]) -> Heading | None:
    if {Heading.GIVEN, Heading.FAMILY} <= meanings or meanings == {Heading.PLAYER, Heading.NAME}:
        meanings = meanings | {Heading.FULL_NAME}
    return next((heading for heading in STRONGEST_FIRST if heading in meanings), None)


STRONGEST_FIRST = [
    *(Heading.EMAIL, Heading.OTHER, Heading.FULL_NAME, Heading.GIVEN, Heading.FAMILY, Heading.MIDDLE),
    *(Heading.NAME, Heading.NICKNAME, Heading.PLAYER),
]
SURE_NAMES = {Heading.FULL_NAME, Heading.NAME, Heading.GIVEN, Heading.FAMILY}
NAMES = SURE_NAMES | {Heading.PLAYER, Heading.NICKNAME, Heading.SOME_NAME}
