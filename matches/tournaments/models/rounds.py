"""The draw: rounds, their tables, and who sits where."""

from django.db import models
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from matches.models import Match
from matches.scorepads.models import Scorepad
from matches.tournaments.models.entrants import Entrant
from matches.tournaments.models.tournament import Tournament


class Round(models.Model):
    """A draft until it has started."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="drawn_rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    final = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    # When the round's clock was last looked at. A long gap is an outage, which costs the players no time.
    ticked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return round_title(self.number, self.final)


def round_title(number: int, final: bool) -> str:
    if final:
        return gettext("Final")
    return pgettext("tournament", "Round %(number)s") % {"number": number}


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+")
    # With real cards there is no match to say so.
    in_play = models.BooleanField(default=False, db_default=False)
    # Opened when its players ask for one. `scorepad_head` is how much of it the standings have taken in.
    scorepad = models.OneToOneField(Scorepad, models.PROTECT, null=True, related_name="+")
    scorepad_head = models.PositiveIntegerField(default=0, db_default=0)
    # What has yet to happen. Both move on by the length of a pause, and are cleared once they have happened.
    bell_at = models.DateTimeField(null=True)
    no_show_at = models.DateTimeField(null=True)
    rung = models.BooleanField(default=False)
    paused_at = models.DateTimeField(null=True)
    # Until the deal has been noted. The time from here to the deal is not playing time, and is added to the bell's.
    waiting_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table_a_number")]

    def __str__(self) -> str:
        return gettext("Table %(number)d") % {"number": self.number}


class Forfeit(models.TextChoices):
    NO_SHOW = "no_show", _("No-show")
    DISQUALIFIED = "disqualified", _("Disqualified")


class Sitting(models.Model):
    """Where an entrant is in a round. With no table, it is a bye, and the second of a pair has seat 1."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="sittings", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="sittings")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="sittings")
    seat = models.PositiveSmallIntegerField(default=0)
    # In a race, the card points that the player sat down with.
    carried = models.IntegerField(default=0)
    # The table's scorepad leaves out whoever didn't come.
    pad_seat = models.PositiveSmallIntegerField(null=True)
    forfeit = models.CharField(max_length=12, choices=Forfeit, blank=True)

    class Meta:
        ordering = ["seat", "id"]
        constraints = [
            # Deferred, so that two players can change places.
            models.UniqueConstraint(
                fields=["round", "entrant"], name="one_sitting_a_round", deferrable=models.Deferrable.DEFERRED
            )
        ]

    def __str__(self) -> str:
        return self.entrant.name
