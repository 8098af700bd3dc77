"""Adding people to the roster, and finding whom a result belongs to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from matches.accounts import names
from matches.accounts.models import User
from matches.accounts.services import guests
from matches.people.models import Person, PersonQuerySet


@contextmanager
def locked() -> Iterator[None]:
    """A transaction in which nobody else lists or merges people. Take it before any tournament's lock."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext('uno-site people'))")
        yield


def add(name: str, email: str = "") -> Person:
    """Someone new, with a guest to play as. Raises ValidationError for a name that a guest can't have."""
    guest = guests.create_guest(name)
    return Person.objects.create(user=guest, name=guest.name, folded=names.fold(guest.name), email=email.lower())


def of(user: User) -> Person:
    """The user's own entry, which is made if they have none."""
    name = user.name[: names.NICKNAME_LENGTH]
    fields = {"name": name, "folded": names.fold(name), "listed": False}
    return Person.objects.get_or_create(user=user, defaults=fields)[0]


def add_stand_in(user: User) -> User:
    """A new guest of the same name, whose results count for this user."""
    person, guest = of(user).current, guests.create_guest(user.name)
    fields = {"name": guest.name, "folded": names.fold(guest.name), "listed": False}
    Person.objects.create(user=guest, merged_into=person, stand_in=True, **fields)
    return guest


def stand_ins() -> PersonQuerySet:
    return Person.objects.merged().filter(stand_in=True)


def note_email(person: Person, email: str) -> None:
    if email and not person.email:
        Person.objects.filter(pk=person.pk).update(email=email.lower())


def owners(user_ids: Iterable[int]) -> dict[int, User]:
    """For those of these users who were merged, the user whom their results belong to."""
    merged = Person.objects.merged().filter(user__in=user_ids).select_related("merged_into__user")
    return {person.user_id: person.merged_into.user for person in merged if person.merged_into}


def former_guests(user: User) -> QuerySet[User]:
    return User.objects.filter(person__merged_into__user=user, is_guest=True).order_by("pk")


def search(people: PersonQuerySet, text: str, *, addresses: bool = False) -> PersonQuerySet:
    if not names.storable(text):
        return people.none()
    by_name = Q(folded__contains=names.fold(text))
    return people.filter(by_name | Q(email__contains=text.lower()) if addresses else by_name)


def with_namesakes() -> PersonQuerySet:
    """The roster, where `has_namesake` marks the entries that may be one person twice."""
    namesakes = Person.objects.current().filter(folded=OuterRef("folded")).exclude(pk=OuterRef("pk"))
    return Person.objects.current().select_related("user").annotate(has_namesake=Exists(namesakes))
