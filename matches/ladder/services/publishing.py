"""Staff publish, rename and retire the club's own ladders. The caller checks that they may."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine import Rules
from matches.accounts import names
from matches.common.errors import Refused
from matches.ladder.models import Ticket
from matches.ladder.services import titles
from matches.ladder.services.locks import Lock
from matches.models import ClubLadder
from matches.service import ladders

# Each is a choice on the queue's page and in every rules form.
MOST_OFFERED = 20


def published_as(ladder_id: str) -> ClubLadder:
    ladder = ladders.named(ladder_id)
    if ladder.is_built_in:
        raise Refused("built_in", _("A built-in ladder can't be changed."), 409)
    return next(row for row in ClubLadder.objects.all() if row.key == ladder.people_id)


@transaction.atomic
def publish(name: str, rules: Rules) -> ClubLadder:
    Lock.LADDERS.take()
    _check_room_for(rules)
    return ClubLadder.objects.create(name=_free_name(name), rules=rules.as_json())


@transaction.atomic
def rename(ladder: ClubLadder, name: str) -> None:
    Lock.LADDERS.take()
    ladder.name = _free_name(name, ladder)
    ladder.save(update_fields=["name"])


@transaction.atomic
def retire(ladder: ClubLadder) -> None:
    """Its table stays, and matches that have been dealt still count. Those who queue for it are sent away."""
    ClubLadder.objects.filter(pk=ladder.pk, retired_at=None).update(retired_at=timezone.now())
    Ticket.objects.filter(ladder__in=[ladder.key, ladder.key + ladders.BOTS_SUFFIX], match=None).update(sent_away=True)
    ladder.refresh_from_db()


@transaction.atomic
def bring_back(ladder: ClubLadder) -> None:
    Lock.LADDERS.take()
    ladder.refresh_from_db()
    if ladder.retired_at:
        _check_room_for(Rules(**ladder.rules))
        ladder.retired_at = None
        ladder.save(update_fields=["retired_at"])


def _check_room_for(rules: Rules) -> None:
    if other := ladders.for_rules(rules):
        message = _("The ladder “%(name)s” has these rules already. The clock doesn't tell two ladders apart.")
        raise Refused("ladder_exists", message % {"name": other.name}, 409)
    if ClubLadder.objects.filter(retired_at=None).count() >= MOST_OFFERED:
        message = _("The club has %(count)d ladders already. Retire one first.")
        raise Refused("too_many_ladders", message % {"count": MOST_OFFERED}, 409)


def _free_name(name: str, own: ClubLadder | None = None) -> str:
    name = titles.cleaned(name, ClubLadder.NAME_LENGTH)
    others = [each for each in ladders.every().values() if not (own and each.people_id == own.key)]
    if names.fold(name) in {names.fold(text) for each in others for text in (each.id, each.label)}:
        raise Refused("name_taken", _("Another ladder is called “%(name)s”.") % {"name": name}, 409)
    return name
