/* Columns of any arithmetic type, in the kernel's own family of lanes:
 *
 *     float, double                          lanes_real, converted
 *     integers of 8 and 16 bits, int32_t     lanes_int; a store keeps the low bits
 *     uint32_t, int64_t, uint64_t            lanes_u32, lanes_i64, lanes_u64
 *     bool                                   lanes_mask */
#ifndef LANES_OPS_COLUMNS_H
#define LANES_OPS_COLUMNS_H

#include <limits.h>

/* X(argument, type, its name, the lanes_load_* that reads it, that one's element, the lanes,
 * their functions' prefix) */
#define LANES_NUMBER_TYPES_(X, op)                                                                 \
    LANES_REAL_TYPES_(X, op)                                                                       \
    X(op, signed char, schar, int8s, int8_t, int, int_)                                            \
    X(op, unsigned char, uchar, uint8s, uint8_t, int, int_)                                        \
    X(op, short, short, int16s, int16_t, int, int_)                                                \
    X(op, unsigned short, ushort, uint16s, uint16_t, int, int_)                                    \
    X(op, int, int, ints, int32_t, int, int_)                                                      \
    X(op, unsigned, uint, uint32s, uint32_t, u32, u32_)                                            \
    X(op, long long, llong, int64s, int64_t, i64, i64_)                                            \
    X(op, unsigned long long, ullong, uint64s, uint64_t, u64, u64_)                                \
    LANES_CHAR_TYPE_(X, op) LANES_LONG_TYPES_(X, op)
#define LANES_COLUMN_TYPES_(X, op)                                                                 \
    LANES_NUMBER_TYPES_(X, op) X(op, bool, truth, bools, bool, mask, )

#if LANES_PRECISION == 64
#define LANES_REAL_TYPES_(X, op)                                                                   \
    X(op, double, scalar, doubles, double, real, ) X(op, float, float, floats, float, real, )
#else
#define LANES_REAL_TYPES_(X, op)                                                                   \
    X(op, float, scalar, floats, float, real, ) X(op, double, double, doubles, double, real, )
#endif

#if CHAR_MIN < 0
#define LANES_CHAR_TYPE_(X, op) X(op, char, char, int8s, int8_t, int, int_)
#else
#define LANES_CHAR_TYPE_(X, op) X(op, char, char, uint8s, uint8_t, int, int_)
#endif

#if LONG_MAX == INT64_MAX
#define LANES_LONG_TYPES_(X, op)                                                                   \
    X(op, long, long, int64s, int64_t, i64, i64_)                                                  \
    X(op, unsigned long, ulong, uint64s, uint64_t, u64, u64_)
#else
#define LANES_LONG_TYPES_(X, op)
#endif

/* LANES_TYPED_(op, name) names an operation's function for one type, and LANES_BY_TYPE_ picks it by
 * the type of a pointer; a void pointer is to lanes_scalar. */
#ifdef __cplusplus
#define LANES_TYPED_(op, name) lanes_##op##_
#define LANES_BY_TYPE_(TYPES, op, pointer) lanes_##op##_
#else
#define LANES_TYPED_(op, name) lanes_##op##_##name##_
#define LANES_BY_TYPE_(TYPES, op, pointer)                                                         \
    _Generic(pointer, TYPES(LANES_TYPE_CASE_, op) default : LANES_TYPED_(op, scalar))
#define LANES_TYPE_CASE_(op, T, name, ...)                                                         \
    T * : LANES_TYPED_(op, name), const T * : LANES_TYPED_(op, name),
#endif

#define LANES_ROW_ACCESS_(op, T, name, plural, E, kind, prefix)                                    \
    LANES_INLINE lanes_##kind LANES_TYPED_(load_rows, name)(const T *column, lanes_rows rows) {    \
        return lanes_load_##plural((const E *)column + rows.first, 1, rows.count);                 \
    }                                                                                              \
    LANES_INLINE void LANES_TYPED_(store_rows, name)(T * column, lanes_rows rows,                  \
                                                     lanes_##kind x) {                             \
        lanes_store_##plural((E *)column + rows.first, 1, rows.count, x);                          \
    }
LANES_BEGIN_OVERLOADS_
LANES_COLUMN_TYPES_(LANES_ROW_ACCESS_, )
LANES_END_OVERLOADS_

/* The current rows of such a column, in LANES_FOR_ROWS. */
#define lanes_load_rows(column, ...)                                                               \
    LANES_BY_TYPE_(LANES_COLUMN_TYPES_, load_rows, column)(column, __VA_ARGS__)
#define lanes_store_rows(column, ...)                                                              \
    LANES_BY_TYPE_(LANES_COLUMN_TYPES_, store_rows, column)(column, __VA_ARGS__)

/* Part k of the current rows, as in lanes_get_part: a column of doubles at its full precision,
 * whatever the kernel's. */
LANES_INLINE lanes_f64 lanes_load_part(const double *column, lanes_rows rows, unsigned k) {
    size_t skipped = (size_t)k * lanes_f64_width();
    if (skipped >= rows.count) /* all its lanes are spare */
        skipped = rows.count ? rows.count - 1 : 0;
    return lanes_f64_load_n(column + rows.first + skipped, rows.count - skipped);
}

LANES_INLINE void lanes_store_part(double *column, lanes_rows rows, unsigned k, lanes_f64 x) {
    size_t skipped = (size_t)k * lanes_f64_width();
    if (skipped < rows.count)
        lanes_f64_store_n(column + rows.first + skipped, rows.count - skipped, x);
}

/* A turn of LANES_FOR_ROWS then has more rows than the family of doubles has lanes. */
#if LANES_PRECISION == 32
#define LANES_HALF_THE_ROWS_(call)                                                                 \
    __extension__({                                                                                \
        static_assert(false, "lanes_f64 holds half of these rows: use lanes_load_rows and "        \
                             "lanes_store_rows, or lanes_load_part and lanes_store_part");         \
        call;                                                                                      \
    })
#define lanes_f64_load_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_load_rows(__VA_ARGS__))
#define lanes_f64_store_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_store_rows(__VA_ARGS__))
#define lanes_f64_int_load_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_int_load_rows(__VA_ARGS__))
#define lanes_f64_int_store_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_int_store_rows(__VA_ARGS__))
#define lanes_f64_u32_load_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_u32_load_rows(__VA_ARGS__))
#define lanes_f64_u32_store_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_u32_store_rows(__VA_ARGS__))
#define lanes_f64_i64_load_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_i64_load_rows(__VA_ARGS__))
#define lanes_f64_i64_store_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_i64_store_rows(__VA_ARGS__))
#define lanes_f64_u64_load_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_u64_load_rows(__VA_ARGS__))
#define lanes_f64_u64_store_rows(...) LANES_HALF_THE_ROWS_(lanes_f64_u64_store_rows(__VA_ARGS__))
#endif

#endif
