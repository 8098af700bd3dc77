"""Sign-up, log-in and log-out."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.generic import FormView

from matches.accounts.models import User
from matches.accounts.pages.company import leads_to_providers
from matches.accounts.pages.email import offer_verification
from matches.accounts.pages.forms import LoginForm, SignupForm
from matches.accounts.services import company, guests, signup
from matches.accounts.services.lockout import address
from matches.common import doorbell, limits
from matches.common.errors import Refused


@method_decorator([sensitive_post_parameters(), never_cache, leads_to_providers], name="dispatch")
class Signup(auth.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = SignupForm
    template_name = "accounts/signup.html"
    next_page = "/"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.guest = request.user if isinstance(request.user, User) else None
        if self.guest and not self.guest.is_guest:
            return HttpResponseRedirect(self.get_success_url())
        self.invitation = request.GET.get("invitation", "")
        try:
            signup.check_open(self.invitation)
            return super().dispatch(request, *args, **kwargs)
        except Refused as refusal:
            return self._without_form(refusal)

    def _providers(self) -> list[company.Provider]:
        return [each for each in company.providers().values() if not signup.obstacle(each.signup, self.invitation)]

    def _without_form(self, refusal: Refused) -> HttpResponse:
        if self.request.method != "POST" and (providers := self._providers()):
            return render(self.request, self.template_name, {"providers": providers})
        return render(self.request, self.template_name, {"refusal": refusal.message}, status=refusal.status)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(providers=self._providers(), **context)

    def get_initial(self) -> dict[str, Any]:
        return {"username": signup.free_username(self.guest.display_name)} if self.guest else {}

    def form_valid(self, form: SignupForm) -> HttpResponse:
        limits.spend("signup", address(self.request))
        try:
            user = signup.sign_up(**form.cleaned_data, invitation=self.invitation, guest=self.guest)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        guests.sign_in(self.request, user)
        messages.success(self.request, _("Welcome, %(name)s!") % {"name": user.name})
        offer_verification(self.request, user)
        return super().form_valid(form)


@method_decorator(leads_to_providers, name="dispatch")
class Login(auth.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        context = super().get_context_data(providers=company.providers().values(), **context)
        return context if settings.UNO_PASSWORDS or self.request.method == "POST" else context | {"form": None}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.spend("login", address(request))
        return super().post(request, *args, **kwargs)


class Logout(auth.LogoutView):
    def post(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        leaving = request.user.pk
        response = super().post(request, *args, **kwargs)
        if leaving:
            doorbell.recheck(leaving)
        return response
