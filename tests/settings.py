"""The site's settings, on a data folder that lasts as long as this test process."""

import atexit
import os
import shutil
import tempfile

# Whatever the shell names may be a real site.
for name in [name for name in os.environ if name.startswith("UNO_") or name in ("DATABASE_URL", "REDIS_URL")]:
    if name not in ("UNO_CACHE_DIR", "UNO_POSTGRES_VERSION") and not name.startswith("UNO_TEST_"):
        del os.environ[name]
os.environ["UNO_DATA_DIR"] = tempfile.mkdtemp(prefix="uno-test-")
atexit.register(shutil.rmtree, os.environ["UNO_DATA_DIR"], ignore_errors=True)
# A command that a test starts finds the test's database.
os.environ["DJANGO_SETTINGS_MODULE"] = "uno_site.settings"

from uno_site.settings import *  # noqa: E402, F403
from uno_site.settings import DATABASES, MIDDLEWARE  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
MIDDLEWARE = [*MIDDLEWARE, "tests.fixtures.forms.must_redirect_after_acting"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would list all static files again.
WHITENOISE_AUTOREFRESH = True
CELERY_BROKER_URL, CELERY_BROKER_TRANSPORT = "memory://", "memory"
