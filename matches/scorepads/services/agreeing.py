"""Joining a sheet, confirming or disputing it, and what staff decide."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import cast

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.common import limits
from matches.common.errors import Refused
from matches.scorepads.models import Call, Reason, Scorepad
from matches.scorepads.services import log, telling
from matches.scorepads.services.roles import Role
from matches.scorepads.sheet import Sheet


@contextmanager
def _as_player(role: Role) -> Iterator[Sheet]:
    if not role.may_agree:
        raise Refused("forbidden", _("Only a player of this game who has an account can do that."), 403)
    limits.spend("score", role.user.pk)
    with log.locked(role.pad) as sheet:
        yield sheet
        telling.update_calls(role.pad, sheet, role.actor)


def _check_has_result(sheet: Sheet) -> None:
    if sheet.status == "running":
        raise Refused("not_now", _("The game isn't over yet."))
    if not sheet.ended or sheet.voided_at:
        raise Refused("not_now", _("This game has no result."))


def _keep_reason(role: Role, sheet: Sheet, text: str) -> None:
    text = " ".join(text.split())
    if not (0 < len(text) <= Reason.LENGTH and names.storable(text)):
        message = _("Give a reason, in at most %(limit)d characters of plain text.")
        raise Refused("invalid", message % {"limit": Reason.LENGTH}, 400)
    Reason.objects.create(pad=role.pad, seq=sheet.seq + 1, by=cast(User, role.user), text=text)


def join(role: Role) -> Sheet:
    """The player agrees to be rated on this game, however it ends."""
    with _as_player(role) as sheet:
        if role.seat not in sheet.joined:
            if sheet.status != "running":
                raise Refused("not_now", _("The game is over. Confirm its score instead."))
            log.append(role.pad, sheet, role.actor, "join")
        return sheet


def confirm(role: Role, seen: int | None = None) -> Sheet:
    """It also withdraws the player's dispute. `seen` is the last row that they had."""
    with _as_player(role) as sheet:
        _check_has_result(sheet)
        if role.actor == sheet.writer:
            raise Refused("forbidden", _("You entered this score, so another player must confirm it."), 403)
        if seen is not None and seen < sheet.scores_seq:
            raise Refused("conflict", _("The score has changed since you looked. Check it again."))
        if role.seat not in sheet.confirmed - sheet.disputing:
            log.append(role.pad, sheet, role.actor, "confirm")
        return sheet


def dispute(role: Role, reason: str) -> Sheet:
    with _as_player(role) as sheet:
        _check_has_result(sheet)
        if sheet.upheld:
            raise Refused("decided", _("Staff have already decided that this score stands."))
        if role.seat not in sheet.disputing:
            limits.spend("report", role.user.pk)
            _keep_reason(role, sheet, reason)
            log.append(role.pad, sheet, role.actor, "dispute")
        return sheet


def disputed() -> QuerySet[Scorepad]:
    return Scorepad.objects.filter(disputed=True).order_by("created_at")


def decide(role: Role, reason: str, *, stands: bool, seen: int | None = None) -> Sheet:
    """Staff can void any sheet, and uphold one that is disputed."""
    if not role.may_decide:
        raise Refused("forbidden", _("Only staff who had no part in this game can decide on it."), 403)
    with log.locked(role.pad) as sheet:
        if sheet.voided_at or (stands and not sheet.disputing):
            raise Refused("decided", _("There is nothing left to decide here."))
        if seen is not None and seen < sheet.scores_seq:
            raise Refused("conflict", _("The score has changed since you looked. Check it again."))
        _keep_reason(role, sheet, reason)
        if stands:
            log.append(role.pad, sheet, "staff", "uphold")
        else:
            void(role.pad, sheet, "staff")
        telling.update_calls(role.pad, sheet, "staff", Call.DECIDED)
        return sheet


def void(pad: Scorepad, sheet: Sheet, actor: str) -> None:
    """An app that has used a sheet's result has `voided(pad)` in a module of the setting `UNO_SCOREPAD_VOIDING`."""
    log.append(pad, sheet, actor, "void")
    for path in settings.UNO_SCOREPAD_VOIDING:
        import_module(path).voided(pad)
