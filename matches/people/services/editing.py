"""Changing a person's name or address.

An app that keeps copies of names has `rename(users, old_name, name, by)` in its module of the setting `UNO_MERGING`.
"""

from importlib import import_module

from django.conf import settings
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.common import doorbell
from matches.common.errors import Refused
from matches.models import LIVE, Seat
from matches.people.models import Person
from matches.people.services import entries


def edit(person: Person, by: User, name: str, email: str) -> None:
    """An account keeps the name that its member chose. The caller checks that `by` may do this."""
    name = names.clean_nickname(name)
    with entries.locked():
        entry = Person.objects.current().filter(pk=person.pk).select_related("user").first()
        if entry is None:
            raise Refused("merged", _("That entry has been merged into another."), 409)
        Person.objects.filter(pk=entry.pk).update(name=name, folded=names.fold(name), email=email.lower())
        if entry.user.is_guest and entry.name != name:
            _rename_guests(entry, by, name)


def _rename_guests(person: Person, by: User, name: str) -> None:
    stand_ins = entries.stand_ins().filter(merged_into=person)
    users = [person.user_id, *stand_ins.values_list("user", flat=True)]
    for path in settings.UNO_MERGING:
        import_module(path).rename(users, person.name, name, by)
    stand_ins.update(name=name, folded=names.fold(name))
    User.objects.filter(pk__in=users).update(display_name=name)
    for match_id in Seat.objects.filter(user__in=users, match__status__in=LIVE).values_list("match", flat=True):
        doorbell.seating_changed(match_id)
