"""Company sign-in: which account belongs to someone whom a provider has vouched for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from matches.accounts import names
from matches.accounts.models import User
from matches.accounts.services import security, signup
from matches.common import doorbell
from matches.common.errors import Refused


@dataclass(frozen=True)
class Provider:
    name: str
    client_id: str
    secret: str
    signup: str
    title: str = ""
    url: str = ""
    domains: Sequence[str] = ()
    trusts_email: bool = False

    @property
    def label(self) -> str:
        usual = {"feishu": _("Feishu"), "dingtalk": _("DingTalk"), "wechat": _("WeChat")}
        return self.title or usual.get(self.name) or _("Company account")

    @property
    def issuer(self) -> str:
        """What links are stored under. Another server or app may give the same ids to other people."""
        return self.url or f"{self.name}:{self.client_id}"


@dataclass(frozen=True)
class Identity:
    provider: Provider
    uid: str
    username: str
    name: str
    email: str
    email_is_verified: bool


def providers() -> dict[str, Provider]:
    return {name: Provider(name, **fields) for name, fields in settings.UNO_PROVIDERS.items()}


def connected(user: User) -> list[Provider]:
    return [each for each in providers().values() if _is_connected(user, each)]


def _is_connected(user: User, provider: Provider) -> bool:
    return bool(SocialAccount.objects.filter(user=user, provider=provider.issuer).exists())


def account_for(identity: Identity, guest: User | None, invitation: str) -> User:
    """The account to sign in. A guest who needs a new one becomes it, and so keeps their matches."""
    _check_domain(identity)
    try:
        with transaction.atomic():
            user = _owner(identity)
            if user is None:
                user = _with_same_address(identity) or _new_account(identity, guest, invitation)
                _link(user, identity)
            if not user.is_active:
                raise security.suspension(user)
    except IntegrityError:  # Another tab, or a namesake, was a moment quicker.
        raise Refused("not_now", _("That sign-in didn't finish. Try again.")) from None
    return user


def connect(user: User, identity: Identity) -> None:
    """For an account whose owner is signed in."""
    _check_domain(identity)
    owner = _owner(identity)
    if owner is None:
        _link(user, identity)
    elif owner != user:
        raise Refused("connected_elsewhere", _("That sign-in belongs to another account here."))


@transaction.atomic
def disconnect(user: User, provider: Provider) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if connected(user) == [provider] and not security.has_password(user):
        raise Refused("last_way_in", _("This is your only way to log in, so it stays connected."))
    SocialAccount.objects.filter(user=user, provider=provider.issuer).delete()


def _check_domain(identity: Identity) -> None:
    domains = identity.provider.domains
    if domains and identity.email.rpartition("@")[2] not in domains:
        message = _("Only addresses at %(domains)s can sign in here.") % {"domains": ", ".join(domains)}
        raise Refused("wrong_domain", message, 403)
    if domains and not identity.email_is_verified:
        raise Refused("unverified", _("Your sign-in provider has not verified your email address."), 403)


def _owner(identity: Identity) -> User | None:
    link = SocialAccount.objects.filter(provider=identity.provider.issuer, uid=identity.uid).first()
    return link.user if link else None


def _link(user: User, identity: Identity) -> None:
    if _is_connected(user, identity.provider):
        message = _("The account is connected to someone else at this provider. Disconnect that in Settings first.")
        raise Refused("already_connected", message)
    SocialAccount.objects.get_or_create(user=user, provider=identity.provider.issuer, uid=identity.uid)


def _with_same_address(identity: Identity) -> User | None:
    if not identity.email_is_verified:
        return None
    people = User.objects.with_verified_email().filter(is_bot=False)
    found = list(people.alias(address=Lower("email")).filter(address=identity.email)[:2])
    if len(found) > 1:
        message = _("Several accounts have your address. Log in to the one that you want, and connect it in Settings.")
        raise Refused("ambiguous", message)
    return found[0] if found else None


def _new_account(identity: Identity, guest: User | None, invitation: str) -> User:
    signup.admit(identity.provider.signup, invitation)
    user = User.objects.get(pk=guest.pk) if guest else User()
    wishes = (identity.username.partition("@")[0], identity.name, identity.email.partition("@")[0], "player")
    user.username, user.is_guest = next(filter(None, map(signup.free_username, wishes))), False
    user.display_name = ""
    with suppress(ValidationError):
        user.check_display_name(name := names.clean_nickname(identity.name))
        user.display_name = name
    user.email, user.verified_email = identity.email, identity.email if identity.email_is_verified else ""
    # Each is a new one, which logs out whoever else had opened the guest's private link.
    user.set_unusable_password()
    user.save()
    doorbell.recheck(user.pk)
    return user
