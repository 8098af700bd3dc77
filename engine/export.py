"""A match as a JSON Lines file: a header, then one line per sequence number. docs/replays.md gives the format."""

import codecs
import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, Final, Literal, NamedTuple, TypedDict

from engine.events import FORMAT
from engine.log import Row
from engine.refusals import Malformed
from engine.shapes import conform

KIND: Final = "uno_match"
MAX_LINE: Final = 32 * 1024

Problem = Literal[
    "empty",
    "not_an_export",
    "newer",
    "cut_off",
    "unreadable",
    "out_of_order",
    "repeated",
    "after_the_end",
    "changed",
    "secret",
    "shuffle",
    "cards",
    "score",
    "time",
    "refused",
    "events",
]
_SENTENCES: Final[dict[Problem, str]] = {
    "empty": "the file is empty",
    "not_an_export": "this is not an exported match",
    "newer": "the file comes from a newer version, so upgrade to read it",
    "cut_off": "the file is cut off before the match ends",
    "unreadable": "the line can't be read",
    "out_of_order": "the line is missing or out of order",
    "repeated": "the line is repeated",
    "after_the_end": "there is a line after the end of the match",
    "changed": "the line was changed after it was exported",
    "secret": "the secret doesn't have the hash that was shown before the deal",
    "shuffle": "the shuffle is not the one that the secret gives",
    "cards": "a card is not where the log says it is",
    "score": "the score is wrong",
    "time": "time runs backwards",
    "refused": "the rules refuse this command",
    "events": "this is not what the command causes",
}


class BadLog(ValueError):
    """The first thing wrong with a log. `seq` is None if that is the file as a whole, or its header."""

    def __init__(self, problem: Problem, seq: int | None = None, detail: str = "") -> None:
        self.problem = problem
        self.seq = seq
        # Details quote the file, which must not get to send control codes to a terminal.
        self.detail = detail[:300].encode("unicode_escape").decode()
        where = "" if seq is None else f"sequence number {seq}: "
        super().__init__(where + _SENTENCES[problem] + (f" ({self.detail})" if detail else ""))


class Player(TypedDict):
    name: str
    bot: bool


class Header(TypedDict):
    type: Literal["uno_match"]
    format: int
    match: str
    players: list[Player]
    secret: str
    last_seq: int


class Export(NamedTuple):
    """`rows` are read as they are asked for, once, and raise `BadLog` where the file goes wrong."""

    header: Header
    rows: Iterator[Row]


def make_header(match: str, secret: str, players: Iterable[Player], last_seq: int) -> Header:
    return {
        "type": KIND,
        "format": FORMAT,
        "match": match,
        "players": list(players),
        "secret": secret,
        "last_seq": last_seq,
    }


def write(header: Header, rows: Iterable[Row]) -> Iterator[str]:
    """The file's lines, each with its newline. They are ASCII, so that no editor can damage a name."""
    yield _line({**header, "check": _header_check(header)})
    check = ""
    for row in rows:
        fields = row._asdict()
        check = _check(check, fields)
        yield _line({**fields, "check": check})


def fingerprint(rows: Iterable[Row]) -> str:
    """The last line's `check`, which depends on every line before it."""
    check = ""
    for row in rows:
        check = _check(check, row._asdict())
    return check


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def _line(fields: dict[str, Any]) -> str:
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _check(previous: str, fields: object) -> str:
    return hashlib.sha256((previous + canonical(fields)).encode()).hexdigest()[:32]


def _header_check(header: Header) -> str:
    # Some tools change how an accent is encoded, which changes no name.
    players = [{**player, "name": unicodedata.normalize("NFC", player["name"])} for player in header["players"]]
    return _check("", {**header, "players": players})


def read(data: bytes) -> Export:
    """Read a file's bytes. This finds damage to the file; `engine.verify` judges the match in it."""
    lines = (found[0].rstrip() for found in re.finditer(r"\S[^\r\n]*", _decode(data)))
    header = _read_header(next(lines, None))
    return Export(header, _read_rows(lines, header["last_seq"]))


def _decode(data: bytes) -> str:
    # Windows PowerShell writes UTF-16 when output is redirected.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8", errors="replace").lstrip("\ufeff").rstrip("\x1a")


def _parse(line: str, seq: int | None) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise BadLog("unreadable", seq, f"over {MAX_LINE} characters")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise BadLog("unreadable", seq, "not JSON") from None
    if not isinstance(fields, dict):
        raise BadLog("unreadable", seq, "not a JSON object")
    return fields


def _read_header(line: str | None) -> Header:
    if line is None:
        raise BadLog("empty")
    try:
        fields = _parse(line, None)
    except BadLog:
        raise BadLog("cut_off" if line.startswith(f'{{"type":"{KIND}"') else "not_an_export") from None
    if fields.get("type") != KIND:
        raise BadLog("not_an_export", None, "the header is missing" if "seq" in fields else "")
    if type(fields.get("format")) is int and fields["format"] > FORMAT:
        raise BadLog("newer", None, f"format {fields['format']} > {FORMAT}")
    check = fields.pop("check", None)
    try:
        header = conform(fields, Header, "header")
    except Malformed as error:
        raise BadLog("unreadable", None, str(error)) from None
    if check != _header_check(header):
        raise BadLog("changed", None, "header")
    if header["format"] < 1 or header["last_seq"] < 1:
        raise BadLog("unreadable", None, "format and last_seq must be at least 1")
    return header


def _read_rows(lines: Iterator[str], last_seq: int) -> Iterator[Row]:
    previous, seq = "", 0
    for seq, line in enumerate(lines, 1):
        try:
            fields = _parse(line, seq)
        except BadLog:
            if seq <= last_seq and line.startswith("{") and next(lines, None) is None:
                raise BadLog("cut_off", seq) from None
            raise
        check = fields.pop("check", None)
        if seq > 1 and check == previous and fields.get("seq") == seq - 1:
            raise BadLog("repeated", seq - 1)
        if seq > last_seq:
            raise BadLog("after_the_end", seq)
        if fields.keys() != set(Row._fields):
            raise BadLog("unreadable", seq, f"its fields must be {', '.join(Row._fields)}, check")
        if fields["seq"] != seq:
            raise BadLog("out_of_order", seq)
        # The row goes out before its check is compared, so that a judge can first say what is wrong with it.
        yield Row(**fields)
        previous = _check(previous, fields)
        if check != previous:
            raise BadLog("changed", seq)
    if seq < last_seq:
        raise BadLog("cut_off", seq + 1)
