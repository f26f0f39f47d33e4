/* Lets a scalar stand for lanes in comparisons, select, min, max and the count of a rotation, as it
 * does beside an operator: lanes_select(lanes_lt(x, 0.5), x, 0). It is converted to the lanes'
 * element type. Where a lane value is itself a scalar, nothing is needed. */
#ifndef LANES_OPS_OPERANDS_H
#define LANES_OPS_OPERANDS_H
#if LANES_VECTOR_BYTES

#ifdef __cplusplus
extern "C++" {
template <typename Lanes> LANES_INLINE Lanes lanes_operand_(Lanes x) {
    return x;
}
template <typename Lanes> LANES_INLINE Lanes lanes_operand_(__typeof__(+Lanes()[0]) x) {
    return x - Lanes();
}
}
#define LANES_OPERAND_(type, x) lanes_operand_<type>(x)
#else
/* Through a variable, or the text of x would multiply at each level of nesting. */
#define LANES_OPERAND_(type, x) LANES_NAMED_OPERAND_(type, x, LANES_JOIN_(lanes_x_, __COUNTER__))
#define LANES_NAMED_OPERAND_(type, x, name)                                                        \
    __extension__({                                                                                \
        __auto_type name = (x);                                                                    \
        _Generic(name, type : name, default : LANES_SCALAR_OF_(type, name) - (type){0});           \
    })
#define LANES_SCALAR_OF_(type, x) ((__typeof__((type){0}[0])) _Generic(x, type : 0, default : x))
#endif

#define LANES_BOTH_(type, a, b) LANES_OPERAND_(type, a), LANES_OPERAND_(type, b)

#define lanes_eq(a, b) lanes_eq(LANES_BOTH_(lanes_real, a, b))
#define lanes_ne(a, b) lanes_ne(LANES_BOTH_(lanes_real, a, b))
#define lanes_lt(a, b) lanes_lt(LANES_BOTH_(lanes_real, a, b))
#define lanes_le(a, b) lanes_le(LANES_BOTH_(lanes_real, a, b))
#define lanes_gt(a, b) lanes_gt(LANES_BOTH_(lanes_real, a, b))
#define lanes_ge(a, b) lanes_ge(LANES_BOTH_(lanes_real, a, b))
#define lanes_min(a, b) lanes_min(LANES_BOTH_(lanes_real, a, b))
#define lanes_max(a, b) lanes_max(LANES_BOTH_(lanes_real, a, b))
#define lanes_select(m, a, b) lanes_select(m, LANES_BOTH_(lanes_real, a, b))

#define lanes_int_eq(a, b) lanes_int_eq(LANES_BOTH_(lanes_int, a, b))
#define lanes_int_ne(a, b) lanes_int_ne(LANES_BOTH_(lanes_int, a, b))
#define lanes_int_lt(a, b) lanes_int_lt(LANES_BOTH_(lanes_int, a, b))
#define lanes_int_le(a, b) lanes_int_le(LANES_BOTH_(lanes_int, a, b))
#define lanes_int_gt(a, b) lanes_int_gt(LANES_BOTH_(lanes_int, a, b))
#define lanes_int_ge(a, b) lanes_int_ge(LANES_BOTH_(lanes_int, a, b))
#define lanes_int_min(a, b) lanes_int_min(LANES_BOTH_(lanes_int, a, b))
#define lanes_int_max(a, b) lanes_int_max(LANES_BOTH_(lanes_int, a, b))
#define lanes_int_select(m, a, b) lanes_int_select(m, LANES_BOTH_(lanes_int, a, b))

#define lanes_u32_eq(a, b) lanes_u32_eq(LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_ne(a, b) lanes_u32_ne(LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_lt(a, b) lanes_u32_lt(LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_le(a, b) lanes_u32_le(LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_gt(a, b) lanes_u32_gt(LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_ge(a, b) lanes_u32_ge(LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_min(a, b) lanes_u32_min(LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_max(a, b) lanes_u32_max(LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_select(m, a, b) lanes_u32_select(m, LANES_BOTH_(lanes_u32, a, b))
#define lanes_u32_rotl(x, n) lanes_u32_rotl(LANES_BOTH_(lanes_u32, x, n))
#define lanes_u32_rotr(x, n) lanes_u32_rotr(LANES_BOTH_(lanes_u32, x, n))

