"""Tables before play: making one, sitting down, getting up, and the first deal.

Every change holds the match's row lock. Each function raises `Refused`, and then has changed nothing.
"""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

import engine
from engine import Command, Malformed, Rules
from engine.decide.opening import Opening
from matches import store
from matches.accounts.models import User
from matches.accounts.services import guests
from matches.blocks import services as blocks
from matches.built_in_bots import BOT_NAMES
from matches.common import doorbell, errors, limits, server_time
from matches.common.errors import Refused
from matches.models import LIVE, Match, Origin, Seat, Status
from matches.outbox import services as outbox
from matches.outbox.models import Kind
from matches.service import access, arrivals, dealing, play, refusals, roster, seating
from matches.service.incoming import read_entropy

EXPIRY_MS = 60 * 60 * 1000
# Nobody sits and waits for a slow game to fill.
SLOW_EXPIRY_MS = 3 * 24 * EXPIRY_MS


def check_room_for(user: User) -> None:
    """Refuse a user who may not have one more match. Call it in the transaction that seats them."""
    if user.is_guest:
        guests.check_allowed()
    if not settings.UNO_RATE_LIMITS:
        return
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # So that parallel requests can't pass a limit.
    seats = Seat.objects.filter(user=user, ended_at=None, match__status__in=LIVE)
    if seats.filter(store.still_playing()).count() >= limits.MATCHES_AT_ONCE:
        message = _("You are in %(count)s matches already. Finish or leave one first.")
        raise Refused("too_many_tables", message % {"count": limits.MATCHES_AT_ONCE}, 429)


@transaction.atomic
def create(
    host: User,
    seats: int,
    rules: Rules,
    *,
    bots: Sequence[str] = (),
    public: bool = True,
    hints: bool = True,
    rated: bool = False,
    reserved: bool = False,
    untimed: bool = False,
    hold: bool = False,
    browser: bool = False,
    entropy: str = "",
) -> Match:
    """The host takes seat 0, and bots the last seats. A `browser` will add its randomness in a moment.

    With `hold`, a full table still waits for its host to start it, so that people can pick partners.
    """
    limits.spend("table", host.pk)
    check_room_for(host)
    hosted = Match.objects.filter(host=host, status=Status.OPEN, ended_at=None)
    if settings.UNO_RATE_LIMITS and hosted.count() >= limits.OPEN_TABLES:
        message = _("You have %(count)s open tables already. Leave one first.") % {"count": limits.OPEN_TABLES}
        raise Refused("too_many_tables", message, 429)
    check_table(seats, rules, bots)
    if len(bots) >= seats:
        raise Refused("invalid", _("There are more bots than free seats."), 400)
    match = Match.objects.create(
        host=host,
        size=seats,
        rules=rules.as_json(),
        public=public,
        hints=hints,
        rated=rated,
        reserved=reserved,
        untimed=untimed,
        on_hold=hold,
    )
    Seat.objects.create(match=match, number=0, user=host, awaits_entropy=browser, entropy=read_entropy(entropy))
    for_bots = [Seat(match=match, number=number, bot=bot) for number, bot in enumerate(bots, seats - len(bots))]
    Seat.objects.bulk_create(roster.name_bots(for_bots))
    _move_on(match, dealing.seats_of(match))
    if public and not reserved and 1 + len(bots) < seats:
        outbox.tell_group(Kind.TABLE_OPEN, match.id)
    return match


@transaction.atomic
def seat_match(
    players: Sequence[User | str],
    rules: Rules,
    *,
    origin: Origin = Origin.TABLE,
    rated: bool = False,
    public: bool = True,
    hints: bool = True,
    home_url: str = "",
    opening: Opening | None = None,
    host: User | None = None,
    browser: bool = False,
) -> Match:
    """A match for players who are already chosen, in seat order: users, or built-in bots by name.

    It starts at once or, with `browser`, after a short wait for the users' browsers to add their randomness. The
    queue's tables wait for their people to arrive: see `arrivals`.
    """
    if host:
        check_room_for(host)
    check_table(len(players), rules, [player for player in players if isinstance(player, str)])
    match = Match(
        host=host,
        origin=origin,
        size=len(players),
        rules=rules.as_json(),
        rated=rated,
        public=public,
        hints=hints,
        home_url=home_url,
        opening=opening,
    )
    seats = [
        Seat(match=match, number=number, bot=player)
        if isinstance(player, str)
        else Seat(match=match, number=number, user=player, awaits_entropy=browser)
        for number, player in enumerate(players)
    ]
    if browser and origin == Origin.QUEUE:
        match.wait_ends_at = server_time.as_datetime(server_time.now() + arrivals.QUEUE_WAIT_MS)
        arrivals.await_people(seats)
    match.save(force_insert=True)
    Seat.objects.bulk_create(roster.name_bots(seats))
    if origin in arrivals.GIVEN_OUT:
        dealing.call_players(seats)
    _move_on(match, seats)
    return match


