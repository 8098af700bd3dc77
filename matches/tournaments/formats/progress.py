"""What happens next, for the desk and for each entrant. The draw, the desk and the entrants' pages all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from matches.tournaments.formats.standings import (
    KNOCKOUT,
    RACE,
    ROUND_ROBIN,
    SWISS,
    Competitor,
    RoundResult,
    Scheme,
    Standing,
    rank,
)


class Prospect(StrEnum):
    """What is in store after the latest round for a player who is checked in, or once they are."""

    PLAYS = "plays"
    FINAL = "final"
    # A place in a knockout's next round, if anybody else comes through to it.
    THROUGH = "through"
    # It depends on the tables in play.
    PERHAPS = "perhaps"
    OUT = "out"


@dataclass(frozen=True)
class NextRound:
    """With fewer than two players, it can't be drawn until more check in."""

    number: int
    players: list[int]
    final: bool = False


@dataclass(frozen=True)
class Mismatch:
    """A round whose players are not those whom the results before it now send there."""

    round: int
    final: bool
    seated: list[int]
    left_out: list[int]


@dataclass(frozen=True)
class Outlook:
    # None while a table is in play, and once the tournament has been played out.
    next_round: NextRound | None = None
    prospects: dict[int, Prospect] = field(default_factory=dict)
    # The prospect of everyone else.
    others: Prospect = Prospect.OUT
    # Who has earned a place in the next round, and is not here to take it.
    missing: list[int] = field(default_factory=list)
    mismatch: Mismatch | None = None

    def of(self, player: int) -> Prospect:
        return self.prospects.get(player, self.others)


def foregone(scheme: Scheme, started: int, *, final: bool, live: bool, has_played: bool) -> Prospect | None:
    """A player's prospect after `started` rounds, where no result can change it. It spares a crowd reading them."""
    if not started:
        return Prospect.PLAYS
    if final or scheme.format == KNOCKOUT:
        return None if has_played else Prospect.OUT
    if scheme.format == SWISS and started < scheme.rounds:
        return Prospect.PLAYS
    if scheme.format == SWISS and not (scheme.final_size and has_played):
        return Prospect.OUT
    return Prospect.PERHAPS if live else None


def what_next(
    scheme: Scheme, competitors: Sequence[Competitor], rounds: Sequence[RoundResult], ranking: Sequence[Standing]
) -> Outlook:
    """`ranking` is what `rank` makes of the other three."""
    here = {each.id for each in competitors if each.present}
    played = {id for round in rounds for id in round.players}
    final, live = bool(rounds) and rounds[-1].final, bool(rounds) and rounds[-1].live
    veterans, newcomers = (foregone(scheme, len(rounds), final=final, live=live, has_played=p) for p in (True, False))
    if veterans and newcomers:
        players = [row.id for row in ranking if row.id in here]
        following = NextRound(len(rounds) + 1, players, scheme.format == KNOCKOUT and _fit_one_table(scheme, players))
        outlook = Outlook(following if veterans == Prospect.PLAYS else None, dict.fromkeys(played, veterans), newcomers)
    elif scheme.format == KNOCKOUT:
        outlook = _knockout(scheme, rounds, ranking, here)
    elif scheme.format == RACE:
        outlook = _race(scheme, rounds, ranking, here)
    elif scheme.format == ROUND_ROBIN:
        outlook = _round_robin(rounds, ranking, here)
    else:
        outlook = _swiss_final(scheme, rounds, [row for row in ranking if row.id in played and row.eligible], here)
    return replace(
        outlook,
        next_round=None if live else outlook.next_round,
        mismatch=_mismatch(scheme, competitors, rounds, ranking),
    )


def _fit_one_table(scheme: Scheme, players: list[int]) -> bool:
    return 2 <= len(players) <= scheme.table_size


def _knockout(scheme: Scheme, rounds: Sequence[RoundResult], ranking: Sequence[Standing], here: set[int]) -> Outlook:
    last, holders = rounds[-1], {row.id for row in ranking if row.through and row.eligible}
    through = [id for id in last.players if id in holders]
    players = [id for id in through if id in here]
    playing = (each for table in last.tables if table.state == "live" for each in table.finishes if not each.forfeit)
    prospects = {each.player: Prospect.OUT if last.final else Prospect.PERHAPS for each in playing}
    for id in through:
        field = len(players) + (id not in here)
        if last.live or field < 2:
            prospects[id] = Prospect.THROUGH if last.live or len(through) > 1 else Prospect.OUT
        else:
            prospects[id] = Prospect.FINAL if field <= scheme.table_size else Prospect.PLAYS
    following = NextRound(len(rounds) + 1, players, _fit_one_table(scheme, players)) if len(players) > 1 else None
    missing = [id for id in through if id not in here and prospects[id] != Prospect.OUT]
    return Outlook(following, prospects, missing=missing)


