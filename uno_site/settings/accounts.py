"""Who may come in, passwords, log-in, and the mail that resets a password."""

import os
import re
from datetime import timedelta
from typing import Any

from uno_site.launcher import LaunchError, addresses, one_of

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "matches.accounts.backends.RightPasswordRefusals",
    "django.contrib.auth.backends.ModelBackend",
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
# A guest has nothing but this cookie.
SESSION_COOKIE_AGE = 90 * 24 * 3600

UNO_ACCESS = one_of("UNO_ACCESS", "public", "members")
SIGNUP_MODES = ("open", "invitation", "closed")
UNO_SIGNUP = one_of("UNO_SIGNUP", *SIGNUP_MODES, default="invitation" if UNO_ACCESS == "members" else "open")
UNO_GUESTS = one_of("UNO_GUESTS", "on", "off") == "on"
UNO_PASSWORDS = one_of("UNO_PASSWORDS", "on", "off") == "on"
# By its path, since accounts lie below the module that knows rights.
UNO_MAY_USE_PASSWORD = "matches.service.access.may_use_password"


def _provider(name: str) -> dict[str, Any]:
    """The fields of a `matches.accounts.services.company.Provider`, or none if it isn't set up."""
    prefix = f"UNO_{name.upper()}_"
    needed = ["CLIENT_ID", "SECRET", *(["URL"] if name == "oidc" else [])]
    found: dict[str, Any] = {key.lower(): os.environ.get(prefix + key, "").strip() for key in needed}
    if not any(found.values()):
        return {}
    if not all(found.values()):
        raise LaunchError(f"Set all of {', '.join(prefix + key for key in needed)}, or none.")
    if name == "oidc":
        found["url"] = found["url"].removesuffix("/.well-known/openid-configuration").rstrip("/")
        if not re.fullmatch(r"https?://[\w.:\[\]-]+(/\S*)?", found["url"]) or len(found["url"]) > 200:
            raise LaunchError("UNO_OIDC_URL must look like https://id.example.org/realms/staff.")
        domains = os.environ.get("UNO_OIDC_DOMAINS", "").lower().replace(",", " ").split()
        found["domains"] = [domain.removeprefix("@") for domain in domains]
        if not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", domain) for domain in found["domains"]):
            raise LaunchError("UNO_OIDC_DOMAINS must look like example.org,example.com.")
        found["trusts_email"] = one_of("UNO_OIDC_TRUST_EMAIL", "off", "on") == "on"
    signup = one_of(prefix + "SIGNUP", *SIGNUP_MODES, default="open" if found.get("domains") else UNO_SIGNUP)
    return found | {"signup": signup, "title": os.environ.get(prefix + "NAME", "").strip()}


UNO_PROVIDERS = {name: found for name in ("oidc", "feishu", "dingtalk", "wechat") if (found := _provider(name))}
if not (UNO_PASSWORDS or UNO_PROVIDERS):
    raise LaunchError("UNO_PASSWORDS=off needs a company sign-in, such as UNO_OIDC_URL.")
SOCIALACCOUNT_ADAPTER = "matches.accounts.services.oauth.Adapter"

PASSWORD_HASHERS = ["matches.accounts.hashers.Argon2", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 3600

# One name at one address is locked out: never an office behind that address, nor the name's owner elsewhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_USERNAME_CALLABLE = "matches.accounts.services.lockout.attempted_name"
AXES_LOCKOUT_CALLABLE = "matches.accounts.services.lockout.locked_out"

_smtp = addresses.mail_server(os.environ.get("UNO_SMTP_URL", ""))
EMAIL_HOST = _smtp.host
EMAIL_PORT = _smtp.port
EMAIL_HOST_USER = _smtp.user
EMAIL_HOST_PASSWORD = _smtp.password
EMAIL_USE_TLS = _smtp.scheme == "smtp+tls"
EMAIL_USE_SSL = _smtp.scheme == "smtps"
EMAIL_TIMEOUT = 10
# Many servers send only from the address that logged in.
_sender = _smtp.user if "@" in _smtp.user else f"uno@{EMAIL_HOST or 'localhost'}"
DEFAULT_FROM_EMAIL = os.environ.get("UNO_MAIL_FROM") or _sender
