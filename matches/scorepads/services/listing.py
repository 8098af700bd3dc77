"""Finding sheets, and players to put on one."""

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet, Sum

from matches.accounts import names
from matches.accounts.models import User
from matches.blocks.models import Block
from matches.people.models import Person
from matches.people.services import entries as people
from matches.scorepads.models import PadSeat, PadStatus, Scorepad

SUGGESTIONS = 8
RECENT_SHEETS = 10


def _by_place(path: str) -> Prefetch:  # type: ignore[type-arg]
    return Prefetch(path, PadSeat.objects.select_related("user").order_by("place", "number"))


def with_players(pads: QuerySet[Scorepad]) -> QuerySet[Scorepad]:
    return pads.prefetch_related(_by_place("seats"))


def seats_with_players(seats: QuerySet[PadSeat]) -> QuerySet[PadSeat]:
    return seats.select_related("pad").prefetch_related(_by_place("pad__seats"))


def own(user: User) -> QuerySet[Scorepad]:
    """Those that they opened or play in, newest first."""
    opened = Scorepad.objects.filter(scorer=user).values("pk")
    ids = opened.union(PadSeat.objects.filter(user=user).values("pad"))
    return Scorepad.objects.filter(pk__in=ids).order_by("-created_at")


def history(user: User) -> QuerySet[PadSeat]:
    """Their seats at finished games, void ones included, newest first."""
    return PadSeat.objects.filter(user=user, pad__status=PadStatus.FINISHED).order_by("-pad__ended_at", "-pk")


def record(user: User) -> dict[str, int]:
    seats = history(user).filter(pad__voided_at=None)
    return seats.aggregate(
        played=Count("pk"),
        won=Count("pk", filter=Q(place=1)),
        rounds_played=Sum("pad__rounds", default=0),
        rounds_taken=Sum("rounds_won", default=0),
    )


def _members_for(scorer: User) -> QuerySet[User]:
    """Leaves out only those whom the scorer blocks: a gap would tell them who blocks them."""
    blocked = Exists(Block.objects.filter(blocker=scorer, blocked=OuterRef("pk")))
    return User.objects.filter(~blocked, is_active=True, is_guest=False, is_bot=False)


def search(scorer: User, text: str) -> tuple[list[User], list[Person]]:
    """The members, and the people of the roster, with that text in their names."""
    if not names.storable(text):
        return [], []
    members = _members_for(scorer).filter(names.holding(text))
    members = members.annotate(begins=Q(folded__startswith=names.fold(text)) | Q(display_name__istartswith=text))
    roster = people.search(Person.objects.unclaimed().filter(listed=True), text)
    return list(members.order_by("-begins", "folded")[:SUGGESTIONS]), list(roster.select_related("user")[:SUGGESTIONS])


def companions(scorer: User) -> list[PadSeat]:
    """The seats of their latest sheets. Names that somebody else typed are not theirs to reuse."""
    seats = PadSeat.objects.filter(pad__in=own(scorer).filter(event="")[:RECENT_SHEETS])
    seats = seats.filter(Q(user__is_active=True) | Q(user=None, pad__scorer=scorer))
    return list(seats.select_related("user__person").order_by("-pad__created_at", "number"))
