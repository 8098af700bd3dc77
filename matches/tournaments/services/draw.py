"""What the format calls for next: who plays, and how they are seated."""

from dataclasses import dataclass

from matches.tournaments.formats import seating, standings
from matches.tournaments.formats.seating import Seating
from matches.tournaments.models import Format, Tournament
from matches.tournaments.services import entries
from matches.tournaments.services.scores import Scores


@dataclass(frozen=True)
class NextRound:
    number: int
    players: list[int]
    final: bool = False


def next_round(tournament: Tournament, scores: Scores) -> NextRound | None:
    """None once the tournament has been played out. With too few players present, the round just can't be drawn."""
    here = set(entries.present(tournament).values_list("pk", flat=True))
    players = [row.id for row in scores.ranking if row.id in here]
    played = len(scores.rounds)
    last = scores.rounds[-1] if played else None
    if last and last.final and last.tables[0].state != "void":
        return None
    if tournament.format == Format.KNOCKOUT:
        if last:
            players = [id for id in standings.survivors(scores.scheme, scores.competitors, scores.rounds) if id in here]
        if last and len(players) < 2:
            return None
        return NextRound(played + 1, players, final=2 <= len(players) <= tournament.table_size)
    if tournament.format == Format.SWISS and (played >= tournament.rounds or (last and last.final)):
        finalists = players[: tournament.final_size]
        return NextRound(played + 1, finalists, final=True) if len(finalists) >= 2 else None
    if tournament.format == Format.RACE and any(_is_home(tournament, row) for row in scores.ranking):
        return None
    if tournament.format == Format.ROUND_ROBIN:
        players.sort(key=lambda id: scores.entrants[id].lot)
        if last and not seating.round_robin(players, scores.history).tables:
            return None
    return NextRound(played + 1, players)


def _is_home(tournament: Tournament, row: standings.Standing) -> bool:
    # What is charged for a round not played is no finish: an absentee must not end the race for everyone.
    racing = bool(row.lines) and (row.points > 0 or row.lines[-1].kind == "played")
    return row.eligible and racing and bool(abs(row.points) >= tournament.rules["target"])


def seat(tournament: Tournament, scores: Scores, round: NextRound) -> Seating:
    if round.final:
        return Seating((tuple(round.players),))
    if tournament.format == Format.KNOCKOUT:
        return seating.knockout(round.players, scores.history, tournament.table_size)
    if tournament.format == Format.ROUND_ROBIN:
        return seating.round_robin(round.players, scores.history)
    points = {id: float(scores.by_id[id].points) for id in round.players}
    rounds_after = tournament.rounds - round.number if tournament.format == Format.SWISS else 0
    return seating.swiss(points, scores.history, tournament.table_size, rounds_after)
