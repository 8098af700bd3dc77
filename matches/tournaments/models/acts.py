"""The record of what was done to a tournament."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    CREATE = "create", _("Created the tournament")
    EDIT = "edit", _("Changed the settings")
    ENTER = "enter", _("Entered")
    COME_BACK = "come_back", _("Came back")
    PAIR = "pair", _("Made a pair")
    UNPAIR = "unpair", _("Parted a pair")
    IMPORT = "import", _("Imported a list")
    CHECK_IN = "check_in", _("Checked in")
    WITHDRAW = "withdraw", _("Withdrew")
    RENAME = "rename", _("Renamed a player")
    NEW_LINK = "new_link", _("Gave a new private link")
    DRAW = "draw", _("Drew the seating")
    SWAP = "swap", _("Swapped two players")
    START = "start", _("Started the round")
    DEAL = "deal", _("Dealt without waiting")
    ANNOUNCE = "announce", _("Announced")
    TAKE_DOWN = "take_down", _("Took the announcements down")
    PAUSE = "pause", _("Paused play")
    RESUME = "resume", _("Resumed play")
    ADD_TIME = "add_time", _("Added time")
    OUTAGE = "outage", _("Gave back the time lost to an outage")
    BELL = "bell", _("Rang the bell")
    NO_SHOW = "no_show", _("Recorded a no-show")
    DISQUALIFY = "disqualify", _("Disqualified a player")
    REINSTATE = "reinstate", _("Reinstated a player")
    END = "end", _("Ended a table on its totals")
    RESULT = "result", _("Handed in a result")
    REOPEN = "reopen", _("Took a result back, and played on")
    CORRECT = "correct", _("Corrected a result")
    VOID = "void", _("Voided a result")
    TAKE_BACK = "take_back", _("Took back a round")
    FINISH = "finish", _("Finished the tournament")
    MERGE = "merge", _("Merged two records")
    REPEAT = "repeat", _("Made the next edition")


class Act(models.Model):
    """Who did what, when and why. A table's latest result, correction or voiding overrules the earlier.

    When a round is taken back, its tables go, and their acts name them in `details` instead.
    """

    tournament = models.ForeignKey("Tournament", models.CASCADE, related_name="acts")
    at = models.DateTimeField(default=timezone.now)
    # Nobody, when the clock acted.
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    table = models.ForeignKey("Table", models.RESTRICT, null=True, related_name="acts")
    entrant = models.ForeignKey("Entrant", models.RESTRICT, null=True, related_name="+")
    other = models.ForeignKey("Entrant", models.RESTRICT, null=True, related_name="+")
    reason = models.CharField(max_length=500, blank=True)
    details = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()


class PendingOrder(models.Model):
    """An order that is on the record, and has yet to reach this table's match."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="pending_orders")
    act = models.ForeignKey(Act, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.table}: {self.act}"
