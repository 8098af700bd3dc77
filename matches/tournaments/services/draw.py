"""How the next round's players are seated, and whether a draft of it still holds."""

from django.utils.translation import gettext as _

from matches.tournaments.formats import seating
from matches.tournaments.formats.progress import NextRound
from matches.tournaments.formats.seating import Seating
from matches.tournaments.models import Format, Kind, Round, Tournament
from matches.tournaments.services.scores import RULINGS, Scores


def why_stale(tournament: Tournament, draft: Round, wanted: NextRound | None) -> str:
    """Empty if the draft is still what would be drawn, but for swaps."""
    latest = tournament.acts.filter(kind__in=[Kind.DRAW, *RULINGS]).last()
    if latest and latest.kind != Kind.DRAW and tournament.format != Format.ROUND_ROBIN:
        return _("A result has changed since this draft. Draw it again.")
    seated = {sitting.entrant.side for sitting in draft.sittings.select_related("entrant")}
    if wanted is None or (draft.final, seated) != (wanted.final, set(wanted.players)):
        return _("The players have changed since this draft. Draw it again.")
    return ""


def seat(tournament: Tournament, scores: Scores, round: NextRound) -> Seating:
    if round.final:
        return Seating((tuple(round.players),))
    if tournament.format == Format.KNOCKOUT:
        return seating.knockout(round.players, scores.history, tournament.sides)
    if tournament.format == Format.ROUND_ROBIN:
        return seating.round_robin(round.players, scores.history)
    points = {id: float(scores.by_id[id].points) for id in round.players}
    rounds_after = tournament.rounds - round.number if tournament.format == Format.SWISS else 0
    return seating.swiss(points, scores.history, tournament.sides, rounds_after)
