"""Users, passwords, log-in, and the mail that resets a password."""

import os
from datetime import timedelta
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
# A guest has nothing but this cookie.
SESSION_COOKIE_AGE = 90 * 24 * 3600

UNO_SIGNUP = os.environ.get("UNO_SIGNUP", "").lower() or "open"
if UNO_SIGNUP not in ("open", "invitation", "closed"):
    raise ImproperlyConfigured(f"UNO_SIGNUP must be open, invitation or closed, not {UNO_SIGNUP!r}.")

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

_smtp = urlsplit(os.environ.get("UNO_SMTP_URL", ""))
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
if _smtp.geturl() and not (_smtp.scheme in _SMTP_PORTS and _smtp.hostname):
    raise ImproperlyConfigured("UNO_SMTP_URL must be smtp://, smtp+tls:// or smtps://, then USER:PASSWORD@HOST:PORT.")
EMAIL_HOST = _smtp.hostname or ""
EMAIL_PORT = _smtp.port or _SMTP_PORTS.get(_smtp.scheme, 25)
EMAIL_HOST_USER = unquote(_smtp.username or "")
EMAIL_HOST_PASSWORD = unquote(_smtp.password or "")
EMAIL_USE_TLS = _smtp.scheme == "smtp+tls"
EMAIL_USE_SSL = _smtp.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("UNO_MAIL_FROM") or f"uno@{EMAIL_HOST or 'localhost'}"
