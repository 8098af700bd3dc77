import ast
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import call_command

from matches.accounts.models import User
from matches.privacy import services as privacy

ROOT = Path(__file__).resolve().parents[2]
POWERS = {"is_staff", "is_superuser", "has_perm", "staff_member_required"}


def names_read_in(path):
    nodes = (node for node in ast.walk(ast.parse(path.read_text())) if isinstance(getattr(node, "ctx", 0), ast.Load))
    return {getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes}


def test_only_access_asks_who_is_staff():
    modules = [path for path in (ROOT / "matches").rglob("*.py") if POWERS & names_read_in(path)]
    templates = [path for path in (ROOT / "templates").rglob("*.html") if re.search("|".join(POWERS), path.read_text())]
    assert modules + templates == [ROOT / "matches/service/access.py"]


def test_every_app_that_refers_to_users_has_its_part_in_their_download():
    relations = User._meta.get_fields(include_hidden=True)
    referring = {each.related_model._meta.app_label for each in relations if each.auto_created and each.is_relation}
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("matches.")} - {"accounts"}
    through_seats = {"analysis"}
    assert referring & ours | through_seats == settings.UNO_PERSONAL_DATA.keys()


def test_every_rebuilding_module_is_listed():
    listed = {Path(import_module(name).__file__) for name in settings.UNO_REBUILDING}
    assert listed == set((ROOT / "matches").rglob("rebuilding.py"))


def test_a_part_that_has_moved_is_not_skipped(db, settings):
    settings.UNO_REBUILDING = ["matches.ladder.moved"]
    settings.UNO_PERSONAL_DATA = {"ladder": "matches.ladder.moved"}
    with pytest.raises(ModuleNotFoundError):
        call_command("rebuild", verbosity=0)
    with pytest.raises(ModuleNotFoundError):
        privacy.download(User.objects.create_user("Ann"))
