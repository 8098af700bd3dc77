"""What the tournament's pages follow."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import Count, Max, OuterRef, Q, Subquery
from django.db.models.functions import Now

from matches.accounts.models import User
from matches.live.topics import Go, Key, Topic
from matches.models import LIVE, Entry, Seat
from matches.tournaments.models import Act, Entrant, Kind, Round, Series, Table, Tournament
from matches.tournaments.services import entries, series, whereabouts

# Acts that change what every entrant is told.
FOR_EVERYONE = [Kind.ANNOUNCE, Kind.TAKE_DOWN, Kind.EDIT]
ON_THE_OVERVIEW = [
    *(*FOR_EVERYONE, Kind.CREATE, Kind.START, Kind.TAKE_BACK, Kind.FINISH, Kind.RENAME, Kind.MERGE),
    *(Kind.CORRECT, Kind.VOID, Kind.DISQUALIFY, Kind.REINSTATE),
]


def _standings(keys: Collection[Key]) -> dict[Key, object]:
    """By tournament: its acts and its results."""
    ids = [id for (id,) in keys]
    acts = Act.objects.filter(tournament__in=ids).values_list("tournament").annotate(Count("pk")).order_by()
    tables = Table.objects.filter(round__tournament__in=ids).values_list("round__tournament")
    results = tables.annotate(Count("match"), Count("match__ended_at"), Count("match__voided_at")).order_by()
    counted, ended = dict(acts), {row[0]: row for row in results}
    return {(id,): (counted.get(id), ended.get(id)) for id in ids}


def _board(keys: Collection[Key]) -> dict[Key, object]:
    """By tournament: the standings, and how the tables in play are getting on. An ordinary move changes nothing."""
    facts: dict[Key, object] = {}
    for (id,), standings in _standings(keys).items():
        playing = Table.objects.filter(round__tournament=id, round__closed_at=None, match__ended_at=None)
        rows = Entry.objects.filter(match=OuterRef("match")).order_by("-seq").values("seq")
        tables = playing.annotate(
            dealt=Subquery(rows.filter(deals=True)[:1]), timed_out=Subquery(rows.filter(actor="clock")[:1])
        )
        online = Count("pk", filter=Q(online_until__gt=Now()))
        seats = Seat.objects.filter(match__in=playing.values("match")).aggregate(Count("arrived_at"), online=online)
        columns = ("match__status", "match__fault", "bell_at", "no_show_at", "paused_at", "dealt", "timed_out")
        facts[id,] = (standings, seats, list(tables.order_by("pk").values_list(*columns, "scorepad__head")))
    return facts


def _overview(keys: Collection[Key]) -> dict[Key, object]:
    """By tournament. Entering and checking in change nothing: a crowd that arrives would keep fetching its own list."""
    shown = Act.objects.filter(tournament__in=[id for (id,) in keys], kind__in=ON_THE_OVERVIEW)
    return {(id,): latest for id, latest in shown.values_list("tournament").annotate(Max("pk")).order_by()}


def _whereabouts(keys: Collection[Key]) -> dict[Key, object]:
    """By tournament, user, and whether the page may take them to a table that they have yet to reach."""
    facts: dict[Key, object] = {}
    for tournament in Tournament.objects.filter(pk__in={key[0] for key in keys}):
        own = [key for key in keys if key[0] == tournament.pk]
        users = {user for _, user, _ in own if user}
        common = (
            tournament.stage,
            entries.check_in_is_open(tournament),
            tournament.acts.filter(kind__in=FOR_EVERYONE).aggregate(Max("pk")),
        )
        everyone = whereabouts.of(tournament, users) if users else {}
        for key in own:
            _, user, leads = key
            told = everyone.get(user)
            facts[key] = Go(told.table_url) if leads and told and told.awaited else (common, told and told.shown)
    return facts


class Strip(NamedTuple):
    """The line above a tournament's table."""

    round: int
    final: bool
    table: int
    bell_at: datetime | None
    paused_at: datetime | None
    announcement: str | None
    disqualified: list[int]
    void_reason: str

    @property
    def title(self) -> str:
        return f"{Round(number=self.round, final=self.final)} · {Table(number=self.table)}"


# Every phone asks this at a round's start, and the ORM would take longer to build it than to draw their page.
_STRIPS = """
SELECT t.match_id, r.number, r.final, t.number,
    CASE WHEN t.waiting_since IS NULL AND m.status = ANY(%s) THEN t.bell_at END, t.paused_at,
    (SELECT NULLIF(reason, '') FROM tournaments_act
     WHERE tournament_id = r.tournament_id AND kind = ANY(%s) AND at >= r.started_at ORDER BY id DESC LIMIT 1),
    ARRAY(SELECT e.user_id FROM tournaments_sitting s JOIN tournaments_entrant e ON e.id = s.entrant_id
          WHERE s.table_id = t.id AND s.forfeit = 'disqualified' ORDER BY s.seat),
    m.void_reason
FROM tournaments_table t JOIN tournaments_round r ON r.id = t.round_id JOIN matches_match m ON m.id = t.match_id
WHERE t.match_id = ANY(%s)
"""


def strips(keys: Collection[Key]) -> dict[Key, Strip]:
    """By match. The clock shows only while the match is being played."""
    news = [str(Kind.ANNOUNCE), str(Kind.TAKE_DOWN)]  # Taking down has no text.
    with connection.cursor() as cursor:
        cursor.execute(_STRIPS, [list(map(str, LIVE)), news, [id for (id,) in keys]])
        return {(match,): Strip(*shown) for match, *shown in cursor}


def _series(keys: Collection[Key]) -> dict[Key, object]:
    """By series: its settings, its tournaments and their results, and who its players now are."""
    facts: dict[Key, object] = {}
    for id, *settings in Series.objects.filter(pk__in=[id for (id,) in keys]).values_list():
        stages = dict(Tournament.objects.filter(series=id).order_by("pk").values_list("pk", "stage"))
        players = User.objects.filter(pk__in=Entrant.objects.filter(tournament__series=id).values("user"))
        shown = players.order_by("pk").values_list("username", "display_name", "is_active", "person__merged_into")
        facts[id,] = (settings, stages, sorted(series.versions(stages).items()), list(shown))
    return facts


STANDINGS = Topic("standings", _standings, gap_seconds=1)
BOARD = Topic("board", _board, gap_seconds=2)
OVERVIEW = Topic("overview", _overview, gap_seconds=1)
WHEREABOUTS = Topic("whereabouts", _whereabouts)
SERIES = Topic("series", _series, gap_seconds=2)
STRIP = Topic("strip", strips, gap_seconds=1)
