/* Columns of every type, by rows and by the items of jagged rows. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "precision.h"

#include <lanes/launch.h>

enum { MOST_ROWS = 100, MOST_ITEMS = 2000 };

/* TYPE(name, the column's type, the lanes that it loads as) */
#define NUMBER_TYPES(TYPE)                                                                         \
    TYPE(doubles, double, lanes_real)                                                              \
    TYPE(floats, float, lanes_real)                                                                \
    TYPE(chars, char, lanes_int)                                                                   \
    TYPE(int8s, int8_t, lanes_int)                                                                 \
    TYPE(uint8s, uint8_t, lanes_int)                                                               \
    TYPE(int16s, int16_t, lanes_int)                                                               \
    TYPE(uint16s, uint16_t, lanes_int)                                                             \
    TYPE(ints, int32_t, lanes_int)                                                                 \
    TYPE(uint32s, uint32_t, lanes_u32)                                                             \
    TYPE(int64s, int64_t, lanes_i64)                                                               \
    TYPE(sizes, size_t, lanes_u64)                                                                 \
    TYPE(long_longs, long long, lanes_i64)                                                         \
    TYPE(unsigned_long_longs, unsigned long long, lanes_u64)

#define AS_POINTER(name, T, lanes) T *name;
typedef struct {
    NUMBER_TYPES(AS_POINTER)
    bool *bools;
} column_set;

/* Divides each number by 3 and negates each truth value, in rows or, given offsets, in items. In
 * rows it also takes 1 from `precise`, in double precision, and copies `narrow` with a stride. */
typedef struct {
    size_t count;
    const uint32_t *offsets;
    bool row_by_row;
    column_set columns;
    double *precise;
    int16_t *narrow;
} column_args;

/* For each row: its items as the digits of a number, in order; the sum of item times position, by
 * each loop; the
 * number of pairs of equal items; and its length. */
typedef struct {
    size_t count;
    const int32_t *offsets;
    const size_t *wide_offsets;
    const uint8_t *digit;
    uint64_t *number;
    real *moment, *row_moment;
    int32_t *pairs, *length;
} jagged_args;

LANES_DECLARE_KERNEL(change_columns);
LANES_DECLARE_KERNEL(reduce_items);

#endif
