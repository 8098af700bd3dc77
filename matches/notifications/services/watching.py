"""News that no transaction causes, or whose transaction is a move: both are found in what has been committed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import CharField, Exists, OuterRef, QuerySet
from django.db.models.functions import Cast, Now

from engine import State
from matches.accounts.models import User
from matches.models import SLOW_SECONDS, Seat, Status
from matches.notifications.models import HiddenTab, TurnMark
from matches.outbox import services as outbox
from matches.outbox.models import Kind, Message, Wishes
from matches.service import play
from matches.service.faults import set_aside
from matches.tournaments.models import Entrant, EntryStatus, Stage

NOTICE = timedelta(minutes=15)


def unread_seats() -> QuerySet[Seat]:
    """Listeners' seats at slow matches whose logs have grown."""
    read = TurnMark.objects.filter(seat=OuterRef("pk"), head=OuterRef("match__head"))
    seats = Seat.objects.filter(~Exists(read), ended_at=None, user__in=outbox.listeners(Kind.TURN).values("user"))
    return seats.filter(
        match__ended_at=None,
        match__status=Status.RUNNING,
        match__fault="",
        match__untimed=False,
        match__rules__turn_seconds__gte=SLOW_SECONDS,
    )


def note_turns() -> None:
    for seat in unread_seats():
        try:
            state = play.state_of(seat.match_id)
        except Exception as error:
            set_aside(seat.match_id, error)
        else:
            _note_turn(seat, state)


@transaction.atomic
def _note_turn(seat: Seat, state: State) -> None:
    """The mark moves with the message's writing, so a crash neither loses a turn nor tells it twice."""
    mark, _ = TurnMark.objects.select_for_update().get_or_create(seat=seat)
    if state.seq <= mark.head:
        return
    mark.head = state.seq
    if seat.user_id and waits_for(state, seat) and state.deadline != mark.deadline:
        mark.deadline = state.deadline
        outbox.tell(Kind.TURN, {seat.user_id: seat.match_id})
    mark.save()


def waits_for(state: State, seat: Seat) -> bool:
    """The server moves at once for a seat that is away."""
    return state.status == "running" and state.turn == seat.number and not state.away[seat.number]


def unreminded() -> QuerySet[Entrant]:
    """A tournament that is put off has its reminder again."""
    reminded = Message.objects.filter(
        kind=Kind.EVENT_SOON,
        user=OuterRef("user"),
        subject=Cast(OuterRef("tournament"), CharField()),
        created_at__gte=OuterRef("tournament__starts_at") - NOTICE,
    )
    return Entrant.objects.filter(
        ~Exists(reminded),
        status=EntryStatus.ENTERED,
        tournament__stage=Stage.UPCOMING,
        tournament__starts_at__range=(Now(), Now() + NOTICE),
        user__in=outbox.listeners(Kind.EVENT_SOON).values("user"),
    )


def remind() -> None:
    for entrant in unreminded():
        with transaction.atomic():
            Entrant.objects.select_for_update(no_key=True).filter(pk=entrant.pk).exists()
            if unreminded().filter(pk=entrant.pk).exists():
                outbox.tell(Kind.EVENT_SOON, {entrant.user_id: entrant.tournament_id})


def note_tab(user: User, match_id: str, hidden: bool) -> None:
    seats = Seat.objects.filter(user=user, match=match_id, ended_at=None)
    if not hidden:
        HiddenTab.objects.filter(seat__in=seats).delete()
    elif Wishes.objects.filter(user=user).exists():
        HiddenTab.objects.bulk_create((HiddenTab(seat=seat) for seat in seats), ignore_conflicts=True)


def forget_ended() -> None:
    in_play = Exists(Seat.objects.filter(pk=OuterRef("seat"), match__ended_at=None))
    TurnMark.objects.exclude(in_play).delete()
    HiddenTab.objects.exclude(in_play).delete()