#define lanes_i64_eq(a, b) lanes_i64_eq(LANES_BOTH_(lanes_i64, a, b))
#define lanes_i64_ne(a, b) lanes_i64_ne(LANES_BOTH_(lanes_i64, a, b))
#define lanes_i64_lt(a, b) lanes_i64_lt(LANES_BOTH_(lanes_i64, a, b))
#define lanes_i64_le(a, b) lanes_i64_le(LANES_BOTH_(lanes_i64, a, b))
#define lanes_i64_gt(a, b) lanes_i64_gt(LANES_BOTH_(lanes_i64, a, b))
#define lanes_i64_ge(a, b) lanes_i64_ge(LANES_BOTH_(lanes_i64, a, b))
#define lanes_i64_min(a, b) lanes_i64_min(LANES_BOTH_(lanes_i64, a, b))
#define lanes_i64_max(a, b) lanes_i64_max(LANES_BOTH_(lanes_i64, a, b))
#define lanes_i64_select(m, a, b) lanes_i64_select(m, LANES_BOTH_(lanes_i64, a, b))

#define lanes_u64_eq(a, b) lanes_u64_eq(LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_ne(a, b) lanes_u64_ne(LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_lt(a, b) lanes_u64_lt(LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_le(a, b) lanes_u64_le(LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_gt(a, b) lanes_u64_gt(LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_ge(a, b) lanes_u64_ge(LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_min(a, b) lanes_u64_min(LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_max(a, b) lanes_u64_max(LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_select(m, a, b) lanes_u64_select(m, LANES_BOTH_(lanes_u64, a, b))
#define lanes_u64_rotl(x, n) lanes_u64_rotl(LANES_BOTH_(lanes_u64, x, n))
#define lanes_u64_rotr(x, n) lanes_u64_rotr(LANES_BOTH_(lanes_u64, x, n))

#define lanes_f64_eq(a, b) lanes_f64_eq(LANES_BOTH_(lanes_f64, a, b))
#define lanes_f64_ne(a, b) lanes_f64_ne(LANES_BOTH_(lanes_f64, a, b))
#define lanes_f64_lt(a, b) lanes_f64_lt(LANES_BOTH_(lanes_f64, a, b))
#define lanes_f64_le(a, b) lanes_f64_le(LANES_BOTH_(lanes_f64, a, b))
#define lanes_f64_gt(a, b) lanes_f64_gt(LANES_BOTH_(lanes_f64, a, b))
#define lanes_f64_ge(a, b) lanes_f64_ge(LANES_BOTH_(lanes_f64, a, b))
#define lanes_f64_min(a, b) lanes_f64_min(LANES_BOTH_(lanes_f64, a, b))
#define lanes_f64_max(a, b) lanes_f64_max(LANES_BOTH_(lanes_f64, a, b))
#define lanes_f64_select(m, a, b) lanes_f64_select(m, LANES_BOTH_(lanes_f64, a, b))

#define lanes_f64_int_eq(a, b) lanes_f64_int_eq(LANES_BOTH_(lanes_f64_int, a, b))
#define lanes_f64_int_ne(a, b) lanes_f64_int_ne(LANES_BOTH_(lanes_f64_int, a, b))
#define lanes_f64_int_lt(a, b) lanes_f64_int_lt(LANES_BOTH_(lanes_f64_int, a, b))
#define lanes_f64_int_le(a, b) lanes_f64_int_le(LANES_BOTH_(lanes_f64_int, a, b))
#define lanes_f64_int_gt(a, b) lanes_f64_int_gt(LANES_BOTH_(lanes_f64_int, a, b))
#define lanes_f64_int_ge(a, b) lanes_f64_int_ge(LANES_BOTH_(lanes_f64_int, a, b))
#define lanes_f64_int_min(a, b) lanes_f64_int_min(LANES_BOTH_(lanes_f64_int, a, b))
#define lanes_f64_int_max(a, b) lanes_f64_int_max(LANES_BOTH_(lanes_f64_int, a, b))
#define lanes_f64_int_select(m, a, b) lanes_f64_int_select(m, LANES_BOTH_(lanes_f64_int, a, b))