def _swiss_final(scheme: Scheme, rounds: Sequence[RoundResult], order: list[Standing], here: set[int]) -> Outlook:
    if rounds[-1].final and rounds[-1].tables[0].state != "void":
        return Outlook()
    finalists: list[int] = []
    missing: list[int] = []
    for row in order:
        if len(finalists) < scheme.final_size:
            (finalists if row.id in here else missing).append(row.id)
    if len(finalists) < 2:
        return Outlook(None, dict.fromkeys(missing, Prospect.FINAL), missing=missing) if finalists else Outlook()
    prospects = dict.fromkeys(finalists + missing, Prospect.FINAL)
    return Outlook(NextRound(len(rounds) + 1, finalists, final=True), prospects, missing=missing)


def _race(scheme: Scheme, rounds: Sequence[RoundResult], ranking: Sequence[Standing], here: set[int]) -> Outlook:
    if any(_is_home(scheme, row) for row in ranking):
        return Outlook()
    return Outlook(NextRound(len(rounds) + 1, [row.id for row in ranking if row.id in here]), others=Prospect.PLAYS)


def _is_home(scheme: Scheme, row: Standing) -> bool:
    # What is charged for a round not played is no finish: an absentee must not end the race for everyone.
    racing = bool(row.lines) and (row.points > 0 or row.lines[-1].kind == "played")
    return row.eligible and racing and bool(abs(row.points) >= scheme.target)


def _round_robin(rounds: Sequence[RoundResult], ranking: Sequence[Standing], here: set[int]) -> Outlook:
    prospects = {row.id: Prospect.PLAYS if here - row.drawn_with - {row.id} else Prospect.OUT for row in ranking}
    players = [row.id for row in sorted(ranking, key=lambda row: row.lot) if row.id in here]
    following = NextRound(len(rounds) + 1, players) if any(prospects[id] == Prospect.PLAYS for id in here) else None
    return Outlook(following, prospects, Prospect.PLAYS if here else Prospect.OUT)


def _mismatch(
    scheme: Scheme, competitors: Sequence[Competitor], rounds: Sequence[RoundResult], ranking: Sequence[Standing]
) -> Mismatch | None:
    """The earliest, since the later rounds rest on it."""
    if scheme.format == SWISS:
        return _wrong_finalists(scheme, competitors, rounds) if rounds and rounds[-1].final else None
    if not (number := min((row.misplaced_in for row in ranking if row.misplaced_in), default=0)):
        return None
    wrong, seated = [row.id for row in ranking if row.misplaced_in == number], set(rounds[number - 1].players)
    return Mismatch(
        number, rounds[number - 1].final, [id for id in wrong if id in seated], [id for id in wrong if id not in seated]
    )


def _wrong_finalists(
    scheme: Scheme, competitors: Sequence[Competitor], rounds: Sequence[RoundResult]
) -> Mismatch | None:
    """Whoever was passed over for being absent is no mismatch. Whoever has overtaken a finalist since the draw is."""
    *before, final = rounds
    if not any(table.earlier for round in before for table in round.tables):
        return None
    if before[-1].final and before[-1].tables[0].state == "played":
        return Mismatch(len(rounds), True, final.players, [])
    drawn_on = [replace(round, tables=tuple(table.earlier or table for table in round.tables)) for round in before]
    field = [replace(each, disqualified=False, withdrawn=False) for each in competitors]
    now, then = ({row.id: row.place for row in rank(scheme, field, results)} for results in (before, drawn_on))
    finalists, played = final.players, {id for round in before for id in round.players}
    rivals = [
        each.id
        for each in competitors
        if each.present and each.id in played and then[each.id] > max(then[id] for id in finalists)
    ]
    due = sorted(finalists + rivals, key=now.__getitem__)[: len(finalists)]
    seated, left_out = [id for id in finalists if id not in due], [id for id in due if id not in finalists]
    return Mismatch(len(rounds), True, seated, left_out) if seated else None
