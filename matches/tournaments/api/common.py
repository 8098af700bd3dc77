"""What the routes of tournaments and series share."""

from functools import cache
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from matches.accounts.models import User
from matches.api.serializers import listing
from matches.service import access
from matches.tournaments.models import Tournament


def planner(request: Request) -> User:
    if not (isinstance(request.user, User) and access.may_create_tournaments(request.user)):
        raise PermissionDenied(_("Only staff can create a tournament or a series."))
    return request.user


def organised(request: Request, id: int) -> tuple[Tournament, User]:
    tournament = get_object_or_404(Tournament, pk=id)
    if not isinstance(request.user, User):
        raise NotAuthenticated
    if not access.may_organise(request.user, tournament):
        raise PermissionDenied(_("Only this tournament's organisers can do that."))
    return tournament, request.user


def valid(shape: type[serializers.Serializer[Any]], data: Any, *, partial: bool = False) -> dict[str, Any]:
    serializer = shape(data=data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


@cache
def listing_of(shape: type[serializers.Serializer[Any]]) -> type[serializers.Serializer[Any]]:
    return listing(shape.__name__.removesuffix("Serializer"), shape())


def whole(shape: type[serializers.Serializer[Any]], items: Any, status: int = 200) -> Response:
    """These lists are bounded by a tournament's size, so each comes in one page."""
    return Response(listing_of(shape)({"results": items, "next": None}).data, status)