def terms_of(match: Match) -> str:
    """Differs once the host has changed what a player sits down to."""
    return str(zlib.crc32(repr((sorted(match.rules.items()), match.size, match.hints, match.rated)).encode()))


def join(
    match: Match, user: User, invite_key: str = "", *, browser: bool = False, entropy: str = "", terms: str = ""
) -> None:
    """Joining a table where one already sits changes nothing. `terms` are those that the user was shown."""
    with transaction.atomic():
        match.refresh_from_db(from_queryset=Match.objects.select_for_update(no_key=True))
        if match.seats.filter(user=user).exists():
            return
        if not access.may_join(user, match, invite_key):
            kept = Refused("forbidden", _("This table's seats are kept for those who were invited."), 403)
            raise kept if match.public else errors.no_such_match()
        if user.pk in match.removed:
            raise Refused("forbidden", _("The host has removed you from this table."), 403)
        with changing(match):
            if terms and terms != terms_of(match):
                raise Refused("not_now", _("The host has just changed the rules. Read them before you sit down."))
            check_room_for(user)
            blocks.check_may_meet(user, [seat.user_id for seat in match.seats.all() if seat.user_id])
            Seat.objects.create(
                match=match,
                number=_free_seat(match, user),
                user=user,
                awaits_entropy=browser,
                entropy=read_entropy(entropy),
            )


def leave(match: Match, user: User, *, may_resign: bool = True) -> None:
    """Get up from an open table, or resign from a match in play. The next player becomes the host."""
    with transaction.atomic():
        match.refresh_from_db(from_queryset=Match.objects.select_for_update(no_key=True))
        seat = match.seats.filter(user=user).first()
        if seat is None or match.over:
            return
        if not match.head and match.origin == Origin.TABLE:
            with changing(match):
                seat.delete()
                if match.host_id == user.pk:
                    match.host_id = match.seats.exclude(user=None).values_list("user", flat=True).first()
                    match.save(update_fields=["host"])
            return
        if not may_resign:
            raise Refused("not_now", _("The match has started already."))
        if not match.head:  # Seats that a tournament or the queue gave out can only be resigned.
            arrivals.strike_off(match, seat.number, "resign")
            return
    with suppress(Refused):  # It has just ended, or they have left already.
        play.submit_blocking(match.id, Command("resign", seat.number))


def add_bot(match: Match, by: User, name: str) -> None:
    with changing(match, by):
        check_table(match.size, Rules(**match.rules), [name])
        seat = Seat(match=match, number=_free_seat(match), bot=name)
        Seat.objects.bulk_create(roster.name_bots([seat], beside=match.seats.all()))


def remove(match: Match, by: User, number: int) -> None:
    with changing(match, by):
        seat = next((seat for seat in match.seats.all() if seat.number == number and seat.user_id != by.pk), None)
        if seat is None:
            raise Refused("invalid", _("Choose another player at this table."), 400)
        if seat.user_id:
            match.removed.append(seat.user_id)
            match.save(update_fields=["removed"])
        seat.delete()


def start(match: Match, by: User) -> None:
    """Start with those present."""
    with changing(match, by):
        seats = list(match.seats.all())
        if len(seats) < 2:
            raise Refused("not_now", _("A match needs at least two players."))
        order = seating.closed_up(Rules(**match.rules), match.size, seats)
        seating.renumber(match, {seat: number for number, seat in enumerate(order)})
        match.size, match.on_hold = len(seats), False
        match.save(update_fields=["size", "on_hold"])


def rename_guest(guest: User, nickname: str) -> None:
    """The tables where they sit show it at once. A member's name is left alone."""
    if User.objects.filter(pk=guest.pk, is_guest=True).exclude(display_name=nickname).update(display_name=nickname):
        for match_id in guest.seats.filter(ended_at=None, match__status__in=LIVE).values_list("match", flat=True):
            doorbell.seating_changed(match_id)


def add_entropy(match: Match, user: User, entropy: str) -> None:
    """A player's randomness for the shuffles."""
    with transaction.atomic():
        lock_open(match)
        seats = dealing.seats_of(match)
        seat = next((seat for seat in seats if seat.user_id == user.pk), None)
        if seat is None:
            raise Refused("forbidden", _("You have no seat at this table."), 403)
        arrivals.take_randomness(seat, read_entropy(entropy))
        seat.save(update_fields=arrivals.RANDOMNESS_FIELDS)
        _move_on(match, seats)


