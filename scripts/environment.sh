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

# when_changed STEP PATH...: runs that function, unless it has succeeded on these very files.
when_changed() {
    step=$1
    shift
    sum=$(cd "$root" && find "$@" -name __pycache__ -prune -o -type f -exec cksum {} + | sort | cksum)
    [ "$sum" != "$(cat "$venv/$step.sum" 2>/dev/null)" ] || return 0
    rm -f "$venv/$step.sum"
    "$step"
    echo "$sum" >"$venv/$step.sum"
}

installed_package() {
    echo "$("$venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("platlib"))')/rummy5000"
}

build_project() {
    echo "Installing rummy5000 into .venv. The first time takes a minute or two." >&2
    rm -rf "$(installed_package)" "$venv/copy_source.sum" # pip knows nothing of the files copied in
    pip_install --constraint "$root/pins.txt" "$root"
}

copy_source() {
    package=$(installed_package)
    find "$package" -mindepth 1 \( -type f ! -name '*.so' -o -type d -empty \) -delete
    cp -Rp "$root/src/rummy5000/." "$package"
}

install_project() {
    # mypyc reads all that the compiled modules import, which the layers keep within these folders.
    when_changed build_project pyproject.toml setup.py pins.txt src/rummy5000/lab \
        src/rummy5000/bots src/rummy5000/narration src/rummy5000/engine "$root"/src/rummy5000/words/*.py
    when_changed copy_source src/rummy5000
}
