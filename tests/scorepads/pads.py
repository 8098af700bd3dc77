"""Scorepads, and acting on them through the API."""

from itertools import count

from matches.scorepads.services import opening
from tests.fixtures.tables import api, rules

_ids = count(1)


def pad_of(*players, scorer=None, rated=False, **options):
    """A player is a user or a typed name. The first one opens it, unless `scorer` does."""
    seats = [opening.typed(each) if isinstance(each, str) else opening.Player(each) for each in players]
    return opening.open_sheet(scorer or players[0], seats, rules(**options), rated=rated)


def send(user, pad, route, **body):
    return api(user).post(f"/api/v1/scorepads/{pad.pk}/{route}/", body)


def enter(user, pad, winner, hands, **more):
    return send(user, pad, "rounds", **{"id": f"round-{next(_ids)}", "winner": winner, "hands": hands, **more})


def correct(user, pad, number, winner, hands, **more):
    return send(user, pad, "corrections", id=f"fix-{next(_ids)}", round=number, winner=winner, hands=hands, **more)


def read(pad, *fields):
    sheet = api().get(f"/api/v1/scorepads/{pad.pk}/").json()
    return tuple(sheet[field] for field in fields) if len(fields) > 1 else sheet[fields[0]]