def keep_open(match: Match) -> None:
    """Someone is waiting at this table, so it isn't unused."""
    now, expiry = server_time.now(), _expiry_ms(match)
    ageing = Match.objects.filter(id=match.id, status=Status.OPEN, due_at__lt=now + expiry // 2)
    if match.origin == Origin.TABLE and (match.on_hold or match.seats.count() < match.size):
        ageing.filter(due_at__gt=now + dealing.ENTROPY_WAIT_MS).update(due_at=now + expiry)


@transaction.atomic
def rematch(match: Match, user: User, *, browser: bool = False) -> Match:
    """The same table again. The first to ask opens it, and the other players join it."""
    match.refresh_from_db(from_queryset=Match.objects.select_for_update(no_key=True))
    seats = list(match.seats.all())
    if user.pk not in [seat.user_id for seat in seats]:
        raise Refused("forbidden", _("You have no seat at this table."), 403)
    if not match.over:
        raise Refused("not_now", _("The match isn't over yet."))
    again = match.rematch
    if again and not (again.over and not again.head):
        join(again, user, again.invite_key, browser=browser)
        return again
    bots = [seat.bot for seat in seats if seat.bot]
    rules = Rules(**match.rules)
    match.rematch = again = create(
        user,
        match.size,
        rules,
        bots=bots,
        public=match.public,
        hints=match.hints,
        rated=match.rated,
        untimed=match.untimed,
        hold=rules.team_size > 1,
        browser=browser,
    )
    if again.on_hold:  # Only until the host and the bots are back in their seats, so that partners stay partners.
        own = next(seat for seat in seats if seat.user_id == user.pk)
        numbers = [own.number, *(seat.number for seat in seats if seat.bot)]
        with changing(again):
            seating.renumber(again, dict(zip(again.seats.all(), numbers, strict=True)))
            again.on_hold = False
            again.save(update_fields=["on_hold"])
    match.save(update_fields=["rematch"])
    doorbell.seating_changed(match.id)
    return again


@transaction.atomic
def start_or_expire(match_id: str) -> None:
    """An open table's time has come: it waited for players or randomness that never came, or nobody used it."""
    due = Match.objects.filter(id=match_id, status=Status.OPEN, due_at__lte=server_time.now())
    if match := due.select_for_update(no_key=True, skip_locked=True).first():
        seats = dealing.seats_of(match)
        if not _is_ready(match, seats):
            _close(match)
        elif not arrivals.wait_again_after_outage(match, seats):
            dealing.deal(match, seats)
        doorbell.seating_changed(match.id)


@contextmanager
def changing(match: Match, host: User | None = None) -> Iterator[None]:
    with transaction.atomic():
        lock_open(match, host)
        yield
        _move_on(match, dealing.seats_of(match))


def lock_open(match: Match, host: User | None = None) -> None:
    match.refresh_from_db(from_queryset=Match.objects.select_for_update(no_key=True))
    if host and not access.may_arrange_seats(host, match):
        raise Refused("forbidden", _("Only the host can do that."), 403)
    if match.status != Status.OPEN:
        raise Refused("not_now", _("The match has started already.") if match.head else _("This table has closed."))


def _is_ready(match: Match, seats: list[Seat]) -> bool:
    return len(seats) == match.size and not (match.on_hold and match.origin == Origin.TABLE)


def _move_on(match: Match, seats: list[Seat]) -> None:
    full = _is_ready(match, seats)
    if match.origin in arrivals.GIVEN_OUT:
        arrivals.move_on(match, seats)
    elif match.origin == Origin.TABLE and match.host_id is None and not full:
        _close(match)
    elif full and not any(seat.awaits_entropy for seat in seats):
        dealing.deal(match, seats)
    else:
        now = server_time.now()
        # A full table's wait is never made longer.
        match.due_at = min(match.due_at or 2**62, now + dealing.ENTROPY_WAIT_MS) if full else now + _expiry_ms(match)
        match.save(update_fields=["due_at"])
    doorbell.seating_changed(match.id)


def _expiry_ms(match: Match) -> int:
    return SLOW_EXPIRY_MS if match.slow else EXPIRY_MS


def _close(match: Match) -> None:
    match.status, match.due_at, match.ended_at = Status.ABANDONED, None, timezone.now()
    match.save(update_fields=["status", "due_at", "ended_at"])


def _free_seat(match: Match, user: User | None = None) -> int:
    """The first or, at a rematch of teams, the one that the user had."""
    free = set(range(match.size)) - set(match.seats.values_list("number", flat=True))
    if not free:
        raise Refused("not_now", _("This table is full."))
    if user and match.rules["team_size"] > 1:
        had = Seat.objects.filter(match__rematch=match, user=user, number__in=free).first()
        return had.number if had else min(free)
    return min(free)


def check_table(seats: int, rules: Rules, bots: Sequence[str]) -> None:
    try:
        engine.read_rules(rules.as_json(), seats)
        if not set(bots) <= BOT_NAMES.keys():
            raise Malformed("bots", "bad_value", " | ".join(BOT_NAMES))
    except Malformed as error:
        raise refusals.malformed(error) from None
