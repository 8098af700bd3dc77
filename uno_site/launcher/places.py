"""Where the site keeps things on this machine."""

import errno
import hashlib
import os
import secrets
import tempfile
from pathlib import Path

from psycopg.conninfo import make_conninfo

from uno_site.launcher import LaunchError, addresses, ownership

# A server that falls silent is given up after 25 seconds, whether a connection is idle, waiting or sending.
PATIENCE = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


def _own_folder(variable: str, in_home: str, for_root: str) -> Path:
    # Root's home is closed to the unprivileged user that runs PostgreSQL.
    if os.geteuid() == 0:
        return Path(for_root, "uno-site")
    return Path(os.environ.get(variable) or Path.home() / in_home, "uno-site")


def data_dir() -> Path:
    given = os.environ.get("UNO_DATA_DIR")
    return (Path(given).expanduser() if given else _own_folder("XDG_DATA_HOME", ".local/share", "/var/lib")).resolve()


def cache_dir() -> Path:
    given = os.environ.get("UNO_CACHE_DIR")
    return (Path(given).expanduser() if given else _own_folder("XDG_CACHE_HOME", ".cache", "/var/cache")).resolve()


def make_data_dir(data: Path) -> None:
    try:
        data.mkdir(mode=0o711 if os.geteuid() == 0 else 0o700, parents=True, exist_ok=True)
    except PermissionError:
        raise LaunchError(f"Can't make {data}. Create it for this user, or set UNO_DATA_DIR to another.") from None


def socket_dir(data: Path) -> Path:
    """A socket's path has room for about 100 bytes, so it can't lie in a data folder of any length."""
    return Path("/tmp", "uno-site-" + hashlib.sha256(bytes(data)).hexdigest()[:16])


def embedded_conninfo(data: Path, database: str = "uno", port: str = "5432") -> str:
    return make_conninfo(host=str(socket_dir(data)), port=port, user="uno", dbname=database, connect_timeout=5)


def conninfo() -> str:
    """The site's database, as a libpq key=value string."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        return embedded_conninfo(data_dir())
    return make_conninfo("", **(PATIENCE | addresses.database(url)))


def secret_key(data: Path) -> str:
    """The key kept in the data folder, made on first use."""
    path = data / "secret_key"
    try:
        if not path.exists():
            make_data_dir(data)
            # The key appears whole, and the first of two racing commands wins.
            with tempfile.NamedTemporaryFile("w", dir=data) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        ownership.hand_over(path)
        return path.read_text().strip()
    except FileExistsError:
        if not data.is_dir():
            raise LaunchError(f"{data} is not a folder. Set UNO_DATA_DIR to a folder of yours.") from None
        return path.read_text().strip()
    except OSError as error:
        raise cannot_keep(data, path, error) from None


def cannot_keep(data: Path, path: Path, error: OSError) -> LaunchError:
    """Another folder would be another, empty site, so that is the last thing to advise."""
    if isinstance(error, PermissionError):
        return ownership.not_ours(data, path)
    advice = "Free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Set UNO_DATA_DIR to another"
    return LaunchError(f"Can't keep data in {data}: {error.strerror}. {advice}.")
