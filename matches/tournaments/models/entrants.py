"""Who has entered."""

import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from matches.models import Seat
from matches.tournaments.models.tournament import Tournament


def new_key() -> str:
    return secrets.token_urlsafe(16)


class EntryStatus(models.TextChoices):
    ENTERED = "entered", _("Registered")
    WAITING = "waiting", _("On the waiting list")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    DISQUALIFIED = "disqualified", _("Disqualified")


class Entrant(models.Model):
    """One row for good: leaving and rejoining keeps the same record, and the same lot."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entrants")
    listed_name = models.CharField(max_length=40, blank=True)
    # Renamed in this tournament alone, so its tables show `listed_name` in place of the user's.
    renamed = models.BooleanField(default=False, db_default=False)
    email = models.EmailField(blank=True)
    # The private link's secret. Only a guest has one, and only from an organiser.
    key = models.CharField(max_length=32, blank=True)
    status = models.CharField(max_length=12, choices=EntryStatus, default=EntryStatus.ENTERED)
    checked_in = models.BooleanField(default=False)
    # By their own hand, and not by an organiser's. Only then does missing a table cost them rating.
    checked_in_themselves = models.BooleanField(default=False, db_default=False)
    queued_at = models.DateTimeField(default=timezone.now)
    lot = models.PositiveSmallIntegerField()
    # Each of a pair names the other.
    partner = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    asked = models.ForeignKey("self", models.SET_NULL, null=True, related_name="asked_by")
    # Derived, once the tournament has finished.
    place = models.PositiveSmallIntegerField(null=True)
    points = models.FloatField(default=0)

    class Meta:
        ordering = ["queued_at", "id"]
        constraints = [
            # Checked after each statement, so that merging can exchange two entries' users.
            models.UniqueConstraint(
                fields=["tournament", "user"], name="one_entry_a_player", deferrable=models.Deferrable.IMMEDIATE
            ),
            models.UniqueConstraint(fields=["tournament", "lot"], name="lots_differ"),
            models.UniqueConstraint(fields=["key"], condition=~Q(key=""), name="private_links_differ"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:entrant", args=[self.tournament_id, self.pk])

    @property
    def name(self) -> str:
        return self.listed_name or self.user.name

    @property
    def side(self) -> int:
        """The id under which standings and seating know them. A pair goes by whichever of the two entered first."""
        return min(self.pk, self.partner_id or self.pk)

    @property
    def members(self) -> "list[Entrant]":
        return sorted([self, self.partner], key=lambda each: each.pk) if self.partner else [self]

    @property
    def side_name(self) -> str:
        return " & ".join(each.name for each in self.members)

    @property
    def side_status(self) -> EntryStatus:
        """A pair is only as far in as both of them are."""
        return max((EntryStatus(each.status) for each in self.members), key=list(EntryStatus).index)

    @property
    def is_here(self) -> bool:
        return self.status == EntryStatus.ENTERED and self.checked_in

    @property
    def seat_name(self) -> str:
        return self.listed_name if self.renamed else ""

    @property
    def seats(self) -> models.QuerySet[Seat]:
        return Seat.objects.filter(user=self.user_id, match__in=self.tournament.matches)

    @property
    def private_link(self) -> str:
        return reverse("tournaments:private_link", args=[self.key]) if self.key and self.user.is_guest else ""
