from uno_site.settings.accounts import *  # noqa: F403
from uno_site.settings.api import *  # noqa: F403
from uno_site.settings.base import *  # noqa: F403
from uno_site.settings.design import *  # noqa: F403
from uno_site.settings.languages import *  # noqa: F403
from uno_site.settings.play import *  # noqa: F403