#define lanes_f64_u32_eq(a, b) lanes_f64_u32_eq(LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_ne(a, b) lanes_f64_u32_ne(LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_lt(a, b) lanes_f64_u32_lt(LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_le(a, b) lanes_f64_u32_le(LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_gt(a, b) lanes_f64_u32_gt(LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_ge(a, b) lanes_f64_u32_ge(LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_min(a, b) lanes_f64_u32_min(LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_max(a, b) lanes_f64_u32_max(LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_select(m, a, b) lanes_f64_u32_select(m, LANES_BOTH_(lanes_f64_u32, a, b))
#define lanes_f64_u32_rotl(x, n) lanes_f64_u32_rotl(LANES_BOTH_(lanes_f64_u32, x, n))
#define lanes_f64_u32_rotr(x, n) lanes_f64_u32_rotr(LANES_BOTH_(lanes_f64_u32, x, n))

#define lanes_f64_i64_eq(a, b) lanes_f64_i64_eq(LANES_BOTH_(lanes_f64_i64, a, b))
#define lanes_f64_i64_ne(a, b) lanes_f64_i64_ne(LANES_BOTH_(lanes_f64_i64, a, b))
#define lanes_f64_i64_lt(a, b) lanes_f64_i64_lt(LANES_BOTH_(lanes_f64_i64, a, b))
#define lanes_f64_i64_le(a, b) lanes_f64_i64_le(LANES_BOTH_(lanes_f64_i64, a, b))
#define lanes_f64_i64_gt(a, b) lanes_f64_i64_gt(LANES_BOTH_(lanes_f64_i64, a, b))
#define lanes_f64_i64_ge(a, b) lanes_f64_i64_ge(LANES_BOTH_(lanes_f64_i64, a, b))
#define lanes_f64_i64_min(a, b) lanes_f64_i64_min(LANES_BOTH_(lanes_f64_i64, a, b))
#define lanes_f64_i64_max(a, b) lanes_f64_i64_max(LANES_BOTH_(lanes_f64_i64, a, b))
#define lanes_f64_i64_select(m, a, b) lanes_f64_i64_select(m, LANES_BOTH_(lanes_f64_i64, a, b))

#define lanes_f64_u64_eq(a, b) lanes_f64_u64_eq(LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_ne(a, b) lanes_f64_u64_ne(LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_lt(a, b) lanes_f64_u64_lt(LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_le(a, b) lanes_f64_u64_le(LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_gt(a, b) lanes_f64_u64_gt(LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_ge(a, b) lanes_f64_u64_ge(LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_min(a, b) lanes_f64_u64_min(LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_max(a, b) lanes_f64_u64_max(LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_select(m, a, b) lanes_f64_u64_select(m, LANES_BOTH_(lanes_f64_u64, a, b))
#define lanes_f64_u64_rotl(x, n) lanes_f64_u64_rotl(LANES_BOTH_(lanes_f64_u64, x, n))
#define lanes_f64_u64_rotr(x, n) lanes_f64_u64_rotr(LANES_BOTH_(lanes_f64_u64, x, n))

#define lanes_f32_eq(a, b) lanes_f32_eq(LANES_BOTH_(lanes_f32, a, b))
#define lanes_f32_ne(a, b) lanes_f32_ne(LANES_BOTH_(lanes_f32, a, b))
#define lanes_f32_lt(a, b) lanes_f32_lt(LANES_BOTH_(lanes_f32, a, b))
#define lanes_f32_le(a, b) lanes_f32_le(LANES_BOTH_(lanes_f32, a, b))
#define lanes_f32_gt(a, b) lanes_f32_gt(LANES_BOTH_(lanes_f32, a, b))
#define lanes_f32_ge(a, b) lanes_f32_ge(LANES_BOTH_(lanes_f32, a, b))
#define lanes_f32_min(a, b) lanes_f32_min(LANES_BOTH_(lanes_f32, a, b))
#define lanes_f32_max(a, b) lanes_f32_max(LANES_BOTH_(lanes_f32, a, b))
#define lanes_f32_select(m, a, b) lanes_f32_select(m, LANES_BOTH_(lanes_f32, a, b))

