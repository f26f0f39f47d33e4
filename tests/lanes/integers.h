/* The four integer types. Operands and results travel as uint64_t, converted as by a C cast. */
#ifndef INTEGERS_H
#define INTEGERS_H

#include "precision.h"

#include <lanes/launch.h>

#define INTEGER_TYPES(TYPE, ...)                                                                   \
    TYPE(int, int32_t, __VA_ARGS__)                                                                \
    TYPE(u32, uint32_t, __VA_ARGS__)                                                               \
    TYPE(i64, int64_t, __VA_ARGS__)                                                                \
    TYPE(u64, uint64_t, __VA_ARGS__)

/* OP(name, type, its scalar, on lanes, on scalars): a and b are of that type. */
#define ANY_INTEGER_OPS(K, T, OP)                                                                  \
    OP(cast, K, T, a, a)                                                                           \
    OP(broadcast, K, T, lanes_##K##_broadcast((T)-5), (T)-5)                                       \
    OP(eq, K, T, lanes_##K##_select(lanes_##K##_eq(a, b), 1, 0), a == b)                           \
    OP(ne, K, T, lanes_##K##_select(lanes_##K##_ne(a, b), 1, 0), a != b)                           \
    OP(lt, K, T, lanes_##K##_select(lanes_##K##_lt(a, b), 1, 0), a < b)                            \
    OP(le, K, T, lanes_##K##_select(lanes_##K##_le(a, b), 1, 0), a <= b)                           \
    OP(gt, K, T, lanes_##K##_select(lanes_##K##_gt(a, 1), a, 7), a > 1 ? a : 7)                    \
    OP(ge, K, T, lanes_##K##_select(lanes_##K##_ge(1, b), 7, b), 1 >= b ? 7 : b)                   \
    OP(min, K, T, lanes_##K##_min(a, b), a < b ? a : b)                                            \
    OP(max, K, T, lanes_##K##_max(a, b), a > b ? a : b)                                            \
    OP(shift, K, T, a >> 3 ^ a >> (b & 31), a >> 3 ^ a >> (b & 31))                                \
    OP(divide, K, T, a / ((b & 0xffff) + 1) + a % 7 / 8, a / ((b & 0xffff) + 1) + a % 7 / 8)       \
    OP(by_real, K, T, LANES_VALUE_CAST(lanes_##K, LANES_VALUE_CAST(lanes_real, a) / 4 * 3),        \
       (T)((real)a / 4 * 3))

#define UNSIGNED_OPS(K, T, OP)                                                                     \
    OP(wrap, K, T, (a + b) * (a - b) * 0x9E3779B9u - (a << 31),                                    \
       (a + b) * (a - b) * 0x9E3779B9u - (a << 31))                                                \
    OP(rotl, K, T, lanes_##K##_rotl(a, b), rotated(a, b, 8 * sizeof(T)))                           \
    OP(rotr, K, T, lanes_##K##_rotr(a, 13), rotated(a, 8 * sizeof(T) - 13, 8 * sizeof(T)))         \
    OP(mul_high, K, T, lanes_##K##_mul_high(a, b), (T)((__uint128_t)a * b >> 8 * sizeof(T)))

#define INTEGER_OPS(OP)                                                                            \
    INTEGER_TYPES(ANY_INTEGER_OPS, OP)                                                             \
    UNSIGNED_OPS(u32, uint32_t, OP)                                                                \
    UNSIGNED_OPS(u64, uint64_t, OP)                                                                \
    OP(abs, i64, int64_t, lanes_i64_abs(a | 1), llabs(a | 1))                                      \
    OP(mul_wide, u32, uint32_t, lanes_u32_mul_wide(a, b), (uint64_t)a *b)                          \
    OP(mul_32, u64, uint64_t, lanes_u64_mul_32(a, b), (uint64_t)(uint32_t)a *(uint32_t)b)          \
    OP(bit_cast, u32, uint32_t, LANES_BIT_CAST(lanes_int, a) >> 4, (int32_t)a >> 4)                \
    OP(encoding, u32, uint32_t, lanes_to_bits(LANES_VALUE_CAST(lanes_real, a)), encoding((real)a))

#define AS_INTEGER_ENUMERATOR(name, K, ...) INTEGER_##K##_##name,
typedef enum { INTEGER_OPS(AS_INTEGER_ENUMERATOR) INTEGER_OP_COUNT } integer_op;

typedef struct {
    integer_op op;
    size_t count;
    const uint64_t *a, *b;
    uint64_t *result;
} integer_args;

/* One group's work on one type. All but `x` are results. */
#define AS_GROUP_RECORD(K, T, ...)                                                                 \
    struct {                                                                                       \
        T x[LANES_MAX_WIDTH], set[LANES_MAX_WIDTH], shuffle[LANES_MAX_WIDTH];                      \
        T gather[LANES_MAX_WIDTH], gather_if[LANES_MAX_WIDTH], scatter[LANES_MAX_WIDTH];           \
        T scatter_if[LANES_MAX_WIDTH], compress[LANES_MAX_WIDTH], strided[2 * LANES_MAX_WIDTH];    \
        T get, sum, min, max, compressed, total, old_total, bins[2];                               \
    } of_##K;
typedef struct {
    int32_t permutation[LANES_MAX_WIDTH];
    bool truth[LANES_MAX_WIDTH];
    INTEGER_TYPES(AS_GROUP_RECORD, )
} integer_group;

typedef struct {
    integer_group *group;
} integer_group_args;

LANES_DECLARE_KERNEL(integers);
LANES_DECLARE_KERNEL(integer_groups);

#endif
