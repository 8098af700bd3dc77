"""Who on the roster is meant by a name and an address. In doubt it is nobody: two entries can be merged later, and
one can't be split."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Q

from matches.accounts import names
from matches.people.models import Person


@dataclass(frozen=True)
class Recognised:
    """`candidates` have the name or the address. `unsure` says that several of them fit equally well."""

    person: Person | None = None
    candidates: Sequence[Person] = ()
    unsure: bool = False
    by_name: bool = False


def recognise(listed: Sequence[tuple[str, str]]) -> list[Recognised]:
    """For each name and address of one list, in one query. An address may be empty."""
    rows = [(names.fold(name), email.lower()) for name, email in listed]
    addresses = Counter(email for _, email in rows if email)
    entries = Person.objects.filter(
        Q(folded__in=[name for name, _ in rows]) | Q(email__in=list(addresses)), listed=True
    )
    named, addressed = defaultdict(list), defaultdict(list)
    for entry in entries.select_related("user", "merged_into__user"):
        if entry.current.user.is_active:
            named[entry.folded].append(entry)
            addressed[entry.email].append(entry)
    # An address that several rows have is a team's or a family's, and says nothing without the name.
    return [_recognise(email, named[name], addressed[email] if addresses[email] == 1 else []) for name, email in rows]


def _recognise(email: str, namesakes: list[Person], at_address: list[Person]) -> Recognised:
    candidates = _people(namesakes + at_address)
    exact = [entry for entry in namesakes if entry.email == email]
    possible = [entry for entry in namesakes if not (email and (entry.email or entry.current.email))]
    fitting = _people(exact or at_address or possible)
    if len(fitting) != 1:
        return Recognised(None, candidates, unsure=bool(fitting))
    return Recognised(fitting[0], candidates, by_name=fitting[0] in _people(namesakes))


def _people(entries: Iterable[Person]) -> list[Person]:
    return list(dict.fromkeys(entry.current for entry in entries))
