"""Signing up, logging in and out, and asking who one is, for programs."""

from typing import Any, cast

from axes.utils import reset as forget_failures
from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from matches.accounts import names
from matches.accounts.authentication import TokenAuthentication
from matches.accounts.models import Token, User
from matches.accounts.services import security, signup
from matches.accounts.services.lockout import address
from matches.common import limits
from matches.common.errors import Refused


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=names.USERNAME_LENGTH)
    password = serializers.CharField(max_length=signup.PASSWORD_LENGTH, trim_whitespace=False)


class NewAccountSerializer(CredentialsSerializer):
    email = serializers.EmailField(max_length=254, default="", allow_blank=True)
    bot = serializers.BooleanField(default=False, help_text="Mark the account as a bot.")
    invitation = serializers.CharField(max_length=64, default="", allow_blank=True)


class NewTokenSerializer(CredentialsSerializer):
    name = serializers.CharField(max_length=60, default="", allow_blank=True)


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()


class AccountSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    name = serializers.CharField()
    guest = serializers.BooleanField(source="is_guest")
    bot = serializers.BooleanField(source="is_bot")
    staff = serializers.BooleanField(source="is_staff")


class Accounts(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(summary="Sign up", request=NewAccountSerializer, responses={201: TokenSerializer})
    def post(self, request: Request) -> Response:
        body = NewAccountSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        limits.spend("signup", address(request))
        try:
            user = signup.sign_up(**body.validated_data)
        except ValidationError as error:
            raise serializers.ValidationError(error.message_dict) from None
        return Response(TokenSerializer({"token": security.grant_token(user, "")}).data, 201)


class Tokens(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(summary="Log in", request=NewTokenSerializer, responses={201: TokenSerializer})
    def post(self, request: Request) -> Response:
        body = NewTokenSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        limits.spend("login", address(request))
        username, password = body.validated_data["username"], body.validated_data["password"]
        # The lock-out marks Django's own request, where its middleware looks.
        user = authenticate(request._request, username=username, password=password)
        if user is None:
            raise Refused("wrong_password", _("Wrong username or password."), 400)
        forget_failures(ip=address(request), username=user.folded)
        return Response(TokenSerializer({"token": security.grant_token(user, body.validated_data["name"])}).data, 201)


class CurrentToken(APIView):
    authentication_classes = (TokenAuthentication,)
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="Revoke the token that this request carries", responses={204: None})
    def delete(self, request: Request) -> Response:
        security.revoke(cast(Token, request.auth))
        return Response(status=204)


class Me(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="The caller's account", responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(cast(User, request.user)).data)
