# Shared by ./play and ./check: keeps .venv holding an install of this checkout.
# The install is never editable, so no compiled module can hide an edit to its source.

venv="$root/.venv"

fail() {
    echo "rummy5000: $*" >&2
    exit 1
}

make_venv() {
    "$venv/bin/python" -c 'import pip' 2>/dev/null && return
    for python in python3 python3.11 python3.12 python3.13 python3.14 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv --clear "$venv" && return
            fail "could not make $venv. On Debian or Ubuntu: sudo apt install python3-venv"
        fi
    done
    fail "Python 3.11 or later is needed: https://www.python.org/downloads/"
}

pip_install() {
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@" ||
        fail "the install failed, for the reason above. Is the network up?"
}

# stale STAMP PATH...: whether anything there has changed since the stamp was made.
stale() {
    stamp=$1
    shift
    [ ! -e "$stamp" ] || [ -n "$(cd "$root" && find "$@" \
        \( -name __pycache__ -o -name '*.egg-info' \) -prune -o -newer "$stamp" -print | head -n 1)" ]
}

install_project() {
    stale "$venv/project.stamp" src pyproject.toml setup.py pins.txt || return 0
    echo "Installing rummy5000 into .venv. This takes a minute or two." >&2
    rm -rf "$root/build" # setuptools would keep files that have since been deleted
    pip_install --constraint "$root/pins.txt" "$root"
    touch "$venv/project.stamp"
}
