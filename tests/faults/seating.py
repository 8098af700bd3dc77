"""Holds the seats that tournaments and the queue gave out against what their players were told."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

SEATS = """
SELECT username, m.id, m.created_at, m.ended_at, s.awaited, s.entropy
FROM matches_seat s JOIN matches_match m ON m.id = s.match_id JOIN accounts_user u ON u.id = s.user_id
WHERE username = ANY(%s) ORDER BY m.created_at
"""
ROUNDS = """
SELECT r.tournament_id, r.number,
    (SELECT count(*) FROM tournaments_act
        WHERE tournament_id = r.tournament_id AND kind = 'start' AND details -> 'round' = to_jsonb(r.number)),
    (SELECT count(*) FROM tournaments_table t JOIN matches_seat s ON s.match_id = t.match_id WHERE round_id = r.id)
FROM tournaments_round r WHERE r.tournament_id = ANY(%s)
"""
PLACES = "SELECT id, place, points FROM tournaments_entrant WHERE tournament_id = %s ORDER BY id"


class GivenSeat(NamedTuple):
    username: str
    match: str
    began: object
    ended: object
    awaited: bool
    entropy: str


@dataclass
class Seating:
    seats: list
    rounds: dict  # (tournament, number): (times started, players seated)
    owed_rounds: dict
    standings: dict  # tournament: its standings, and its entrants' stored places
    rebuilt: dict

    @classmethod
    def gather(cls, site, usernames, tournaments, rounds, entrants, standings_of):
        def standings():
            return {id: (standings_of(id), site.sql(PLACES, [id])) for id in tournaments}

        seats = [GivenSeat(*row) for row in site.sql(SEATS, [usernames])]
        played = {row[:2]: row[2:] for row in site.sql(ROUNDS, [tournaments])}
        owed = {(id, number): (1, entrants) for id in tournaments for number in range(1, rounds + 1)}
        before = standings()
        site.manage("rebuild")
        return cls(seats, played, owed, before, standings())


def check_seating(seating, records):
    told = {(name, record.match) for record in records for name in record.usernames}
    by_player = defaultdict(list)
    for seat in seating.seats:
        by_player[seat.username].append(seat)
        if (seat.username, seat.match) not in told:
            yield f"{seat.username} was seated at {seat.match} without being told"
        if seat.awaited and not seat.entropy:
            yield f"{seat.match} was dealt before {seat.username} had arrived"
    for name, seats in by_player.items():
        for first, second in pairwise(seats):
            if first.ended is None or first.ended > second.began:
                yield f"{name} was seated twice, at {first.match} and {second.match}"
    for round in seating.rounds.keys() | seating.owed_rounds.keys():
        if (found := seating.rounds.get(round)) != seating.owed_rounds.get(round):
            yield f"round {round} wasn't started once and whole: (starts, seats) = {found}"
    for id, (standings, places) in seating.standings.items():
        if (standings, places) != seating.rebuilt[id]:
            yield f"tournament {id}'s standings differ from a rebuild's"
        if None in [place for _, place, _ in places]:
            yield f"tournament {id} left somebody without a place"
