"""Undoing the latest round, so that it can be drawn afresh."""

from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.ladder.services import voiding
from matches.models import Match
from matches.tournaments.models import Act, Kind, Round, Stage, Tournament
from matches.tournaments.services import changes, real_cards, rounds, rulings, scores


def take_back(tournament: Tournament, by: User, number: int, reason: str) -> None:
    """Its tables stop, its matches are void, and a finished tournament is under way again. Replays stay.

    The round is named, so that an order which is sent twice doesn't take back two.
    """
    rulings.need_reason(reason)
    with changes.locked(tournament, even_if_finished=True):
        live = rounds.live_tables(tournament).filter(round=_latest(tournament, number)).exists()
    if live and not tournament.real_cards:
        rulings.end(tournament, by, None, reason)
    with changes.locked(tournament, even_if_finished=True):
        round = _latest(tournament, number)
        real_cards.overrule(round.tables.all())
        rounds.close_round(tournament)
        for match in Match.objects.filter(pk__in=round.tables.values("match"), voided_at=None).order_by("pk"):
            voiding.void(match, by, reason)
        _keep_record(round)
        tournament.drawn_rounds.filter(number__gte=number).delete()
        tournament.entrants.exclude(place=None).update(place=None, points=0)
        tournament.stage = Stage.RUNNING if number > 1 else Stage.UPCOMING
        tournament.save(update_fields=["stage"])
        changes.record(tournament, by, Kind.TAKE_BACK, reason, round=number, final=round.final)
        wanted = scores.load(tournament).outlook.next_round
        if wanted and len(wanted.players) >= 2:
            rounds.draft(tournament, by)  # A draft waits for an organiser, even where rounds start by themselves.


def _latest(tournament: Tournament, number: int) -> Round:
    round = tournament.drawn_rounds.exclude(started_at=None).last()
    if round is None or round.number != number:
        raise Refused("not_latest", _("Only the latest round to have started can be taken back."), 409)
    return round


def _keep_record(round: Round) -> None:
    """The round's tables are about to go, so their acts take down what they said."""
    acts = []
    for table in round.tables.prefetch_related("acts", "sittings"):
        seated = [sitting.entrant_id for sitting in table.sittings.all()]
        for act in table.acts.all():
            act.details |= {"round": round.number, "final": round.final, "table": table.number, "seated": seated}
            act.table = None
            acts.append(act)
    Act.objects.bulk_update(acts, ["table", "details"])
