"""The ladders that there are: one for each preset and those that staff publish, each with a twin for bot accounts."""

from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.rules import PRESETS, Rules
from matches.common.errors import Refused
from matches.models import ClubLadder

BOTS_SUFFIX = "-bots"


@dataclass(frozen=True)
class Ladder:
    # What matches, their logs, ratings and the API call it, such as "party", "club-3" or "club-3-bots".
    id: str
    name: str | Promise
    rules: Rules
    is_retired: bool = False

    @classmethod
    def of(cls, row: ClubLadder) -> "Ladder":
        return cls(row.key, row.name, Rules(**row.rules), row.retired_at is not None)

    @property
    def label(self) -> str:
        return _("%(name)s, bot accounts") % {"name": self.name} if self.for_bots else str(self.name)

    @property
    def for_bots(self) -> bool:
        return self.id.endswith(BOTS_SUFFIX)

    @property
    def people_id(self) -> str:
        return self.id.removesuffix(BOTS_SUFFIX)

    @property
    def is_built_in(self) -> bool:
        return self.people_id in PRESETS

    def twin(self, bots: bool) -> "Ladder":
        return replace(self, id=self.people_id + (BOTS_SUFFIX if bots else ""))


PARTY = Ladder("party", gettext_lazy("Party"), PRESETS["party"])
CLASSIC = Ladder("classic", gettext_lazy("Classic"), PRESETS["classic"])
BUILT_IN = {ladder.id: ladder for ladder in (PARTY, CLASSIC)}


def offered() -> list[Ladder]:
    """People's ladders that take new matches."""
    return [*BUILT_IN.values(), *map(Ladder.of, ClubLadder.objects.filter(retired_at=None))]


def every() -> dict[str, Ladder]:
    """By id, retired ones too: people's, then those of bot accounts."""
    people = [*BUILT_IN.values(), *map(Ladder.of, ClubLadder.objects.all())]
    return {ladder.id: ladder for ladder in (*people, *(each.twin(bots=True) for each in people))}


def named(ladder_id: str) -> Ladder:
    """Safe for any text from outside, which it may refuse. A built-in ladder costs no query."""
    if built_in := BUILT_IN.get(ladder_id.removesuffix(BOTS_SUFFIX)):
        return built_in.twin(ladder_id.endswith(BOTS_SUFFIX))
    if published := every().get(ladder_id):
        return published
    raise Refused("not_found", _("There is no such ladder."), 404)


def published_for(rules: Rules) -> QuerySet[ClubLadder]:
    """Retired ones too."""
    return ClubLadder.objects.filter(rules__with_defaults__contains=rules.without_clock())


def for_rules(rules: Rules) -> Ladder | None:
    """The people's ladder that takes new matches under these rules, whatever their clock."""
    if rules.preset:
        return BUILT_IN[rules.preset]
    row = published_for(rules).filter(retired_at=None).first()
    return Ladder.of(row) if row else None
