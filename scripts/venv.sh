# Sourced by `run` and `test`. `prepare FILE` leaves $python naming a virtual environment with FILE's packages.
root=$(cd "$(dirname "$0")/.." && pwd)
python=$root/.venv/bin/python

prepare() {
  [ -x "$python" ] || make_venv
  stamp=$root/.venv/.installed-$(basename "$1")
  wanted=$(cat "$root/requirements.txt" "$1" | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  echo "Installing Python packages into .venv ..." >&2
  # An older pip would install a package that has no wheel without a list of its files.
  "$python" -m pip install --quiet --use-pep517 --disable-pip-version-check --requirement "$1"
  echo "$wanted" >"$stamp"
}

make_venv() {
  for candidate in ${PYTHON:-} python3 python3.11 python3.12 python3.13 python3.14 python; do
    "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    "$candidate" -m venv --clear "$root/.venv" >&2 && return
    rm -rf "$root/.venv"
    echo "Couldn't make a virtual environment. On Debian and Ubuntu, install python3-venv." >&2
    exit 1
  done
  echo "Python 3.11 or newer is needed. If it isn't on the PATH, name it in PYTHON." >&2
  exit 1
}
