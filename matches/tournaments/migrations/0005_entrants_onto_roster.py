"""Guests who entered before there was a roster join it. Their entries, users and links stay as they are."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from matches.accounts.names import fold


def fill_roster(apps: Any, schema_editor: Any) -> None:
    Person, Entrant = apps.get_model("people", "Person"), apps.get_model("tournaments", "Entrant")
    entrants = Entrant.objects.filter(user__deleted_at=None, user__person=None).select_related("user")
    people, namesakes = {}, defaultdict(list)
    # A user's entry with a link comes first. An account that has one signed up through it.
    for entrant in entrants.order_by("-key"):
        name = entrant.listed_name or entrant.user.display_name
        if name and (entrant.key or entrant.user.is_guest) and entrant.user_id not in people:
            people[entrant.user_id] = Person.objects.create(
                user=entrant.user, name=name, folded=fold(name), email=entrant.email.lower(), listed=bool(entrant.key)
            )
    for person in sorted(people.values(), key=lambda person: (person.user.is_guest, -person.user_id)):
        if person.listed and person.user.is_active:
            namesakes[person.folded].append(person)
    for group in namesakes.values():
        _join(group)


def _join(namesakes: list[Any]) -> None:
    """One name is one person, unless their addresses differ. An account, or else the newest guest, stands for them."""
    addresses = {person.email for person in namesakes} - {""}
    kept: dict[str, Any] = {}
    for person in namesakes:
        person.email = next(iter(addresses)) if len(addresses) == 1 else person.email
        if kept.setdefault(person.email, person) is not person and person.user.is_guest:
            person.merged_into = kept[person.email]
        person.save()


class Migration(migrations.Migration):
    dependencies = [("people", "0001_initial"), ("tournaments", "0004_series_and_repeats")]
    operations = [migrations.RunPython(fill_roster, migrations.RunPython.noop)]
