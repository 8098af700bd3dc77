"""The package, installed outside the checkout with only what requirements.txt lists, and run by an ordinary user."""

import os
import pwd
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import suppress
from importlib import metadata

import httpx
import pytest
from packaging.requirements import Requirement

from tests.fixtures.playing import finish, start_match
from tests.fixtures.site import PASSWORD, ROOT, missing

VERSION = f"python{sys.version_info.major}.{sys.version_info.minor}"
PINS = dict(line.split("==") for line in (ROOT / "requirements.txt").read_text().split())


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def ordinary_user():
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []} if os.geteuid() == 0 else {}


def python_for(user):
    for python in (os.path.realpath(sys.executable), f"/usr/bin/{VERSION}"):
        with suppress(OSError):
            run(python, "--version", cwd="/", **user)
            return python
    return missing(f"A {VERSION} that an ordinary user can run")


def make_environment(folder, user):
    """Takes the pinned packages from this environment, so that the test needs no network."""
    run(python_for(user), "-m", "venv", "--without-pip", folder)
    for name in PINS:
        for file in metadata.files(name):
            if file.parts[0] != ".." and file.locate().exists():
                target = folder / "lib" / VERSION / "site-packages" / file
                target.parent.mkdir(parents=True, exist_ok=True)
                try:
                    target.hardlink_to(file.locate())
                except OSError:
                    shutil.copy2(file.locate(), target)


def as_wheel(folder):
    """By way of the source distribution, as a release is built."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    """From a repository of the files as they are now, committed or not."""
    git = ["git", f"--git-dir={folder}/source.git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    run(*git, "init", "--bare")
    run(*git, f"--work-tree={ROOT}", "add", "--all")
    run(*git, f"--work-tree={ROOT}", "commit", "--no-gpg-sign", "--message=Source")
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder]
    run(*pip, f"git+file://{folder}/source.git")
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return as_wheel(tmp_path_factory.mktemp("release"))


def test_a_git_url_installs_the_very_same_files(wheel, tmp_path):
    with zipfile.ZipFile(wheel) as built, zipfile.ZipFile(as_git_url(tmp_path)) as cloned:
        assert {file.filename: file.CRC for file in cloned.filelist} == {
            file.filename: file.CRC for file in built.filelist
        }


def test_uno_site_up_serves_a_playable_match(wheel, make_site):
    user = ordinary_user()
    site = make_site(popen=user)
    home = site.folder / "a home"
    make_environment(home / "my venv", user)
    run(sys.executable, "-m", "pip", "--python", home / "my venv", "install", "-q", "--no-index", wheel)
    os.chown(home, user.get("user", -1), -1)
    site.command = [str(home / "my venv/bin/uno-site")]
    site.env = {name: value for name, value in site.env.items() if not name.startswith(("UNO_DATA", "XDG", "PYTHON"))}
    site.env["HOME"] = str(home)
    assert site.manage("--version").stdout.strip() == wheel.name.split("-")[1]
    site.start()

    assert (home / ".local/share/uno-site/postgres/PG_VERSION").exists()
    api = site.api()
    token = api.post("accounts/", json={"username": "ann", "password": PASSWORD}).raise_for_status().json()["token"]
    api.headers["Authorization"] = f"Token {token}"
    match = start_match(api)
    table = httpx.get(f"{site.url}/m/{match}/", headers={"Accept-Language": "zh-CN"}).raise_for_status().text
    assert re.search("[\u4e00-\u9fff].*[\u4e00-\u9fff]", table.replace("简体中文", ""))
    files = set(re.findall(r'"(/static/[^"]+)"', table))
    assert any("/table/" in file for file in files)
    for file in files:
        httpx.get(site.url + file).raise_for_status()
    finish(api, match)
    (home / "uno-verify.pyz").write_bytes(httpx.get(f"{site.url}/uno-verify.pyz").content)
    (home / "match.jsonl").write_bytes(api.get(f"matches/{match}/export/").content)
    run(sys.executable, "-I", "-S", home / "uno-verify.pyz", home / "match.jsonl")


def test_the_pins_meet_what_the_package_asks_for():
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        wanted = Requirement(line)
        assert PINS[wanted.name] in wanted.specifier
