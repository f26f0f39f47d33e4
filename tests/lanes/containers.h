/* The tables and spans of the tests, and kernels that use them with checks on. */
#ifndef CONTAINERS_H
#define CONTAINERS_H

#include <lanes/complex.h>
#include <lanes/launch.h>
#include <lanes/span.h>
#include <lanes/sum.h>
#include <lanes/table.h>

#define HIT_FIELDS(COLUMN, ARRAY, SCALAR)                                                          \
    COLUMN(double, energy)                                                                         \
    SCALAR(int32_t, run)                                                                           \
    ARRAY(float, x, 3)                                                                             \
    COLUMN(char, layer)                                                                            \
    COLUMN(lanes_cdouble, signal)                                                                  \
    SCALAR(const char *, label)
LANES_TABLE(hits, HIT_FIELDS);

#define ENERGY_FIELDS(COLUMN, ARRAY, SCALAR) COLUMN(double, energy)
LANES_VIEW(energies, ENERGY_FIELDS, hits);

#define POSITION_FIELDS(COLUMN, ARRAY, SCALAR) ARRAY(float, x, 3) SCALAR(int32_t, run)
LANES_CONST_VIEW(positions, POSITION_FIELDS, hits_const);

/* Sets each energy to run * x[2], and makes `reversed` the old rows in reverse. */
typedef struct {
    hits_const original;
    hits reversed;
    positions in;
    energies out;
} table_args;

typedef struct {
    int32_t x, y, z;
} triple;

typedef LANES_SPAN_OF(int32_t) ints;
typedef LANES_SPAN_OF(const int32_t) const_ints;
typedef LANES_SPAN_OF(const unsigned char) const_bytes;
typedef LANES_SPAN_OF(const triple) const_triples;
typedef LANES_SPAN_OF(const int64_t) const_longs;
typedef LANES_SPAN_OF(lanes_sum) sums;

/* FACT(expression), where s spans the integers 0 to 9. */
#define SPAN_FACTS(FACT)                                                                           \
    FACT(LANES_SIZE(s) == 10 && LANES_AT(s, 0) == 0 && LANES_AT(s, 9) == 9)                        \
    FACT(LANES_HAS(s, 9) && !LANES_HAS(s, 10) && !LANES_HAS(s, SIZE_MAX))                          \
    FACT(LANES_RANGE(s, 3, 7) == s.data + 3 && LANES_RANGE(s, 10, 0) == s.data + 10)               \
    FACT(LANES_SIZE(LANES_SLICE(s, 2, 3)) == 3 && LANES_AT(LANES_SLICE(s, 2, 3), 2) == 4)          \
    FACT(LANES_SIZE(LANES_OFFSET(s, 10)) == 0 && LANES_AT(LANES_OFFSET(s, 4), 5) == 9)             \
    FACT(LANES_SIZE(LANES_OFFSET(LANES_OFFSET(s, 7), -7)) == 10)                                   \
    FACT(LANES_OFFSET_OF(LANES_OFFSET(s, 7)) == 7 && LANES_OFFSET_OF(LANES_SLICE(s, 2, 3)) == 0)   \
    FACT(LANES_BASE(LANES_OFFSET(LANES_SLICE(s, 2, 3), 3)).data == s.data + 2)                     \
    FACT(LANES_SIZE(LANES_BASE(LANES_OFFSET(s, 4))) == 10)                                         \
    FACT(LANES_AT(LANES_BASE(LANES_CAST(const_triples, LANES_OFFSET(s, 4))), 0).x == 1)            \
    FACT(LANES_DIFFERENCE(LANES_OFFSET(s, 10), s) == 10)                                           \
    FACT(LANES_DIFFERENCE(s, LANES_SLICE(s, 4, 1)) == -4)                                          \
    FACT(LANES_COMPARE(s, s) == 0 && LANES_COMPARE(s, LANES_OFFSET(s, 1)) < 0)                     \
    FACT(LANES_COMPARE(LANES_SLICE(s, 5, 1), LANES_SLICE(s, 0, 1)) > 0)                            \
    FACT(LANES_AT(LANES_CONVERT(const_ints, s), 6) == 6)                                           \
    FACT(LANES_SIZE(LANES_CAST(const_bytes, s)) == 40)                                             \
    FACT(LANES_AT(LANES_CAST(const_bytes, s), 36) == 9)                                            \
    FACT(LANES_SIZE(LANES_CAST(const_triples, s)) == 3)                                            \
    FACT(LANES_AT(LANES_CAST(const_triples, s), 2).z == 8)                                         \
    FACT(LANES_SIZE(LANES_CAST(const_ints, LANES_CAST(const_triples, s))) == 10)                   \
    FACT(LANES_SIZE(LANES_SPAN(ints, s.data + 1, 2)) == 2)                                         \
    FACT(LANES_SIZE(LANES_SLICE(LANES_SPAN(ints, (int32_t *)NULL, 0), 0, 0)) == 0)                 \
    FACT((LANES_AT(s, calls++) = 5, calls == 1 && s.data[0] == 5))                                 \
    FACT((LANES_AT((calls++, s), 1) == 1 && calls == 2))

