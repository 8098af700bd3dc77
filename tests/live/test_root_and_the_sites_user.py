"""Root runs commands on a data folder that belongs to the user who runs the site."""

import os
import pwd
import subprocess
import sys

import pytest

from tests.fixtures.site import PASSWORD, ROOT, Site

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can act as two users")

USER = pwd.getpwnam("nobody")
# Drops to that user once Python is loaded, since the checkout or the interpreter may be closed to others.
AS_THE_USER = f"""
import os, sys
sys.path.insert(0, {str(ROOT)!r})
from uno_site.launcher import LaunchError, places, postgres, supervisor
data = places.data_dir()
os.setgroups([]); os.setgid({USER.pw_gid}); os.setuid({USER.pw_uid})
try:
    places.secret_key(data)
    with supervisor.sole_use(data, "up"), postgres.Cluster(data).shared():
        print("It runs.")
except LaunchError as error:
    print(error)
"""


def as_the_user(site):
    return subprocess.check_output([sys.executable, "-c", AS_THE_USER], env=site.env, cwd="/", text=True)


def not_the_user_s(folder):
    return [path for path in folder.rglob("*") if path.lstat().st_uid != USER.pw_uid]


@pytest.fixture(scope="module")
def site():
    site = Site(DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    site.data.mkdir(mode=0o700)
    os.chown(site.data, USER.pw_uid, USER.pw_gid)
    site.manage("migrate")
    yield site
    site.close()


@pytest.mark.long
def test_whatever_root_does_it_leaves_every_file_to_that_user(site):
    site.manage("createsuperuser", "--no-input", "--username", "ann")
    site.manage("backup", site.data / "inside.zip")
    site.manage("restore", site.data / "inside.zip", "--replace")
    assert not_the_user_s(site.data) == []
    assert as_the_user(site) == "It runs.\n"


@pytest.mark.long
def test_a_backup_in_a_third_user_s_folder_stays_root_s(site):
    (theirs := site.folder / "theirs").mkdir()
    os.chown(theirs, 12345, 12345)
    site.manage("backup", theirs)
    assert [path.stat().st_uid for path in theirs.iterdir()] == [0]


@pytest.mark.parametrize("name", ["secret_key", "up.lock", "users.lock", "postgres.lock", "postgres.log", "postgres"])
@pytest.mark.long
def test_a_file_that_root_took_is_named_with_the_way_to_give_it_back(site, name):
    if not (path := site.data / name).exists():
        path.touch(0o600)
    os.chown(path, 0, 0)
    said = as_the_user(site)
    os.chown(path, USER.pw_uid, USER.pw_gid)
    assert f"{path} belongs to root" in said
    assert f"chown -R nobody {site.data}" in said
    assert "UNO_DATA_DIR" not in said
