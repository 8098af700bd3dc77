"""Who may come in, passwords, log-in, and the mail that resets a password."""

import os
from datetime import timedelta

from uno_site.launcher import addresses, one_of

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
