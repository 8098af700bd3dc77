"""Browsers that take push, and the key that they know the site by."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from matches.accounts.models import User
from matches.common.errors import Refused
from matches.notifications.channels import push
from matches.notifications.models import PushKey
from matches.notifications.services import wishes
from matches.outbox.models import Device, Wishes

MOST_DEVICES = 10
LONGEST_ENDPOINT = 2000
# The session's key for the id of its browser's device.
IN_SESSION = "push_device"
# What a user agent says, and what to call it. The first that fits counts.
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}


def private_key() -> str:
    return PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_key()})[0].pem


def public_key() -> str:
    key = serialization.load_pem_private_key(private_key().encode(), None).public_key()
    point = key.public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def _new_key() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    pem = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return pem.decode()


@transaction.atomic
def add(user: User, endpoint: str, p256dh: str, auth: str, user_agent: str = "") -> Device:
    """A browser has one endpoint, so it passes to whoever turned push on there last."""
    if len(endpoint) > LONGEST_ENDPOINT or not push.is_known_service(endpoint):
        raise Refused("invalid", _("This browser's push service is not on the site's list. Ask its host."), 400)
    try:
        point, secret = (urlsafe_b64decode(f"{text}==") for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (65, 16):
        raise Refused("invalid", _("This browser sent keys that can't be used."), 400)
    keys = {"p256dh": urlsafe_b64encode(point).decode(), "auth": urlsafe_b64encode(secret).decode()}
    Wishes.objects.bulk_create([wishes.of(user)], ignore_conflicts=True)
    device, _new = Device.objects.update_or_create(
        endpoint=endpoint, defaults={"user": user, "name": _name(user_agent), **keys}
    )
    others = user.devices.exclude(pk=device.pk).order_by("-pk")
    Device.objects.filter(pk__in=others[MOST_DEVICES - 1 :]).delete()
    return device


def _name(user_agent: str) -> str:
    found = (next((names[word] for word in names if word in user_agent), "") for names in (BROWSERS, SYSTEMS))
    return " · ".join(filter(None, found))


def forget_at_logout(request: HttpRequest, user: User | None, **_signal: Any) -> None:
    """Whoever uses this browser next should not get this user's news."""
    if user and IN_SESSION in request.session:
        user.devices.filter(pk=request.session[IN_SESSION]).delete()
