"""Importing a list: a file or pasted names, then a preview whose proposal the organiser can change.

Nothing is stored meanwhile. The preview's form carries the file, and a signed note of what it showed.
"""

import base64
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.tournaments.models import Tournament
from matches.tournaments.pages import import_grid
from matches.tournaments.pages.common import for_organisers, page
from matches.tournaments.services import importing
from matches.tournaments.sheets.entrant_list import EntrantList, read_list
from matches.tournaments.sheets.layout import Choices
from matches.tournaments.sheets.limits import MAX_BYTES, BadList
from matches.tournaments.sheets.rows import Verdict

SALT = "tournaments.import"
CONTROLS = ("sheet", "encoding", "first_row", "name", "username", "email")


@require_http_methods(["GET", "HEAD", "POST"])
@for_organisers
def import_list(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    context: dict[str, Any] = {"pasted": request.POST.get("pasted", "")}
    try:
        if request.method == "POST":
            return _preview_or_import(request, tournament, user)
    except BadList as error:
        context["problems"] = error.problems
    except Refused as refusal:
        context["problems"] = [refusal.message]
    return page(request, tournament, "organise/import", tab="organise/entrants", **context)


def _preview_or_import(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    form = request.POST
    data, shown = _carried(form) if "shown" in form else _brought(request)
    settled = _settled(form, shown)
    ticked, proposed = set(_numbers(form.getlist("row"))), set(shown["proposed"])
    chosen = _chosen(form)
    if settled.get("sheet") != shown["settled"].get("sheet"):
        ticked, proposed, chosen, shown["skip"] = set(), set(), {}, []
    elif settled.get("encoding") != shown["settled"].get("encoding"):
        chosen = {}  # The rows are the same, but their names may not be.
    skip, keep = (proposed - ticked) | (set(shown["skip"]) - ticked), (ticked - proposed)
    choices, problems = _choices(settled, skip, keep), list[str]()
    try:
        found = read_list(data, choices)
    except BadList as error:
        if "shown" not in form:
            raise
        settled, problems = shown["settled"], list(error.problems)
        found = read_list(data, _choices(settled, skip, keep))
    listed = importing.preview(tournament, found.people, chosen, lenient=True)
    usable = [each.person.row for each in listed if each.outcome != "left_out"]
    if "import" in form and not problems:
        if usable and set(usable) == ticked and settled == shown["settled"] and not found.layout.grid.fault:
            return _import(request, tournament, user, found)
        problems = [_("The preview has changed. Look it over, and import again.") if usable else _("Tick someone.")]
    note = {
        "settled": settled,
        "controls": import_grid.controls(found),
        "proposed": [
            line.person.row for line in found.lines if line.verdict == Verdict.PERSON and line.person.row in usable
        ],
        "skip": sorted(skip),
    }
    return page(
        request,
        tournament,
        "organise/import_preview",
        tab="organise/entrants",
        problems=problems,
        data=base64.urlsafe_b64encode(data).decode(),
        shown=signing.dumps(note, salt=SALT, compress=True),
        check_in="check_in" in form,
        listed=listed,
        **import_grid.context(found, listed),
    )


def _import(request: HttpRequest, tournament: Tournament, user: User, found: EntrantList) -> HttpResponse:
    form = request.POST
    listed = importing.apply(tournament, user, found.people, "check_in" in form, _chosen(form), lenient=True)
    count = sum(each.is_new for each in listed)
    done = ngettext("%(count)d player was imported.", "%(count)d players were imported.", count)
    messages.success(request, done % {"count": count})
    return redirect("tournaments:entrants", tournament.pk)


def _brought(request: HttpRequest) -> tuple[bytes, dict[str, Any]]:
    upload, pasted = request.FILES.get("file"), request.POST.get("pasted", "")
    if bool(upload) == bool(pasted.strip()):
        raise BadList(_("Choose a file or paste the names: one of the two."))
    data = upload.read(MAX_BYTES + 1) if upload else pasted.encode(errors="replace")
    return data, {"settled": {} if upload else {"encoding": ["utf-8"]}, "controls": {}, "proposed": [], "skip": []}


def _carried(form: QueryDict) -> tuple[bytes, dict[str, Any]]:
    try:
        return base64.urlsafe_b64decode(form.get("data", "")), signing.loads(form.get("shown", ""), salt=SALT)
    except (signing.BadSignature, ValueError):
        raise BadList(_("The preview could not be read. Choose the file again.")) from None


def _settled(form: QueryDict, shown: dict[str, Any]) -> dict[str, list[str]]:
    """The controls that the organiser has changed. Another sheet or encoding gets a fresh proposal."""
    changed = {key: form.getlist(key) for key in CONTROLS if key in form}
    changed = {key: values for key, values in changed.items() if values != shown["controls"].get(key)}
    if fresh := changed.keys() & {"sheet", "encoding"}:
        return {key: changed[key] for key in fresh}
    return {**shown["settled"], **changed}


def _choices(settled: dict[str, list[str]], skip: set[int], keep: set[int]) -> Choices:
    def number(key: str) -> int | None:
        return next(iter(_numbers(settled.get(key, []))), None)

    choices = Choices("".join(settled.get("sheet", [])), "".join(settled.get("encoding", [])), number("first_row"))
    name = list(dict.fromkeys(filter(None, _numbers(settled.get("name", [])))))
    return replace(
        choices, name=name, username=number("username"), email=number("email"), skip=skip, keep=keep, wary=True
    )


def _numbers(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if re.fullmatch("[0-9]{1,5}", text)]


def _chosen(form: QueryDict) -> dict[int, int]:
    """Who on the roster a row is, for the rows that the preview asked about."""
    pairs = (re.fullmatch("([0-9]{1,9}):([0-9]{1,18})", text) for text in form.getlist("who"))
    return {int(pair[1]): int(pair[2]) for pair in pairs if pair}
