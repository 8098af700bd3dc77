"""Lists that were typed, not exported: bare names, and the numbered sign-up chain (接龙) of a group chat."""

import re

from matches.tournaments.sheets.cells import ADDRESS, HAN, NUMBERED, could_be_name, is_chinese_name, is_section
from matches.tournaments.sheets.headings import NAMES, heading_of

PHONE = r"\+?\d[\d -]{5,18}\d"
CONTACT = re.compile(rf"[ ,，;:：<(（-]{{1,3}}({ADDRESS.pattern}|{PHONE})[>)）]?$|(?<={HAN})({PHONE})$")
# Where a remark may begin. A Chinese name has no space, unless one of two characters is padded to line up.
REMARK = re.compile(rf"(?<={HAN}{HAN}) | ?(?=[(（【+＋])| [-–—] |(?<={HAN})[-—]| ?[,，、;；] ?")
SPACED = re.compile(rf"{HAN}{{2,4}}( {HAN}{{2,4}}){{2,}}")


def chain_start(lines: list[str]) -> int | None:
    """The index of the first entry, if the lines are a numbered list."""
    numbered = [(index, found) for index, line in enumerate(lines) if (found := NUMBERED.match(line))]
    first = next((at for at, (_, found) in enumerate(numbered) if int(found[1]) == 1), 0)
    entries = numbered[first:]
    if not entries or 2 * len(entries) < sum(map(bool, lines[entries[0][0] :])):
        return None
    numbers = [int(found[1]) for _, found in entries]
    counted = len(entries) > 1 and numbers[:2] == [1, 2]
    marked = all(found[2] for _, found in entries) and (len(entries) > 1 or not any(lines[entries[0][0] + 1 :]))
    return entries[0][0] if counted or marked else None


def counts_up(lines: list[str]) -> bool:
    """Whether they are a chain beyond doubt. “1. FC Köln” alone is a name."""
    start = chain_start(lines)
    return start is not None and [int(found[1]) for found in map(NUMBERED.match, lines[start:]) if found][:2] == [1, 2]


def is_remark(entry: str, rest: str) -> bool:
    """Whether what follows a name is plainly neither more of it, nor another person, nor the name itself.

    >>> [is_remark(*chain_row(line)[:2]) for line in ("1. 张三 晚到", "2. Bo (late)", "3. 研发 张三", "4. Test, Ada")]
    [True, True, False, False]
    """
    name = unnumbered(entry).removeprefix("@")
    if is_section(name) or (is_chinese_name(rest.strip("()（）【】")) and not is_chinese_name(name)):
        return False
    if rest[0] in "(（【+＋" or (is_chinese_name(name) and is_section(rest)):
        return True
    names_another = rest[0].isupper() or any(map(is_chinese_name, re.split(r"\W", rest)))
    return name != entry and (is_chinese_name(name) or name[:1].isupper()) and not names_another


def unnumbered(text: str) -> str:
    found = NUMBERED.match(text)
    return text[found.end() :].strip() if found else text


def chain_row(line: str) -> list[str]:
    """An entry in three cells: the number with the name, any remark, and any telephone number or address.

    >>> chain_row("2. 李四（晚到） 13800138000")
    ['2. 李四', '（晚到）', '13800138000']
    """
    line, contact = without_contact(line)
    number = NUMBERED.match(line)
    if number and (remark := REMARK.search(line, number.end() + 1)):
        return [line[: remark.start()], line[remark.end() :], contact]
    return [line, "", contact]


def bare_row(line: str) -> list[str]:
    """As an entry of a chain, but here brackets tell namesakes apart, and so belong to the name."""
    line, contact = without_contact(line)
    name, *remark = re.split(f"(?<={HAN}{HAN}) |、| [-–—] ", line, maxsplit=1)
    return [name, "".join(remark), contact]


def without_contact(line: str) -> tuple[str, str]:
    found = CONTACT.search(line)
    return (line[: found.start()], found[1] or found[2]) if found else (line, "")


def run_together(text: str) -> list[str] | None:
    """The names, one to a line, if they were typed in a single line, perhaps under a title."""
    *above, last = [" ".join(line.split()) for line in text.splitlines() if line.strip()] or [""]
    if len(above) <= 2 and re.match(r"1[.、)].* 2[.、)]", last):
        return [*above, *re.split(r" (?=\d{1,4}[.、)])", last)]
    label, _, run = last.replace("：", ":").rpartition(":")
    if len(above) > 2 or re.search("[,，;；、]", "".join(above)) or (above and "," in run) or NUMBERED.match(last):
        return None
    parts = run.split() if SPACED.fullmatch(run.strip()) else re.split("[,，;；、]", run.rstrip("。."))
    found = [part.strip() for part in parts if part.strip()]
    bare = [without_contact(part)[0] for part in found]
    if (
        len(found) < (2 if "、" in run or "<" in run else 3)
        or any(map(heading_of, bare))
        or not all(map(could_be_name, bare))
    ):
        return None
    return [*above, *([f"{label}:"] if label else []), *found]


def aligned(text: str) -> list[list[str]] | None:
    """The cells, if the first line is a header whose columns are set apart by spaces alone."""
    lines = [line.strip() for line in text.splitlines()]
    first = next(filter(None, lines), "")
    gap = r"\s{2,}" if "  " in first else r"\s+" if re.match(HAN, first) else "\n"
    header = [heading_of(cell) for cell in re.split(gap, first)]
    if len(header) < 2 or heading_of(first) in NAMES or not NAMES & set(header):
        return None
    return [re.split(gap, line) for line in lines]


def is_contact(text: str) -> bool:
    return bool(ADDRESS.fullmatch(text) or re.fullmatch(PHONE, text))
