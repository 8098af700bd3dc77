from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from matches.models import RulesField


class SavedPreset(models.Model):
    """House rules that a user has named, to use again. A match copies the values, so changing one changes no match."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_presets", db_index=False)
    name = models.CharField(max_length=40)
    rules = RulesField()

    class Meta:
        verbose_name = _("saved preset")
        verbose_name_plural = _("saved presets")
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_preset_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """Its value in the rules form, beside `party` and `classic`."""
        return f"saved-{self.pk}"