#define lanes_f32_int_eq(a, b) lanes_f32_int_eq(LANES_BOTH_(lanes_f32_int, a, b))
#define lanes_f32_int_ne(a, b) lanes_f32_int_ne(LANES_BOTH_(lanes_f32_int, a, b))
#define lanes_f32_int_lt(a, b) lanes_f32_int_lt(LANES_BOTH_(lanes_f32_int, a, b))
#define lanes_f32_int_le(a, b) lanes_f32_int_le(LANES_BOTH_(lanes_f32_int, a, b))
#define lanes_f32_int_gt(a, b) lanes_f32_int_gt(LANES_BOTH_(lanes_f32_int, a, b))
#define lanes_f32_int_ge(a, b) lanes_f32_int_ge(LANES_BOTH_(lanes_f32_int, a, b))
#define lanes_f32_int_min(a, b) lanes_f32_int_min(LANES_BOTH_(lanes_f32_int, a, b))
#define lanes_f32_int_max(a, b) lanes_f32_int_max(LANES_BOTH_(lanes_f32_int, a, b))
#define lanes_f32_int_select(m, a, b) lanes_f32_int_select(m, LANES_BOTH_(lanes_f32_int, a, b))

#define lanes_f32_u32_eq(a, b) lanes_f32_u32_eq(LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_ne(a, b) lanes_f32_u32_ne(LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_lt(a, b) lanes_f32_u32_lt(LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_le(a, b) lanes_f32_u32_le(LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_gt(a, b) lanes_f32_u32_gt(LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_ge(a, b) lanes_f32_u32_ge(LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_min(a, b) lanes_f32_u32_min(LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_max(a, b) lanes_f32_u32_max(LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_select(m, a, b) lanes_f32_u32_select(m, LANES_BOTH_(lanes_f32_u32, a, b))
#define lanes_f32_u32_rotl(x, n) lanes_f32_u32_rotl(LANES_BOTH_(lanes_f32_u32, x, n))
#define lanes_f32_u32_rotr(x, n) lanes_f32_u32_rotr(LANES_BOTH_(lanes_f32_u32, x, n))

#define lanes_f32_i64_eq(a, b) lanes_f32_i64_eq(LANES_BOTH_(lanes_f32_i64, a, b))
#define lanes_f32_i64_ne(a, b) lanes_f32_i64_ne(LANES_BOTH_(lanes_f32_i64, a, b))
#define lanes_f32_i64_lt(a, b) lanes_f32_i64_lt(LANES_BOTH_(lanes_f32_i64, a, b))
#define lanes_f32_i64_le(a, b) lanes_f32_i64_le(LANES_BOTH_(lanes_f32_i64, a, b))
#define lanes_f32_i64_gt(a, b) lanes_f32_i64_gt(LANES_BOTH_(lanes_f32_i64, a, b))
#define lanes_f32_i64_ge(a, b) lanes_f32_i64_ge(LANES_BOTH_(lanes_f32_i64, a, b))
#define lanes_f32_i64_min(a, b) lanes_f32_i64_min(LANES_BOTH_(lanes_f32_i64, a, b))
#define lanes_f32_i64_max(a, b) lanes_f32_i64_max(LANES_BOTH_(lanes_f32_i64, a, b))
#define lanes_f32_i64_select(m, a, b) lanes_f32_i64_select(m, LANES_BOTH_(lanes_f32_i64, a, b))

#define lanes_f32_u64_eq(a, b) lanes_f32_u64_eq(LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_ne(a, b) lanes_f32_u64_ne(LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_lt(a, b) lanes_f32_u64_lt(LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_le(a, b) lanes_f32_u64_le(LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_gt(a, b) lanes_f32_u64_gt(LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_ge(a, b) lanes_f32_u64_ge(LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_min(a, b) lanes_f32_u64_min(LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_max(a, b) lanes_f32_u64_max(LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_select(m, a, b) lanes_f32_u64_select(m, LANES_BOTH_(lanes_f32_u64, a, b))
#define lanes_f32_u64_rotl(x, n) lanes_f32_u64_rotl(LANES_BOTH_(lanes_f32_u64, x, n))
#define lanes_f32_u64_rotr(x, n) lanes_f32_u64_rotr(LANES_BOTH_(lanes_f32_u64, x, n))

#endif
#endif
