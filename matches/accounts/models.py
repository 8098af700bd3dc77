"""Users of every kind, their API tokens, and invitations to sign up."""

import secrets
from datetime import datetime, timedelta
from itertools import chain
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.accounts import likeness, names
from matches.accounts.faces import FACES

TOO_ALIKE = _("Another member has that name, or one that looks like it. Add something that tells you apart.")


class FoldedUsernameField(models.TextField):
    """Follows `username` on every insert and save. Python folds it, so that no database locale has a say."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        folded = names.fold(model_instance.username)
        setattr(model_instance, self.attname, folded)
        return folded


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """The user of that name, in any case or Unicode form. Safe for any text from outside."""
        return self.filter(folded=names.fold(username)) if names.storable(username) else self.none()

    def with_verified_email(self) -> models.QuerySet["User"]:
        return self.exclude(email="").filter(verified_email=models.F("email"))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    async def aget_by_natural_key(self, username: str | None) -> "User":
        return await self.named(username or "").aget()


class User(auth.AbstractUser):
    """An account, or a guest. A suspended or deleted account is not `is_active`."""

    username = models.CharField(
        _("username"),
        max_length=names.USERNAME_LENGTH,
        unique=True,
        validators=[names.validate_username],
        error_messages={"unique": _("That username is taken.")},
    )
    folded = FoldedUsernameField(unique=True, editable=False, db_collation="C")
    display_name = models.CharField(_("nickname"), max_length=names.NICKNAME_LENGTH, blank=True)
    face = models.CharField(_("face"), max_length=20, choices=FACES, blank=True, default="", db_default="")
    appears_offline = models.BooleanField(default=False, db_default=False, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_bot = models.BooleanField(_("bot account"), default=False)
    # The address that was proved, so that changing `email` in any way leaves the new one unverified.
    verified_email = models.EmailField(blank=True, editable=False, db_default="")
    suspension_reason = models.CharField(_("reason for suspension"), max_length=200, blank=True)
    deleted_at = models.DateTimeField(_("deleted"), null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")

    @property
    def name(self) -> str:
        if self.deleted_at:
            return gettext("Deleted player")
        return self.display_name or self.username

    @property
    def has_profile(self) -> bool:
        return not self.is_guest and self.deleted_at is None

    @property
    def email_is_verified(self) -> bool:
        return bool(self.email) and self.email == self.verified_email

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username or "").exclude(pk=self.pk).exists():
            raise ValidationError({"username": ValidationError(_("That username is taken."), "unique")})
        if self.is_guest or User.objects.filter(pk=self.pk, username=self.username).exists():
            return
        shown = self._other_members().exclude(display_name="").values_list("display_name", flat=True)
        if likeness.is_among(self.username or "", shown):
            raise ValidationError({"username": ValidationError(TOO_ALIKE, "unique")})

    def check_display_name(self, name: str) -> None:
        """Raises a ValidationError if this member could pass for another under that name."""
        theirs = chain.from_iterable(self._other_members().values_list("username", "display_name"))
        if likeness.is_among(name, filter(None, theirs)):
            raise ValidationError(TOO_ALIKE, "unique")

    def _other_members(self) -> models.QuerySet["User"]:
        return User.objects.filter(is_guest=False, deleted_at=None).exclude(pk=self.pk)


class Token(models.Model):
    """A key to the API. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens", verbose_name=_("user"))
    name = models.CharField(_("name"), max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False, db_collation="C")
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    used_at = models.DateTimeField(_("last used"), null=True, editable=False)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name or gettext("API log-in")


def new_code() -> str:
    return secrets.token_urlsafe(12)


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(days=14)


class Invitation(models.Model):
    """Lets people sign up while sign-up is by invitation."""

    code = models.CharField(_("code"), max_length=20, unique=True, default=new_code, editable=False)
    note = models.CharField(_("note"), max_length=100, blank=True, help_text=_("Whom it is for."))
    uses_left = models.PositiveSmallIntegerField(_("uses left"), default=1)
    expires_at = models.DateTimeField(_("expires"), default=in_two_weeks)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note or self.code

    def get_absolute_url(self) -> str:
        return f"{reverse('accounts:signup')}?invitation={self.code}"
