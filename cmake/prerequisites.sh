#!/bin/sh
# Usage: prerequisites.sh [tests]
#
# Installs what the build, and the tests if asked, cannot do without. Only apt is driven; on other
# systems the missing packages are named.
set -eu

missing=
need() {
    packages=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $packages"
}
has_header() {
    echo "#include <$1>" | ${CC:-cc} ${CFLAGS:-} -E -x c -
}

need "gcc libc6-dev" has_header stdio.h
need cmake cmake --version
need zlib1g-dev has_header zlib.h
if [ "${1:-}" = tests ]; then
    need libcmocka-dev has_header cmocka.h
fi
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
    cat >&2 <<END
Please install these, under the names that your system gives them:$missing
  Fedora, Alma, Rocky  dnf install gcc cmake zlib-devel libcmocka-devel
  openSUSE             zypper install gcc cmake zlib-devel libcmocka-devel
  Arch                 pacman -S gcc cmake zlib cmocka
END
    exit 1
fi

echo "Installing$missing"
[ "$(id -u)" = 0 ] && as_root= || as_root=sudo
# A third party's broken repository fails the update, but need not fail the installation.
$as_root apt-get update -qq || true
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing || {
    echo "As root, please run: apt-get install$missing" >&2
    exit 1
}
