"""Who is on the roster. A person plays as one guest from event to event, until an account claims their record."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from matches.accounts import names


class PersonQuerySet(models.QuerySet["Person"]):
    def merged(self) -> "PersonQuerySet":
        """A merged guest who has since signed up stands for themselves again."""
        return self.filter(merged_into__isnull=False, user__is_guest=True)

    def current(self) -> "PersonQuerySet":
        return self.filter(Q(merged_into=None) | Q(user__is_guest=False))

    def unclaimed(self) -> "PersonQuerySet":
        return self.filter(merged_into=None, user__is_guest=True, user__is_active=True)


class Person(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="person")
    name = models.CharField(_("Name"), max_length=names.NICKNAME_LENGTH)
    folded = models.TextField(db_index=True, db_collation="C")
    email = models.EmailField(_("Email"), blank=True, db_index=True)
    # An organiser put them on a list. A guest who only registered themselves is never matched by name, since that
    # would hand the organiser a link that signs in as them.
    listed = models.BooleanField(default=True)
    # A merged entry is kept, so that its name and address still find the person. It never points at a merged one.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="aliases")
    # An alias made to play one tournament for the person, so that its link opens nothing else of theirs.
    stand_in = models.BooleanField(default=False, db_default=False)

    objects = PersonQuerySet.as_manager()

    class Meta:
        ordering = ["folded", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("people:person", args=[self.pk])

    @property
    def current(self) -> "Person":
        return self.merged_into if self.merged_into and self.user.is_guest else self


class Claim(models.Model):
    """A member says that an entry is theirs. Approving it deletes it."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="claims", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="claims")
    made_at = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["person", "user"], name="one_claim_a_member")]

    def __str__(self) -> str:
        return f"{self.user}: {self.person}"
