"""Changing a password, and resetting one by mail or by an admin's link."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.pages.decorators import account_required
from matches.accounts.pages.forms import ChangePasswordForm, NewPasswordForm
from matches.accounts.services import security
from matches.common import limits


@method_decorator(account_required, name="dispatch")
class Change(auth.PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:settings")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.spend("password", str(request.user.pk))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        security.password_changed(form.user, was_reset=False)
        messages.success(self.request, _("Your password is changed, and your other devices are logged out."))
        return response


class Reset(auth.PasswordResetView):
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("accounts:login")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.UNO_PASSWORDS:
            raise security.no_passwords()
        if not security.mail_is_configured():
            return render(request, self.template_name)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        limits.spend("mail", names.fold(form.cleaned_data["email"]))
        self.extra_email_context = {"public_url": settings.UNO_PUBLIC_URL.rstrip("/")}
        messages.info(self.request, _("If an account has that address, a link is on its way. It works for a day."))
        return super().form_valid(form)


class Confirm(auth.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:login")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        security.password_changed(form.user, was_reset=True)
        messages.success(self.request, _("Your password is set. Log in with it."))
        return response
