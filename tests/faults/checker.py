"""Holds what the clients were told against the log. It reads the tables itself, and replays with the engine alone."""

import json
from collections import Counter
from dataclasses import dataclass, field

import engine
from tests.faults.players import TRY_AGAIN
from tests.faults.seating import Seating, check_seating

ROWS = "SELECT seq, at, actor, command, events, command_id FROM matches_entry WHERE match_id = %s ORDER BY seq"
RATED = "SELECT username, matches FROM ladder_rating JOIN accounts_user u ON u.id = user_id WHERE season_id IS NULL"
# A player here always answers at once, so any of these is the fault of an outage.
FORFEITS = ("timed_out", "paused", "match_abandoned", "bell_rung")
RACES = ("too_late", "not_now")


@dataclass
class Record:
    """One match: its players' diaries, and then what the database holds."""

    match: str
    usernames: list
    rated: bool
    diaries: list
    rows: list = field(default_factory=list)
    status: str = ""
    fault: str = ""


@dataclass
class Evidence:
    records: list
    ratings: dict  # username: matches rated
    seating: Seating | None = None

    @classmethod
    def gather(cls, site, records):
        for record in records:
            record.rows = site.sql(ROWS, [record.match])
            ((record.status, record.fault),) = site.sql(
                "SELECT status, fault FROM matches_match WHERE id = %s", [record.match]
            )
        players = {name for record in records for name in record.usernames}
        return cls(records, {name: matches for name, matches in site.sql(RATED) if name in players})

    @property
    def owed_ratings(self):
        finished = [record for record in self.records if record.rated and record.status == "finished"]
        return dict(Counter(name for record in finished for name in record.usernames))


def check(evidence):
    """Every promise that was broken, in words."""
    problems = [f"{record.match}: {problem}" for record in evidence.records for problem in check_match(record)]
    if evidence.ratings != evidence.owed_ratings:
        problems.append(f"results were not rated once each: {evidence.ratings}, not {evidence.owed_ratings}")
    return problems + list(check_seating(evidence.seating, evidence.records) if evidence.seating else ())


def check_match(record):
    if record.status != "finished" or record.fault:
        yield f"stuck: {record.status} at {len(record.rows)} {record.fault}"
    if [row[0] for row in record.rows] != list(range(1, len(record.rows) + 1)):
        yield "the log has a gap"
        return
    if not record.rows:
        return
    steps = list(engine.replay(engine.Row(*row[:5]) for row in record.rows))
    for diary in record.diaries:
        for problem in (*check_answers(diary, record.rows), *check_frames(diary, steps)):
            yield f"seat {diary.seat}: {problem}"
        if diary.entropy and diary.entropy not in record.rows[0][4][0]["entropy"]:
            yield f"seat {diary.seat}: its randomness was acknowledged, and didn't reach the shuffle"
    for seq, _, actor, command, events, _ in record.rows:
        for event in events:
            resigned = command["type"] == "resign" and actor == str(event.get("seat"))
            ordered = command["type"] == "pause"
            if (event["type"] in FORFEITS and not ordered) or (event["type"] == "left" and not resigned):
                lead_up = [(row[1], row[3]["type"]) for row in record.rows[max(seq - 3, 0) : seq]]
                yield f"forfeit at {seq}: {event}, after {lead_up}"


def check_answers(diary, rows):
    mine = [(name, seq, command) for seq, _, actor, command, _, name in rows if actor == str(diary.seat)]
    logged = {name: seq for name, seq, _ in mine}
    acknowledged = {name for name, answer in diary.answers if isinstance(answer, int)}
    if len(logged) != len(mine):
        yield "a command is in the log twice"
    for name, seq, command in mine:
        sent = diary.sent.get(name, {})
        if any(sent.get(key) != command.get(key) for key in ("type", "card", "colour", "target")):
            yield f"{command} at {seq} was never sent"
        elif name not in acknowledged:
            yield f"{name} is in the log at {seq}, and was never acknowledged"
    for name, answer in diary.answers:
        if isinstance(answer, int):
            if logged.get(name) != answer:
                yield f"{name} was acknowledged as {answer}, and the log has it at {logged.get(name)}"
        elif answer not in (*TRY_AGAIN, *RACES):
            yield f"{diary.sent.get(name)} was offered, and refused as {answer}"
        elif answer in RACES and name in logged:
            yield f"{name} was refused as {answer}, and is in the log"
    if unclear := diary.statuses - {502, 503}:
        yield f"a socket was refused with {unclear}"


def check_frames(diary, steps):
    if [seq for seq, _ in diary.frames] != list(range(1, len(steps) + 1)):
        yield f"didn't get frames 1 to {len(steps)}, once each and in order"
    for seq, events in diary.frames:
        if seq > len(steps) or events != as_json([engine.redact(each, diary.seat) for each in steps[seq - 1].events]):
            yield f"saw a move at {seq} that isn't in the log"
    replayed = as_json(engine.view(steps[-1].state, diary.seat))
    if not diary.view or {name: diary.view.get(name) for name in replayed} != replayed:
        yield "its last view isn't the replay's"


def as_json(value):
    return json.loads(json.dumps(value))
