from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.core.exceptions import ValidationError
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from matches.accounts import names
from matches.accounts.models import User
from matches.accounts.services import security
from matches.accounts.services.signup import PASSWORD_LENGTH
from matches.common import limits
from matches.common.errors import Refused

PASSWORD_HELP = _("At least 8 characters, not all of them digits.")


def password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=PASSWORD_LENGTH, widget=widget, help_text=help_text)


class SignupForm(forms.Form):
    username = auth.UsernameField(
        label=_("Username"), max_length=names.USERNAME_LENGTH, help_text=_("In any language, without spaces.")
    )
    password = password_field(_("Password"), "new-password", PASSWORD_HELP)
    email = forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        max_length=254,
        help_text=_("For resetting your password, and for any notifications that you ask for."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not security.mail_is_configured():
            del self.fields["email"]


class LoginForm(auth.AuthenticationForm):
    error_messages = {"invalid_login": _("Wrong username or password.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A phone's keyboard would hide the providers' buttons.
        self.fields["username"].widget.attrs["autofocus"] = not settings.UNO_PROVIDERS

    def clean(self) -> dict[str, Any]:
        try:
            return super().clean()
        except Refused as refusal:
            raise ValidationError(refusal.message, refusal.code) from None


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = password_field(_("New password"), "new-password", PASSWORD_HELP)
    new_password2 = password_field(_("New password again"), "new-password")


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    old_password = password_field(_("Current password"), "current-password")
    field_order = ["old_password"]


class ConfirmForm(forms.Form):
    """Asks for the password before a step that an unattended browser must not allow.

    An account that has none types its username, which at least is no slip. A guest has neither.
    """

    password = password_field(_("Current password"), "current-password")
    username = auth.UsernameField(label=_("Type your username to confirm"), max_length=names.USERNAME_LENGTH)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        self.fields["username"].help_text = escape(user.username)
        if user.is_guest or security.has_password(user):
            del self.fields["username"]
        if user.is_guest or not security.has_password(user):
            del self.fields["password"]

    def is_confirmed(self) -> bool:
        """`is_valid`, within the limit on guessing the password."""
        if self.is_bound:
            limits.spend("password", str(self.user.pk))
        return self.is_valid()

    def clean_username(self) -> str:
        if names.fold(self.cleaned_data["username"]) != self.user.folded:
            raise ValidationError(_("That is not your username."), "invalid")
        return ""

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."), "password_incorrect")
        return ""


class EmailForm(ConfirmForm):
    email = SignupForm.base_fields["email"]
    field_order = ["email"]


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is the token for?"), max_length=60)
