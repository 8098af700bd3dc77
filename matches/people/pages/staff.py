"""Staff keep the roster: they tell namesakes apart, merge entries and answer claims."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.accounts import names
from matches.accounts.models import User
from matches.common.errors import Refused
from matches.live.topics import follow
from matches.people.models import Person
from matches.people.pages import topics
from matches.people.services import claims, editing, entries, merging
from matches.service import access

OFFERED = 10


class PersonForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=names.NICKNAME_LENGTH,
        help_text=gettext_lazy("To tell two people of one name apart, add a team or an initial."),
    )
    email = forms.EmailField(
        label=gettext_lazy("Email"),
        max_length=254,
        required=False,
        help_text=gettext_lazy("A list with this address finds this person, however it spells their name."),
    )

    def clean_name(self) -> str:
        return names.clean_nickname(self.cleaned_data["name"])


def _keeper(request: HttpRequest) -> User:
    if not (isinstance(request.user, User) and access.may_keep_roster(request.user)):
        raise PermissionDenied(_("Only staff can keep the roster."))
    return request.user


@require_safe
@login_required
def roster(request: HttpRequest) -> HttpResponse:
    _keeper(request)
    follow(request, topics.CLAIMS)
    search = request.GET.get("q", "").strip()
    found = entries.search(entries.with_namesakes(), search, addresses=True)
    context = {
        "search": search,
        "page": Paginator(found, 100).get_page(request.GET.get("page")),
        "claims": claims.waiting().select_related("person", "user")[:50],
    }
    return render(request, "people/roster.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def person(request: HttpRequest, id: int) -> HttpResponse:
    by, person = _keeper(request), get_object_or_404(Person, pk=id)
    if person.current != person:
        messages.info(request, _("That entry has been merged into another."))
        return redirect(person.current)
    data = request.POST if request.method == "POST" else None
    form = PersonForm(data, initial={"name": person.name, "email": person.email})
    if form.is_valid():
        editing.edit(person, by, **form.cleaned_data)
        messages.success(request, _("The entry is saved."))
        return redirect(person)
    search = request.GET.get("q", "").strip() or person.name
    others = entries.search(Person.objects.current(), search, addresses=True).exclude(pk=person.pk)[:OFFERED]
    account = User.objects.named(search).filter(is_guest=False, is_active=True).exclude(person__in=others)
    context = {
        "person": person,
        "form": form,
        "search": search,
        "others": others.select_related("user"),
        "account": account.first(),
        "aliases": person.aliases.merged().filter(stand_in=False),
    }
    return render(request, "people/person.html", context)


@require_POST
@login_required
def merge(request: HttpRequest, id: int) -> HttpResponse:
    by, person = _keeper(request), get_object_or_404(Person, pk=id)
    into = get_object_or_404(User.objects.named(request.POST.get("into", "")))
    try:
        kept = merging.merge(person.user, into, by)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(person)
    messages.success(request, _("The two records are now one."))
    return redirect(kept)


@require_POST
@login_required
def answer(request: HttpRequest, id: int) -> HttpResponse:
    approve = "approve" in request.POST
    try:
        claims.answer(id, _keeper(request), approve=approve)
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("The two records are now one.") if approve else _("The claim is declined."))
    return redirect("people:roster")
