"""Games with real cards, among the matches of a player's history."""

from collections.abc import Iterable
from datetime import datetime, time
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value

from engine.rules import PRESETS
from matches.accounts import names
from matches.accounts.models import User
from matches.models import Seat
from matches.scorepads.models import PadSeat
from matches.scorepads.services import listing
from matches.service import ladders

_RESULTS = {"": Q(), "won": Q(place=1), "lost": Q(place__gt=1)}
_RULES = {name: Q(pad__rules__with_defaults__contains=rules.without_clock()) for name, rules in PRESETS.items()}
_RULES["house"] = ~Q(*_RULES.values(), _connector=Q.OR)

# When it ended, whether it was played with real cards, and the seat's id.
Mark = tuple[datetime, bool, int]


def pad_seats_of(player: User, asked: dict[str, Any]) -> QuerySet[PadSeat]:
    """`asked` is what the history's `Filters` cleaned."""
    seats = listing.history(player).filter(_RULES.get(asked["rules"], Q()), _RESULTS.get(asked["result"], Q(pk=None)))
    if part := asked["opponent"]:
        # Partners share their place and their total.
        others = PadSeat.objects.filter(pad=OuterRef("pad")).exclude(pk=OuterRef("pk"))
        others = others.exclude(pad__rules__team_size__gt=1, place=OuterRef("place"), total=OuterRef("total"))
        seats = seats.filter(Exists(others.filter(names.holding(part, "user__") | Q(shown_as__icontains=part))))
    if ladder := asked["ladder"]:
        seats = seats.filter(pad__ladder__in=[ladder, ladder + ladders.BOTS_SUFFIX], pad__counted_at__isnull=False)
    if asked["since"]:
        seats = seats.filter(pad__ended_at__gte=datetime.combine(asked["since"], time.min, asked["zone"]))
    if asked["until"]:
        seats = seats.filter(pad__ended_at__lte=datetime.combine(asked["until"], time.max, asked["zone"]))
    return seats


def in_one_order(seats: QuerySet[Seat], pad_seats: QuerySet[PadSeat]) -> QuerySet[Any, Mark]:
    """Newest first, and ready to be paged."""
    online, real = (
        rows.order_by().prefetch_related(None).annotate(at=F(end), real=Value(is_real), seat=F("pk"))
        for rows, end, is_real in ((seats, "ended_at", False), (pad_seats, "pad__ended_at", True))
    )
    fields = ("at", "real", "seat")
    return online.values_list(*fields).union(real.values_list(*fields), all=True).order_by("-at", "-seat")


def marked(marks: Iterable[Mark], seats: QuerySet[Seat]) -> list[Seat | PadSeat]:
    """The seats of one page of those. `seats` is what `in_one_order` was given."""
    keys = [(is_real, pk) for _, is_real, pk in marks]
    sources = {False: seats, True: listing.seats_with_players(PadSeat.objects.all())}
    found: dict[tuple[bool, int], Any] = {
        (real, seat.pk): seat
        for real, source in sources.items()
        for seat in source.filter(pk__in=[pk for is_real, pk in keys if is_real == real])
    }
    return [found[key] for key in keys if key in found]