typedef struct {
    ints s;
    bool *holds; /* for each fact */
} span_args;

/* VIOLATION(expression, report), where s is as above and t a table of 5 rows. m is true in the
 * last lane, where `last` is 4; its other lanes are 0. */
#define VIOLATIONS(VIOLATION)                                                                      \
    VIOLATION(LANES_AT(s, 10), "index 10 is out of bounds for size 10")                            \
    VIOLATION(LANES_AT(s, SIZE_MAX), "index -1 is out of bounds for size 10")                      \
    VIOLATION(LANES_AT(s, (size_t)1 << 32), "index 4294967296 is out of bounds for size 10")       \
    VIOLATION(LANES_AT(LANES_SLICE(s, 2, 3), 3), "index 3 is out of bounds for size 3")            \
    VIOLATION(*LANES_RANGE(s, 7, 4), "range up to 11 is out of bounds for size 10")                \
    VIOLATION(*LANES_RANGE(s, 11, 0), "range from 11 is out of bounds for size 10")                \
    VIOLATION(*LANES_SLICE(s, 2, SIZE_MAX).data, "range up to 1 is out of bounds for size 10")     \
    VIOLATION(*LANES_OFFSET(s, 11).data, "offset 11 is out of bounds for size 10")                 \
    VIOLATION(*LANES_OFFSET(LANES_SLICE(s, 2, 3), -1).data,                                        \
              "offset -1 is out of bounds for size 0")                                             \
    VIOLATION(LANES_DIFFERENCE(LANES_SLICE(s, 6, 1), LANES_SLICE(s, 0, 2)),                        \
              "difference 6 is out of bounds for size 2")                                          \
    VIOLATION(LANES_AT(LANES_CAST(const_triples, s), 3).x, "index 3 is out of bounds for size 3")  \
    VIOLATION(*LANES_CAST(const_longs, LANES_OFFSET(s, 1)).data,                                   \
              "pointer is 4 bytes past an alignment of 8")                                         \
    VIOLATION(*LANES_SPAN(ints, s.data, SIZE_MAX).data,                                            \
              "count -1 is more than 2305843009213693951")                                         \
    VIOLATION(t.layer[LANES_ROW(t, 5)], "index 5 is out of bounds for size 5")                     \
    VIOLATION(LANES_ROWS(t, rows).count, "range up to 6 is out of bounds for size 5")              \
    VIOLATION(LANES_FIELD(t, 5, x[1]), "index 5 is out of bounds for size 5")                      \
    VIOLATION(lanes_int_get(LANES_INDICES(last, 4), 0), "index 4 is out of bounds for size 4")     \
    VIOLATION(lanes_int_get(LANES_GATHER(s, last + 6), 0),                                         \
              "index 10 is out of bounds for size 10")                                             \
    VIOLATION(lanes_int_get(LANES_GATHER_IF(m, s, -last), 0),                                      \
              "index -4 is out of bounds for size 10")                                             \
    VIOLATION((LANES_SCATTER(s, 3 * last, last), 0), "index 12 is out of bounds for size 10")      \
    VIOLATION((LANES_SCATTER_IF(m, s, last - 5, last), 0),                                         \
              "index -1 is out of bounds for size 10")                                             \
    VIOLATION((LANES_ATOMIC_SCATTER_ADD(m, s, 4 * last, last), 0),                                 \
              "index 16 is out of bounds for size 10")                                             \
    VIOLATION((LANES_HISTOGRAM_ADD(m, LANES_CAST(sums, s), last, lanes_zero()), 0),                \
              "index 4 is out of bounds for size 0")                                               \
    VIOLATION(count_items(t, 2, 1), "row has -1 items, outside 0 to 1073741824")                   \
    VIOLATION(count_items(t, 2, 6), "range up to 6 is out of bounds for size 5")                   \
    VIOLATION(hits_get(t, 7).layer, "index 7 is out of bounds for size 5")

typedef struct {
    int which;
    ints s;
    hits t;
} violation_args;

LANES_DECLARE_KERNEL(use_tables);
LANES_DECLARE_KERNEL(use_spans);
LANES_DECLARE_KERNEL(violate);

#endif
