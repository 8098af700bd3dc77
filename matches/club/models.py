from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext

NAME_LENGTH = 40
WELCOME_LENGTH = 1000


class Club(models.Model):
    """The one row of settings, which is missing until staff first save them. An empty field has the site's default."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    own_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    welcome = models.TextField(blank=True)
    # What `engine.read_rules` takes.
    rules = models.JSONField(default=dict)
    language = models.CharField(max_length=16, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    # A PNG that the site drew itself, from the picture that it was given.
    logo = models.BinaryField(default=b"")
    logo_version = models.CharField(max_length=16, blank=True)
    saved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.own_name or gettext("UNO Club")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)

    @property
    def logo_url(self) -> str:
        if self.logo_version:
            return reverse("clubhouse:logo", query={"v": self.logo_version})
        return static("site/logo.svg")
