#!/bin/sh
# Installs lanes alone and uses it as a user would: through CMake, through pkg-config, and from C++.
# Usage: package.sh BUILD_DIR LIBDIR; the environment names CMAKE, CC and, if CUDA is built, CUDACXX.
set -eu
tests=$(cd "$(dirname "$0")" && pwd)
examples=$tests/../../examples/lanes
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$CMAKE" --install "$1" --component lanes --prefix "$work/prefix" >/dev/null
export PKG_CONFIG_PATH="$work/prefix/$2/pkgconfig"
cd "$work"

fail() {
    echo "package.sh: $1" >&2
    exit 1
}

"$CMAKE" -S "$examples" -B build -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_CUDA_ARCHITECTURES=80
"$CMAKE" --build build --target axpy
build/axpy | grep 'y\[1000\] = 2001'
if readelf -d build/axpy | grep -e libstdc++ -e libcudart; then
    fail "a C program must need neither"
fi

cflags="$(pkg-config --cflags lanes) -Wall -Wextra -Wpedantic -Werror"
libs=$(pkg-config --libs lanes)
$CC -std=c11 $cflags -DLANES_ARCH_SCALAR "$examples"/axpy_*.c $libs -o scalar
./scalar scalar | grep 'y\[1000\] = 2001'
$CC -std=c11 $cflags "$examples"/axpy_*.c $libs -o implied # for the target that the flags imply
./implied | grep 'y\[1000\] = 2001'

cxx=${CXX:-c++}
$cxx -x c++ -std=c++11 $cflags -DLANES_ARCH_SCALAR -c "$examples/tracks_kernel.c"
$CC -std=c11 $cflags "$examples/tracks_main.c" tracks_kernel.o $libs -o tracks
./tracks scalar
$cxx -x c++ -std=c++11 $cflags -DLANES_PRECISION=64 -DLANES_CHECKS -fsyntax-only \
    "$tests/ops_kernels.c" "$tests/containers_kernel.c"
printf 'extern "C" {\n#include <lanes/span.h>\n}\n' | $cxx -x c++ $cflags -fsyntax-only -

compiles() {
    printf '#include "containers.h"\nvoid f(ints s, const_ints c, hits_const t) { %s; }\n' "$1" |
        $CC -x c -std=c11 $cflags -Wno-unused-parameter -I"$tests" -fsyntax-only - 2>/dev/null
}
compiles 'LANES_AT(s, 0) = LANES_AT(LANES_CONVERT(const_ints, s), 1) + *t.run' ||
    fail "valid code is refused"
for mistake in 'LANES_AT(c, 0) = 1' 's = LANES_CONVERT(ints, c)' 's = LANES_CAST(ints, c)' \
    's = LANES_SPAN(ints, c.data, 1)' 's = LANES_SPAN(ints, (float *)0, 1)' 't.energy[0] = 1' \
    '*t.label = ""'; do
    if compiles "$mistake"; then fail "'$mistake' compiles"; fi
done

view_compiles() {
    printf '#include "containers.h"\n#define F(COLUMN, ARRAY, SCALAR) COLUMN(char, layer) %s\n%s\n' \
        "$1" 'LANES_VIEW(view, F, hits);' |
        $2 $(pkg-config --cflags lanes) -I"$tests" -fsyntax-only - 2>/dev/null
}
for compiler in "$CC -x c -std=c11" "$cxx -x c++"; do
    view_compiles 'ARRAY(float, x, 3) SCALAR(const char *, label)' "$compiler" ||
        fail "a valid view is refused by $compiler"
    for mistake in 'COLUMN(int32_t, run)' 'COLUMN(int64_t, energy)' 'SCALAR(float, run)' \
        'ARRAY(int32_t, x, 3)' 'ARRAY(float, x, 2)' 'COLUMN(float, x)'; do
        if view_compiles "$mistake" "$compiler"; then fail "$compiler takes a view of $mistake"; fi
    done
done

[ -n "${CUDACXX:-}" ] || exit 0
cat >wide.cu <<'END'
#include <lanes/kernel.h>
typedef struct { const lanes_cdouble *in; lanes_cdouble *out; unsigned slot; } wide_args;
LANES_KERNEL(wide, wide_args) {
    lanes_complex *scratch = (lanes_complex *)lanes_shared_scratch(team);
    scratch[team.group] = lanes_cload_n(args.in, 32);
    lanes_barrier(team);
    lanes_cstore_n(args.out, 32, scratch[args.slot]);
}
END
"$CUDACXX" $(pkg-config --cflags lanes) -ptx wide.cu
for access in ld.global st.global ld.shared st.shared; do
    grep -Eq "$access(\.nc)?\.(v2\.[fbu]64|v4\.[ub]32)" wide.ptx || fail "$access of a complex is split"
done

for width in 0 3; do
    "$CUDACXX" $(pkg-config --cflags lanes) -DLANES_CUDA_WIDTH=$width -ptx wide.cu 2>&1 |
        grep -q 'LANES_CUDA_WIDTH must be' || fail "a width of $width is not refused"
done
