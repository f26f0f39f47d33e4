#!/bin/sh
# Usage: prerequisites.sh [VENV]
#
# Installs what the build cannot do without. Given VENV, also what the tests use; Python's modules go
# into that virtual environment, unless python3 has them all. Only apt is driven; on other systems
# the missing packages are named. Without an optional one, its tests are skipped.
set -eu
venv=${1:-}

required= optional=
need() {
    list=$1 packages=$2
    shift 2
    "$@" >/dev/null 2>&1 || eval "$list=\"\$$list $packages\""
}
has_header() {
    echo "#include <$1>" | ${CC:-cc} ${CFLAGS:-} -E -x c -
}
has_modules() {
    "$1" -c 'import distributed, matplotlib, numpy, pytest' >/dev/null 2>&1
}

install() {
    if ! command -v apt-get >/dev/null; then
        cat >&2 <<END
Please install these, under the names that your system gives them: $*
For the build and the C tests:
  Fedora, Alma, Rocky  dnf install gcc cmake zlib-devel libdeflate-devel libyaml-devel libcmocka-devel
  openSUSE             zypper install gcc cmake zlib-devel libdeflate-devel libyaml-devel libcmocka-devel
  Arch                 pacman -S gcc cmake zlib libdeflate libyaml cmocka
END
        return 1
    fi
    echo "Installing $*"
    [ "$(id -u)" = 0 ] && as_root= || as_root=sudo
    # A third party's broken repository fails the update, but need not fail the installation.
    $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" || {
        echo "As root, please run: apt-get install $*" >&2
        return 1
    }
}

need required "gcc libc6-dev" has_header stdio.h
need required cmake cmake --version
need required zlib1g-dev has_header zlib.h
need required libdeflate-dev has_header libdeflate.h
need required libyaml-dev has_header yaml.h
if [ -n "$venv" ]; then
    need required libcmocka-dev has_header cmocka.h
    need required pkg-config pkg-config --version
    need required g++ ${CXX:-c++} --version
    need optional gfortran ${FC:-gfortran} --version
    need optional openmpi-bin sh -c "mpirun --version | grep 'Open MPI'"
    need optional mpich command -v mpiexec.hydra
    need optional mpich command -v mpiexec.hydra
    need optional locales test -e /usr/share/i18n/locales/de_DE
    need optional python3-dev python3 -c \
        'import sysconfig; open(sysconfig.get_path("include") + "/Python.h")'
    has_modules python3 || need optional python3-venv python3 -c 'import ensurepip'
fi
[ -z "$required" ] || install $required
[ -z "$optional" ] || install $optional || echo "The tests that need them will be skipped." >&2

if [ -n "$venv" ] && ! has_modules python3 && ! has_modules "$venv/bin/python"; then
    echo "Installing Python's modules for the tests in $venv"
    python3 -m venv --system-site-packages "$venv" &&
        "$venv/bin/python" -m pip install --quiet 'dask[distributed]' matplotlib numpy pytest || {
        echo "The tests that need them will be skipped." >&2
        rm -rf "$venv"
    }
fi
