"""The standard form of a list: a header with one of a few fixed words for the name. Programs rely on how it is read.

Its header settles the sheet, the separator and the columns, and a doubt about it is a remark, never a refusal. A word
added here would take that care from lists that have it now, and one removed would break those programs.
"""

import re
import unicodedata
from functools import lru_cache

HEADINGS = {
    "name": "name names fullname playername displayname 姓名 名字 名称 选手姓名",
    "username": "username usernames user login account 用户名 账号 帐号 用戶名",
    "email": "email emails emailaddress mail 邮箱 电子邮箱 电子邮件 邮件 邮箱地址 郵箱",
}
FIELD_OF = {heading: field for field, headings in HEADINGS.items() for heading in headings.split()}
PASSED_OVER = re.compile(r"\(.*\)|[\s_\-*:.#'\"\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]")


@lru_cache(maxsize=4096)
def _field(cell: str) -> str | None:
    return FIELD_OF.get(PASSED_OVER.sub("", unicodedata.normalize("NFKC", cell[:100]).casefold()))


def columns(row: list[str]) -> dict[str, int]:
    """The column of each field, or nothing if the row isn't a standard header.

    >>> columns(["No.", "E-mail (optional)", "姓 名"]), columns(["Name", "Full name"]), columns(["Player"])
    ({'email': 1, 'name': 2}, {}, {})
    """
    found = [(field, column) for column, cell in enumerate(row) if cell and (field := _field(cell))]
    return dict(found) if "name" in dict(found) and len(dict(found)) == len(found) else {}


def header_row(rows: list[list[str]]) -> int | None:
    first = next((at for at, row in enumerate(rows) if "name" in map(_field, filter(None, row))), None)
    return first if first is not None and columns(rows[first]) else None
