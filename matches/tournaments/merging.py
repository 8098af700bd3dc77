"""The tournaments' part in merging two people, and in renaming one."""

from django.db.models import Max, Q

from matches.accounts import names
from matches.accounts.models import User
from matches.tournaments.models import Entrant, EntryStatus, Kind, Stage, Tournament, new_key
from matches.tournaments.services import changes, entries, naming, pairs, scores

# Of two entries in one tournament, the first status here that either has is the person's.
STATUSES: list[str] = [EntryStatus.DISQUALIFIED, EntryStatus.ENTERED, EntryStatus.WAITING, EntryStatus.WITHDRAWN]
MERGED_FIELDS = ["user", "key", "status", "checked_in", "checked_in_themselves"]


def rename(users: list[int], old_name: str, name: str, by: User) -> None:
    """An entry that is listed under some other name keeps it."""
    for entrant in Entrant.objects.filter(user__in=users).select_related("user").order_by("tournament"):
        if names.fold(entrant.name) == names.fold(old_name):
            with changes.locked(entrant.tournament, even_if_finished=True):
                naming.relist(entrant, by, name, here_only=False)


def merge(guest: User, into: User, by: User) -> None:
    """A guest's entries pass to whom they are merged into."""
    for tournament in Tournament.objects.filter(entrants__user=guest).order_by("pk"):
        with changes.locked(tournament, even_if_finished=True):
            entrant, other = tournament.entrants.get(user=guest), tournament.entrants.filter(user=into).first()
            if other and tournament.acts.filter(kind=Kind.MERGE, other=entrant).exists():
                continue  # An earlier merge left this entry behind.
            kept, spare = _join(entrant, other, by) if other else (entrant, None)
            kept.user = into
            if into.is_guest and tournament.stage != Stage.FINISHED:
                kept.key = kept.key or new_key()  # The guest is about to be signed out, and needs a way back.
            if spare:
                spare.user = guest
            # One statement, since the two may be changing users.
            Entrant.objects.bulk_update([kept, spare] if spare else [kept], MERGED_FIELDS)
            changes.record(tournament, by, Kind.MERGE, entrant=kept, other=spare)
            entries.fill_from_waiting_list(tournament)
            scores.store_places(tournament)


def _join(entrant: Entrant, other: Entrant, by: User) -> tuple[Entrant, Entrant | None]:
    """The entry that goes on, and the other if it has results. Those stand, since its opponents' rest on them."""
    tournament = entrant.tournament
    spare, kept = sorted([entrant, other], key=_progress)
    status = min(kept.status, spare.status, key=STATUSES.index)
    checked_in = (kept.checked_in or spare.checked_in) and status != EntryStatus.DISQUALIFIED
    kept.key = kept.key or spare.key
    Entrant.objects.filter(pk=spare.pk).update(key="")
    spare.key = ""
    tournament.drawn_rounds.filter(started_at=None, sittings__entrant=spare).delete()
    played = spare.sittings.exists()
    if not (played and tournament.stage == Stage.FINISHED):
        kept.status, kept.checked_in = status, checked_in
        kept.checked_in_themselves |= spare.checked_in_themselves
    if not played:
        tournament.acts.filter(entrant=spare).update(entrant=kept)
        tournament.acts.filter(other=spare).update(other=kept)
        partner = spare.partner
        spare.delete()
        if partner and partner != kept and not kept.partner_id:
            pairs.join(tournament, by, kept, partner)
        return kept, None
    if tournament.stage != Stage.FINISHED and spare.status != EntryStatus.DISQUALIFIED:
        spare.status, spare.checked_in = EntryStatus.WITHDRAWN, False
    return kept, spare


def _progress(entrant: Entrant) -> tuple[int, int]:
    """The better place goes on, or before the finish the entry that played last."""
    tournament = entrant.tournament
    last = entrant.sittings.aggregate(last=Max("round__number", filter=Q(round__started_at__isnull=False)))["last"]
    if last is None:
        return -1, 0
    place = scores.load(tournament).by_id[entrant.side].place
    return (0 if tournament.stage == Stage.FINISHED else last), -place
