"""Anyone can read a tournament. Staff create one, and they and its organisers run it."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine import read_rules
from matches import club
from matches.service import access
from matches.tournaments import wording
from matches.tournaments.api import shapes
from matches.tournaments.api.common import listing_of, organised, planner, valid, whole
from matches.tournaments.models import Format, Round, Sitting, Tournament
from matches.tournaments.services import entries, orders, planning, rehearsals, repeating, rounds, scores, series


def _round(round: Round) -> dict[str, Any]:
    sittings = Sitting.objects.select_related("entrant__user")
    tables = [
        {
            "number": table.number,
            "players": [sitting.entrant.user.username for sitting in table.sittings.all()],
            "match": table.match_id,
            "scorepad": table.scorepad_id,
        }
        for table in round.tables.prefetch_related(Prefetch("sittings", sittings))
    ]
    byes = [sitting.entrant.user.username for sitting in sittings.filter(round=round, table=None)]
    missing = [] if round.started_at else [each.pk for each in scores.for_display(round.tournament).missing]
    absent = round.tournament.entrants.filter(pk__in=missing).values_list("user__username", flat=True)
    return shapes.RoundSerializer({**vars(round), "tables": tables, "byes": byes, "missing": absent}).data


def _visible_rounds(request: Request, id: int) -> QuerySet[Round]:
    tournament = get_object_or_404(Tournament, pk=id)
    drawn = tournament.drawn_rounds.all()
    return drawn if access.may_organise(request.user, tournament) else drawn.exclude(started_at=None)


class TournamentList(ListAPIView[Tournament]):
    """Tournaments that aren't hidden, the latest start first."""

    queryset = Tournament.objects.filter(hidden=False).order_by("-starts_at", "-pk")
    serializer_class = shapes.TournamentSerializer

    @extend_schema(responses={201: shapes.TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Staff: create a tournament. By default it is a Swiss of three rounds, at tables of four."""
        by = planner(request)
        settings = valid(shapes.TournamentSerializer, request.data)
        settings["rules"] = read_rules(settings.get("rules", club.current().rules)).as_json()
        if settings.get("format") == Format.ROUND_ROBIN:
            settings.setdefault("table_size", 2 * settings["rules"]["team_size"])
        return Response(shapes.TournamentSerializer(planning.create(by, settings)).data, 201)


class TournamentDetail(APIView):
    @extend_schema(responses=shapes.TournamentSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A tournament's settings and stage."""
        return Response(shapes.TournamentSerializer(get_object_or_404(Tournament, pk=id)).data)

    @extend_schema(request=shapes.TournamentChangeSerializer, responses=shapes.TournamentSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Staff: hide it, or put it in a series, at any stage. A null `series` takes it out."""
        by, tournament = planner(request), get_object_or_404(Tournament, pk=id)
        asked = valid(shapes.TournamentChangeSerializer, request.data, partial=True)
        if "series" in asked:
            series.put_in(tournament, by, asked["series"])
        if "hidden" in asked:
            rehearsals.set_hidden(tournament, by, asked["hidden"])
        return Response(shapes.TournamentSerializer(tournament).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Staff: delete one that is hidden or hasn't started. Its matches become private and void."""
        by = planner(request)
        rehearsals.delete(get_object_or_404(Tournament, pk=id), by)
        return Response(status=204)


class Repeat(APIView):
    @extend_schema(request=shapes.RepeatSerializer, responses={201: shapes.TournamentSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Staff: make the next edition, with the same settings. Sending it again gives the same tournament."""
        by, tournament = planner(request), get_object_or_404(Tournament, pk=id)
        every = valid(shapes.RepeatSerializer, request.data).get("repeats")
        return Response(shapes.TournamentSerializer(repeating.repeat(tournament, by, every)).data, 201)


class Entrants(APIView):
    @extend_schema(responses=listing_of(shapes.EntrantSerializer))
    def get(self, request: Request, id: int) -> Response:
        """Organisers: the entrants, with their private links."""
        return whole(shapes.EntrantSerializer, organised(request, id)[0].entrants.select_related("user"))

    @extend_schema(request=shapes.NewEntrantSerializer, responses={201: shapes.EntrantSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Organisers: enter an account and check it in, whatever the cap."""
        tournament, by = organised(request, id)
        user = entries.account_named(valid(shapes.NewEntrantSerializer, request.data)["username"])
        return Response(shapes.EntrantSerializer(entries.enter(tournament, by, user)).data, 201)


class Rounds(APIView):
    @extend_schema(operation_id="tournaments_rounds_list", responses=listing_of(shapes.RoundSerializer))
    def get(self, request: Request, id: int) -> Response:
        """The rounds so far. Only organisers see a draft."""
        return Response({"results": [_round(round) for round in _visible_rounds(request, id)], "next": None})

    @extend_schema(request=None, responses={201: shapes.RoundSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Organisers: draft the next round. If it has a draft that still fits the players, that is the answer."""
        return Response(_round(rounds.draft(*organised(request, id))), 201)


class RoundDetail(APIView):
    @extend_schema(responses=shapes.RoundSerializer)
    def get(self, request: Request, id: int, number: int) -> Response:
        """A round's tables."""
        return Response(_round(get_object_or_404(_visible_rounds(request, id), number=number)))


class Start(APIView):
    @extend_schema(request=None, responses=shapes.RoundSerializer)
    def post(self, request: Request, id: int, number: int) -> Response:
        """Organisers: start every table of a draft. Sending it again gives the same answer."""
        return Response(_round(rounds.start(*organised(request, id), number)))


class Orders(APIView):
    @extend_schema(request=shapes.OrderSerializer, responses=shapes.TournamentSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Organisers: any other act, with its `reason`.

        `pause`, `resume`, `add_time` (`minutes`), `deal` and `end` go to `round`'s `table`, or with none to all.
        `correct` (`places` and `cards` by seat; a null place is a forfeit) and `void` need a table.
        `admit`, `check_in`, `withdraw`, `disqualify`, `reinstate` and `new_link` take one id in `entrants`, and
        `swap` takes two and a `round`. The text of an `announce` is its `reason`, and `take_down` removes them all.
        `rename` takes one id and a `name`, and `merge` the ids of a guest and an account.
        `result` is `correct` for a table with real cards in the latest round, and needs no reason.
        `pair` takes two ids and `unpair` one. `pair_in_order` and `pair_at_random` pair those who have no partner.
        `take_back` names the latest `round` to have started: it voids that round's matches, and drafts it afresh.
        """
        tournament, by = organised(request, id)
        orders.carry_out(tournament, by, orders.Order(**valid(shapes.OrderSerializer, request.data)))
        return Response(shapes.TournamentSerializer(tournament).data)


class Standings(APIView):
    @extend_schema(responses=listing_of(shapes.StandingSerializer))
    def get(self, request: Request, id: int) -> Response:
        """Everyone in order, after the tables that have ended. Partners share a place."""
        tournament = get_object_or_404(Tournament, pk=id)
        rounds.record_results(tournament)
        so_far, criteria = scores.for_display(tournament), wording.criteria(tournament)
        rows = [
            {
                "entrant": entrant.pk,
                "username": entrant.user.username,
                "name": entrant.name,
                "status": entrant.status,
                "partner": entrant.partner_id,
                "place": row.place,
                "points": row.points,
                "tie_breaks": {name: wording.figure(row, name) for name in criteria},
            }
            for row in so_far.ranking
            for entrant in so_far.entrants[row.id].members
        ]
        return whole(shapes.StandingSerializer, rows)
