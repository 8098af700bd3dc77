"""The languages that the site speaks."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from uno_site.settings.base import UNO_DATA_DIR
from uno_site.translations.compiling import locale_paths

# A process that is given both of these keeps nothing on its machine, and need have no data folder.
_scratch = (
    os.environ.get("DATABASE_URL") and os.environ.get("UNO_SECRET_KEY") and TemporaryDirectory(prefix="uno-site-")
)
LOCALE_PATHS = locale_paths(Path(_scratch.name) if _scratch else UNO_DATA_DIR)
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
