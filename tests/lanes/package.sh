#!/bin/sh
# Installs lanes alone and uses it as a user would: through CMake, through pkg-config, and from C++.
# Usage: package.sh BUILD_DIR LIBDIR; the environment names CMAKE, CC, the TARGETS that are built and,
# if CUDA is one, CUDACXX.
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
# Without a macro the flags imply the target, which runs only if the library has it too.
$CC -std=c11 $cflags "$examples"/axpy_*.c $libs -o implied
case " $TARGETS " in
*" sse2 "* | *" neon "*) ./implied | grep 'y\[1000\] = 2001' ;;
esac

cxx=${CXX:-c++}
$cxx -x c++ -std=c++11 $cflags -DLANES_ARCH_SCALAR -c "$examples/tracks_kernel.c"
$CC -std=c11 $cflags "$examples/tracks_main.c" tracks_kernel.o $libs -o tracks
./tracks scalar
$cxx -x c++ -std=c++11 $cflags -DLANES_PRECISION=64 -DLANES_CHECKS -fsyntax-only \
    "$tests/ops_kernels.c" "$tests/containers_kernel.c"
printf 'extern "C" {\n#include <lanes/span.h>\n}\n' | $cxx -x c++ $cflags -fsyntax-only -

$cxx -std=c++11 $cflags "$tests/std_complex.cc" -o std_complex
./std_complex

mkdir cast
cat >cast/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(cast C)
find_package(lanes REQUIRED)
lanes_add_kernels(kernels SOURCES kernel.c PRECISION 32)
add_library(cast STATIC)
target_link_libraries(cast PRIVATE kernels)
set_target_properties(cast PROPERTIES LINKER_LANGUAGE C)
END
printf '#include <lanes/simd.h>\nLANES_INLINE lanes_int f(lanes_real x) { return (lanes_int)x; }\n' \
    >cast/kernel.c
"$CMAKE" -S cast -B cast/build -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
"$CMAKE" --build cast/build --target cast 2>&1 | grep -q 'kernel.c:2.*error.*size' ||
    fail "a C cast between lane types is not refused"

[ -n "${CUDACXX:-}" ] || exit 0
# The reference's commands for a build without CMake, as they stand there.
if [ "$(uname -m)" = x86_64 ]; then
    cp "$examples"/axpy* .
    sed -n '/^lanes=.(pkg-config/,/^```/p' "$tests/../../docs/lanes-reference.md" | sed '$d' >recipe
    PATH=$(dirname "$CUDACXX"):$PATH sh -e recipe
    ./axpy | grep 'y\[1000\] = 2001'
fi
# For CUDA alone.
"$CUDACXX" $(pkg-config --cflags lanes) -x cu -c "$examples/axpy_kernel.c" -o sole.o
$CC -std=c11 $cflags "$examples/axpy_main.c" sole.o $libs -o sole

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
