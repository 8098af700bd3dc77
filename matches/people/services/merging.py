"""Making one person of two.

An app that keeps results by user has a module with `merge(guest, into, by)`, listed in the setting `UNO_MERGING`.
"""

from importlib import import_module

from django.conf import settings
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.accounts.services import guests
from matches.common.errors import Refused
from matches.models import LIVE, Seat
from matches.people.models import Claim, Person
from matches.people.services import entries


def merge(guest: User, into: User, by: User) -> Person:
    """Give all of a guest's record to another guest or an account, and sign the guest out. It can't be undone.

    Asking again changes nothing. The caller checks that `by` may do so.
    """
    with entries.locked():
        going, kept = entries.of(guest).current, entries.of(into).current
        going.user.refresh_from_db()
        if going != kept:
            _refuse_unless_mergeable(going.user, kept.user)
            _absorb(going, kept)
        for former in entries.former_guests(kept.user):
            _hand_over(former, kept.user, by)
        return kept


def _refuse_unless_mergeable(guest: User, into: User) -> None:
    if not guest.is_guest:
        raise Refused("claimed", _("That record already belongs to an account, and accounts can't be merged."), 409)
    if not (guest.is_active and into.is_active):
        raise Refused("suspended", _("That account is suspended or deleted."), 409)


def _absorb(going: Person, kept: Person) -> None:
    if not kept.listed and going.listed and not kept.user.is_guest:
        kept.name, kept.folded = going.name, going.folded
    kept.email, kept.listed, kept.merged_into = kept.email or going.email, kept.listed or going.listed, None
    kept.save()
    Person.objects.filter(merged_into=going).update(merged_into=kept)
    Person.objects.filter(pk=going.pk).update(merged_into=kept)
    if kept.user.is_guest:
        going.claims.exclude(user__in=kept.claims.values("user")).update(person=kept)
    Claim.objects.filter(person=going).delete()


def _hand_over(guest: User, into: User, by: User) -> None:
    for path in settings.UNO_MERGING:
        import_module(path).merge(guest, into, by)
    # Asked last, when the apps hold their locks and can seat nobody. A refusal undoes their work.
    if guest.seats.filter(match__status__in=LIVE).exists():
        message = _("%(name)s is at a table now. Try again when that match is over.")
        raise Refused("playing", message % {"name": guest.name}, 409)
    guest.seats.exclude(match__in=Seat.objects.filter(user=into).values("match")).update(user=into)
    guests.sign_out_everywhere(guest)
