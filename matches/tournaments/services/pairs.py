"""Who plays with whom, in a tournament of pairs. A pair is fixed once it has been seated in a round."""

import secrets

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.tournaments.models import Entrant, EntryStatus, Kind, Stage, Tournament
from matches.tournaments.services import changes


def free(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who could take a partner."""
    staying = tournament.entrants.filter(status__in=[EntryStatus.ENTERED, EntryStatus.WAITING], user__is_active=True)
    return staying.filter(partner=None).select_related("user")


def left_out(tournament: Tournament) -> list[Entrant]:
    """Those who are checked in, and get no seat for want of a partner who is."""
    if not tournament.in_pairs:
        return []
    here = tournament.entrants.filter(status=EntryStatus.ENTERED, checked_in=True)
    return list(here.exclude(partner__in=here).select_related("user", "partner__user"))


def is_fixed(entrant: Entrant) -> bool:
    return entrant.sittings.filter(round__started_at__isnull=False).exists()


def _need_pairs(tournament: Tournament) -> None:
    if not tournament.in_pairs:
        raise Refused("not_pairs", _("This tournament is not played in pairs."), 409)


def _two_free(tournament: Tournament, ids: list[int]) -> list[Entrant]:
    _need_pairs(tournament)
    named = list(tournament.entrants.filter(pk__in=ids))
    if len(named) != 2:
        raise Refused("invalid", _("Choose exactly two players to make a pair."), 400)
    if named[0].partner_id != named[1].pk and (taken := set(named) - set(free(tournament).filter(pk__in=ids))):
        message = _("%(name)s already has a partner, or is no longer entered.")
        raise Refused("not_free", message % {"name": taken.pop().name}, 409)
    return named


def pair(tournament: Tournament, by: User, ids: list[int]) -> None:
    with changes.locked(tournament):
        join(tournament, by, *_two_free(tournament, ids))


def pair_the_rest(tournament: Tournament, by: User, *, at_random: bool) -> None:
    """In the order of the list, or at random among those who are checked in. An odd one stays single."""
    with changes.locked(tournament):
        _need_pairs(tournament)
        single = [each for each in free(tournament) if each.is_here or not at_random]
        if len(single) < 2:
            message = _("Check in at least two players who have no partner.")
            raise Refused("too_few_players", message if at_random else _("No two players are without a partner."), 409)
        if at_random:
            secrets.SystemRandom().shuffle(single)
        for first, second in zip(single[::2], single[1::2], strict=False):
            join(tournament, by, first, second)


def ask(entrant: Entrant, other_id: int | None) -> None:
    """A player chooses a partner, or with None nobody. They are a pair once each has chosen the other."""
    tournament = entrant.tournament
    with changes.locked(tournament):
        if other_id is None:
            tournament.entrants.filter(pk=entrant.pk).update(asked=None)
            return
        me, other = sorted(_two_free(tournament, [entrant.pk, other_id]), key=lambda each: each != entrant)
        if other.asked_id == me.pk:
            join(tournament, me.user, me, other)
        elif not me.partner_id:
            tournament.entrants.filter(pk=me.pk).update(asked=other)


def join(tournament: Tournament, by: User, first: Entrant, second: Entrant) -> None:
    """The caller holds the lock."""
    if first.partner_id == second.pk:
        return
    first.partner, second.partner, first.asked, second.asked = second, first, None, None
    Entrant.objects.bulk_update([first, second], ["partner", "asked"])
    tournament.entrants.filter(asked__in=[first, second]).update(asked=None)
    changes.record(tournament, by, Kind.PAIR, entrant=first, other=second)


def unpair(entrant: Entrant, by: User) -> None:
    with changes.locked(entrant.tournament):
        entrant.refresh_from_db()
        if entrant.partner_id and is_fixed(entrant):
            raise Refused("started", _("A pair that has played stays together."), 409)
        release(entrant, by)


def release(entrant: Entrant, by: User | None) -> None:
    """Free the partner of someone who leaves before they have played together. The caller holds the lock."""
    tournament = entrant.tournament
    tournament.entrants.filter(asked=entrant).update(asked=None)
    tournament.entrants.filter(pk=entrant.pk).update(asked=None)
    if entrant.partner and not is_fixed(entrant) and tournament.stage != Stage.FINISHED:
        # The same people may be paired differently, and the draft would look as good as before.
        tournament.drawn_rounds.filter(started_at=None, sittings__entrant=entrant).delete()
        tournament.entrants.filter(pk__in=[entrant.pk, entrant.partner.pk]).update(partner=None)
        changes.record(tournament, by, Kind.UNPAIR, entrant=entrant, other=entrant.partner)
        entrant.partner = None
