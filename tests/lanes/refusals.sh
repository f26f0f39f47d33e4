#!/bin/sh
# What must not compile, beside its valid twin, and with no warning turned into an error by a flag.
# The environment names CC.
set -eu
tests=$(cd "$(dirname "$0")" && pwd)
c="$CC -x c -std=c11" cxx="${CXX:-c++} -x c++ -std=c++11"

# compile CODE: puts it for the %s of $frame, and leaves what $compiler says in $said.
compile() {
    said=$(printf "$frame\n" "$1" | $compiler -I"$tests/../../include" -I"$tests" -fsyntax-only - 2>&1)
}

fail() {
    printf '%s\nrefusals.sh: %s: %s\n' "$said" "$compiler" "$1" >&2
    exit 1
}

# refuses VALID MISTAKE...; each message must match $message.
refuses() {
    compile "$1" || fail "'$1' is refused"
    shift
    for mistake; do
        if compile "$mistake"; then fail "'$mistake' compiles"; fi
        printf '%s\n' "$said" | grep -q "${message:-error}" || fail "'$mistake' is not explained"
    done
    message=
}

frame='#include <lanes/gather.h>\n#include <lanes/jagged.h>\n#include "containers.h"
void f(lanes_real x, lanes_int i, lanes_u32 u, lanes_u64 w, lanes_f64 d, lanes_mask m,
       lanes_rows rows, double *doubles, float *floats, int8_t *bytes, hits t) { %s; }'

compiler="$c -DLANES_PRECISION=32 -DLANES_ARCH_CHECK"
refuses 'i = LANES_VALUE_CAST(lanes_int, x); u = LANES_BIT_CAST(lanes_u32, x)' 'i = (lanes_int)x' \
    'x = (lanes_real)i' 'x = (lanes_real)u' 'x = (lanes_real)d' 'd = (lanes_f64)w' \
    'w = (lanes_u64)u' 'i = (i + u) >> 1' 'i = x < x'

compiler="$c -DLANES_PRECISION=32 -DLANES_ARCH_SCALAR"
message='half of these rows'
refuses 'x = lanes_load_rows(doubles, rows); d = lanes_load_part(doubles, rows, 0)' \
    'd = lanes_f64_load_rows(doubles, rows)' 'lanes_f64_store_rows(doubles, rows, d)' \
    'lanes_f64_int_load_rows(t.run, rows)'
refuses 'x = lanes_load(floats); LANES_LANE(float, &x, 0) = 1; i = lanes_load_rows(bytes, rows)' \
    'x = lanes_load(doubles)' 'x = lanes_gather(doubles, i)' 'i = lanes_int_load_rows(bytes, rows)' \
    'x = lanes_load_rows(t.signal, rows)' 'x = lanes_load_rows(t.x, rows)' 'x = lanes_undeclared(x)' \
    'LANES_LANE(double, &x, 0) = 1' 'w = LANES_BIT_CAST(lanes_u64, x)' \
    'LANES_FOR_ITEMS (items, floats, rows)' 'LANES_FOR_ITEMS (items, bytes, rows)'

frame='#include "containers.h"\nvoid f(ints s, const_ints c, hits_const t) { %s; }'
compiler="$c -Werror"
refuses 'LANES_AT(s, 0) = LANES_AT(LANES_CONVERT(const_ints, s), 1) + *t.run' 'LANES_AT(c, 0) = 1' \
    's = LANES_CONVERT(ints, c)' 's = LANES_CAST(ints, c)' 's = LANES_SPAN(ints, c.data, 1)' \
    's = LANES_SPAN(ints, (float *)0, 1)' 't.energy[0] = 1' '*t.label = ""'

for compiler in "$c" "$cxx"; do
    frame='#include "containers.h"\nvoid f(hits t, hits_const c) { %s; }'
    refuses 'LANES_FIELD(t, 0, x[1]) = LANES_FIELD(c, 0, layer)' 'LANES_FIELD(t, 1, run) = 1' \
        '(void)LANES_FIELD(t, 1, x)' 'LANES_FIELD(c, 0, energy) = 1'

    frame='#include <lanes/complex.h>\nvoid f(lanes_cdouble *z, lanes_cfloat *y, double *d,
        float *s, double (*p)[2], double _Complex *dc, float _Complex *sc, void *v) { %s; }'
    message='not complex numbers of that precision'
    refuses 'lanes_cdouble_import(z, d, 1); lanes_cdouble_import(z, p, 1); lanes_cfloat_import(y, v, 1);
        lanes_cdouble_export(dc, z, 1); lanes_cfloat_export(sc, y, 1); lanes_cfloat_import(y, y, 1)' \
        'lanes_cdouble_import(z, sc, 1)' 'lanes_cdouble_import(z, s, 1)' 'lanes_cdouble_export(y, z, 1)' \
        'lanes_cfloat_import(y, d, 1)' 'lanes_cfloat_export(dc, y, 1)'

    frame='#include "containers.h"\n#define F(COLUMN, ARRAY, SCALAR) COLUMN(char, layer) %s
LANES_VIEW(view, F, hits);'
    refuses 'ARRAY(float, x, 3) SCALAR(const char *, label)' 'COLUMN(int32_t, run)' \
        'COLUMN(int64_t, energy)' 'SCALAR(float, run)' 'ARRAY(int32_t, x, 3)' 'ARRAY(float, x, 2)' \
        'COLUMN(float, x)'
    frame='#include "containers.h"\n%s(view, ENERGY_FIELDS, hits_const);'
    refuses LANES_CONST_VIEW LANES_VIEW

    frame='#include <lanes/table.h>\n#define ARRAY(T) T *
#define F(COLUMN, ARRAY, SCALAR) COLUMN(int, a) ARRAY(int, b, 2) %s SCALAR(int, z)
LANES_TABLE(table, F);'
    for slip in 'COLUMN(double y)' 'COLUMN(y, double)' 'COLUMN(double, y, 3)' 'ARRAY(double, y)' \
        'ARRAY(double, 3, y)' ';' ',' 'COLUM(double, y)' 'COLUMN(int, rows)' 'SCALAR(int, layout)' \
        'COLUMN(double, y[3])' 'ARRAY(double, y, 0)'; do
        message='but found\|is no name\|must be positive'
        refuses '' "$slip"
        [ "$(printf '%s\n' "$said" | grep -c 'error:')" = 1 ] || fail "'$slip' gives many errors"
    done
done

frame='#include <lanes/complex.h>\n#include <complex>\nvoid f(std::complex<float> s) { %s; }'
message='not complex numbers of that precision'
refuses 'lanes_cfloat_to<std::complex<float>>(lanes_cfloat_from(s))' 'lanes_cdouble_from(s)' \
    'lanes_cfloat_to<std::complex<double>>({})' 'lanes_cdouble_import(nullptr, &s, 1)'
