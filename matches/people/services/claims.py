"""A member asks for an entry's record, and staff answer."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.people.models import Claim, Person
from matches.people.services import entries, merging

MAX_OPEN = 5


def waiting() -> QuerySet[Claim]:
    return Claim.objects.filter(declined=False, user__is_active=True, person__in=Person.objects.unclaimed())


def ask(person: Person, user: User) -> Claim:
    """Asking again gives the same claim, even if it was declined."""
    with entries.locked():
        if not Person.objects.unclaimed().filter(pk=person.pk).exists():
            raise Refused("claimed", _("That record has been claimed or merged."), 409)
        if waiting().filter(user=user).exclude(person=person).count() >= MAX_OPEN:
            message = _("You have %(count)d claims waiting. Ask for more once staff have answered them.")
            raise Refused("too_many", message % {"count": MAX_OPEN}, 409)
        return Claim.objects.get_or_create(person=person, user=user)[0]


def answer(claim_id: int, by: User, *, approve: bool) -> Claim:
    with entries.locked():
        claim = waiting().filter(pk=claim_id).select_related("person__user", "user").first()
        if claim is None:
            raise Refused("answered", _("That claim has already been answered."), 409)
        if approve:
            merging.merge(claim.person.user, claim.user, by)
        else:
            Claim.objects.filter(pk=claim.pk).update(declined=True)
        return claim
