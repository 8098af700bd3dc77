"""Writing the scores: rounds, corrections, undoing, and stopping early."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from matches.common import limits, server_time
from matches.common.errors import Refused
from matches.scorepads import adding
from matches.scorepads.models import Call
from matches.scorepads.services import log, telling
from matches.scorepads.services.roles import Role
from matches.scorepads.sheet import Hand, Sheet

MOST_ROUNDS = 300
MOST_CORRECTIONS = 100


@contextmanager
def _writing(role: Role) -> Iterator[Sheet]:
    if not role.may_write:
        raise Refused("forbidden", _("Only its scorer and its players can write in this scorepad."), 403)
    limits.spend("score", role.user.pk)
    with log.locked(role.pad) as sheet:
        seq, had_ended = sheet.seq, sheet.ended
        yield sheet
        if sheet.seq != seq:
            news = Call.CHANGED if had_ended else Call.ENDED if sheet.ended else ""
            telling.update_calls(role.pad, sheet, role.actor, news)


def _check_open(sheet: Sheet) -> None:
    if sheet.is_final(server_time.now()):
        raise Refused("closed", _("This sheet is closed, so its scores can't be changed."))


def _check_correctable(sheet: Sheet) -> None:
    _check_open(sheet)
    if sheet.corrections >= MOST_CORRECTIONS:
        raise Refused("too_many", _("A sheet can be corrected at most %(count)d times.") % {"count": MOST_CORRECTIONS})


def _names(role: Role) -> list[str]:
    return [seat.name for seat in role.seats]


def _changed_meanwhile() -> Refused:
    return Refused("conflict", _("Someone has changed the sheet meanwhile. Look at it, and try again."))


def add_round(role: Role, command_id: str, winner: int, hands: list[Hand], number: int | None = None) -> Sheet:
    """`number` is the round that the sender takes this to be."""
    with _writing(role) as sheet:
        if log.has(role.pad, role.actor, command_id):
            return sheet
        if number and number <= len(sheet.rounds):
            message = _("Round %(number)d has been entered already: %(name)s went out.")
            name = _names(role)[sheet.rounds[number - 1]["winner"]]
            raise Refused("conflict", message % {"number": number, "name": name})
        if sheet.ended:
            raise Refused("ended", _("The game is over, so no round can be added."))
        _check_open(sheet)
        if number is not None and number != len(sheet.rounds) + 1:
            message = _("The sheet is at round %(next)d, not round %(number)d.")
            raise Refused("conflict", message % {"next": len(sheet.rounds) + 1, "number": number})
        if len(sheet.rounds) >= MOST_ROUNDS:
            raise Refused("too_many", _("A sheet holds at most %(count)d rounds.") % {"count": MOST_ROUNDS})
        added = adding.next_round(sheet, sheet.rounds, winner, hands, _names(role))
        log.append(role.pad, sheet, role.actor, "round", command_id, rounds=[added])
        return sheet


def correct(role: Role, command_id: str, number: int, winner: int, hands: list[Hand], seen: int | None = None) -> Sheet:
    """`seen` is the last row that the sender had."""
    with _writing(role) as sheet:
        if log.has(role.pad, role.actor, command_id):
            return sheet
        _check_correctable(sheet)
        if number > len(sheet.rounds):
            raise Refused("conflict", _("The sheet has no round %(number)d.") % {"number": number})
        if seen is not None and seen < sheet.round_seqs[number]:
            raise _changed_meanwhile()
        rounds = adding.corrected(sheet, number, winner, hands, _names(role))
        if rounds != sheet.rounds[number - 1 :]:
            log.append(role.pad, sheet, role.actor, "correct", command_id, rounds=rounds)
        return sheet


def undo(role: Role, seen: int) -> Sheet:
    """Take the last round off. A resend finds the scores changed since `seen`, and so takes off no other."""
    with _writing(role) as sheet:
        _check_correctable(sheet)
        if seen < sheet.scores_seq:
            raise _changed_meanwhile()
        if not sheet.rounds:
            raise Refused("not_now", _("No round has been entered yet."))
        log.append(role.pad, sheet, role.actor, "undo", round=len(sheet.rounds))
        return sheet


@contextmanager
def _stopping(role: Role) -> Iterator[Sheet]:
    if not role.may_stop:
        raise Refused("forbidden", _("Only whoever opened this scorepad can do that."), 403)
    with _writing(role) as sheet:
        yield sheet


def end_early(role: Role) -> Sheet:
    with _stopping(role) as sheet:
        if not sheet.ended:
            _check_open(sheet)
            if not sheet.rounds:
                raise Refused("not_now", _("No round has been entered yet."))
            log.append(role.pad, sheet, role.actor, "last_round", round=len(sheet.rounds))
        return sheet


def play_on(role: Role) -> Sheet:
    """Takes back an early end. At an event, that allows one more round."""
    with _stopping(role) as sheet:
        if sheet.last_round and not sheet.played_out and (sheet.ended or not role.pad.event):
            _check_correctable(sheet)
            last = len(sheet.rounds) + 1 if role.pad.event else None
            log.append(role.pad, sheet, role.actor, "last_round", round=last)
        return sheet


def abandon(role: Role) -> Sheet:
    with _stopping(role) as sheet:
        if role.pad.event:
            raise Refused("not_now", _("Do this from the tournament's page, which records it."))
        if not sheet.given_up:
            _check_open(sheet)
            if sheet.confirmed:
                raise Refused("not_now", _("A confirmed sheet can't be abandoned."))
            log.append(role.pad, sheet, role.actor, "abandon")
        return sheet


# By the name that the page and the API give each.
STOPS = {"end": end_early, "play_on": play_on, "abandon": abandon}
