"""The languages that the site speaks."""

from uno_site.settings.base import UNO_DATA_DIR
from uno_site.translations.compiling import locale_paths

LOCALE_PATHS = locale_paths(UNO_DATA_DIR)
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
