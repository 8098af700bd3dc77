"""Backups: one zip file with a dump of the database, the secret key, and a note of what made it."""

import glob
import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection
from django.utils import timezone
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from uno_site.launcher import LaunchError, ownership, programs

FORMAT = 1
# Queued tasks are only reminders. And a restored site didn't write the scheduled backups, so it must not delete them.
LEFT_OUT = ["--exclude-schema=pgmq", "--exclude-table-data=uno_site_scheduledbackup"]


def back_up(target: Path) -> None:
    """A consistent copy, taken while play goes on. The file appears whole, and only its owner can read it."""
    if target.exists():
        raise LaunchError(f"{target} exists already. Choose another name.")
    if not _our_tables():
        raise LaunchError(f"There is no site here to back up. Is UNO_DATA_DIR ({settings.UNO_DATA_DIR}) right?")
    major = _major()
    pg_dump = programs.find_client("pg_dump", major) / "pg_dump"
    note = {
        "format": FORMAT,
        "postgresql": major,
        "pg_dump": programs.major_of(pg_dump, {}),
        "made_at": timezone.now().isoformat(),
    }
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=_draft_prefix(target)) as folder:
        dump, draft = Path(folder, "database.dump"), Path(folder, "draft.zip")
        _run(pg_dump, "--format=custom", *LEFT_OUT, f"--file={dump}", _database())
        draft.touch(mode=0o600)
        with open(draft, "wb") as file:
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr("backup.json", json.dumps(note))
                archive.write(dump, dump.name)
                if not os.environ.get("UNO_SECRET_KEY"):
                    archive.writestr("secret_key", settings.SECRET_KEY)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(target)
    _leave_to_the_site(target)
    _flush_folder(target.parent)


def make_folder(folder: Path) -> None:
    """Not its parents: a missing one is likely a disk that isn't mounted."""
    if not folder.exists():
        folder.mkdir(mode=0o700)
        _leave_to_the_site(folder)


def remove_drafts(target: Path) -> None:
    """What a backup to that name left when it was killed."""
    for draft in target.parent.glob(glob.escape(_draft_prefix(target)) + "*"):
        shutil.rmtree(draft, ignore_errors=True)


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:60]}-"


def _leave_to_the_site(path: Path) -> None:
    """Only in a folder of the site's own user. Anybody else's gets no right to read a backup."""
    data = settings.UNO_DATA_DIR
    if data.exists() and path.parent.stat().st_uid == data.stat().st_uid:
        ownership.hand_over(path)


def _flush_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut, as the deletion of an older backup may."""
    with suppress(OSError):  # Not every file system can.
        opened = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(opened)
        finally:
            os.close(opened)


def restore(source: Path, replace: bool) -> None:
    """All or nothing: if anything fails, the database is as it was."""
    with tempfile.TemporaryDirectory(dir=settings.UNO_DATA_DIR, prefix=".restore-") as name:
        folder = Path(name)
        tables = _our_tables()
        dumped_by = _unpack(source, folder)
        if not replace and _has_rows(tables):
            raise LaunchError("This site has players already. Restore into a new UNO_DATA_DIR, or add --replace.")
        script = folder / "database.sql"
        anywhere = ["--clean", "--if-exists", "--no-owner", "--no-privileges", "--no-tablespaces"]
        clients = programs.find_client("pg_restore", max(dumped_by, _major()))
        _run(clients / "pg_restore", *anywhere, f"--file={script}", str(folder / "database.dump"))
        _suit_an_older_server(script)
        drop = "".join(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE;" for table in tables)
        connection.close()
        strictly = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        _run(clients / "psql", *strictly, f"--command={drop};", f"--file={script}", "--command=ANALYZE", _database())
        if (key := folder / "secret_key").exists():
            key.chmod(0o600)
            ownership.hand_over(key.replace(settings.UNO_DATA_DIR / "secret_key"))


def _suit_an_older_server(script: Path) -> None:
    """From version 17, the script begins by clearing a timeout that older servers don't know."""
    line = b"\nSET transaction_timeout = 0;\n"
    if _major() < 17:
        with open(script, "r+b") as file:
            if (at := file.read(4096).find(line)) >= 0:
                file.seek(at)
                file.write(b"\n" * len(line))


def _unpack(source: Path, folder: Path) -> int:
    """Returns the version of `pg_dump` that made it, whose archives no older `pg_restore` reads."""
    try:
        with zipfile.ZipFile(source) as archive:
            note = json.loads(archive.read("backup.json"))
            if note["format"] > FORMAT:
                raise LaunchError(f"{source} was made by a newer version of this site. Upgrade first.")
            if (major := note["postgresql"]) > _major():
                raise LaunchError(
                    f"{source} comes from PostgreSQL {major}, and this is {_major()}. "
                    f"Restore into a new UNO_DATA_DIR with UNO_POSTGRES_VERSION={major}, or into a newer server."
                )
            for member in {"database.dump"} | {"secret_key"}.intersection(archive.namelist()):
                with archive.open(member) as packed, open(folder / member, "wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            return int(note.get("pg_dump", major))
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError):
        raise LaunchError(f"{source} is damaged, or isn't a backup of this site. Nothing was changed.") from None


def _major() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('server_version_num')::int / 10000")
        return int(cursor.fetchone()[0])


def _our_tables() -> list[str]:
    try:
        present = connection.introspection.table_names()
    except OperationalError as error:
        raise LaunchError(f"Can't reach the database: {str(error).splitlines()[0]}") from None
    ours = {*connection.introspection.django_table_names(), "django_migrations"}
    return [table for table in present if table in ours]


def _has_rows(tables: list[str]) -> bool:
    with connection.cursor() as cursor:
        for table in {"accounts_user", "matches_match"}.intersection(tables):
            cursor.execute(f"SELECT FROM {table} LIMIT 1")
            if cursor.rowcount:
                return True
    return False


def _database() -> str:
    """Without its password, which anybody could read from a command line."""
    parts = conninfo_to_dict(settings.DATABASE_CONNINFO)
    return "--dbname=" + make_conninfo("", **{name: value for name, value in parts.items() if name != "password"})


def _run(program: Path, *arguments: str) -> None:
    password = settings.DATABASES["default"]["PASSWORD"]
    done = subprocess.run(
        [program, *arguments],
        env={**os.environ, "PGPASSWORD": str(password)} if password else None,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "error" in line.lower()]
        reason = errors[0] if errors else done.stderr.strip()
        raise LaunchError(f"{program.name} failed, and nothing was changed: {reason}")
