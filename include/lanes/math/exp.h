/* The exponential, and what is made of it. */

/* x = k log 2 + r, with |r| < 0.347. r is rounded from head + tail. */
typedef struct {
    LANES_V shifted_k, r, head, tail;
} LANES_(exp_argument_);

LANES_INLINE LANES_(exp_argument_) LANES_(reduce_exp_)(LANES_V x, LANES_V x_lo) {
    LANES_(exp_argument_) a;
    a.shifted_k = LANES_(mul_add)(x, LANES_ALL_(1.4426950408889634), LANES_SHIFT_);
    LANES_V k = a.shifted_k - LANES_SHIFT_;
    a.head = LANES_(mul_add)(k, -LANES_LN2_HI_, x);
    a.tail = LANES_(mul_add)(k, -LANES_LN2_LO_, x_lo);
    a.r = a.head + a.tail;
    return a;
}

/* exp(r) - 1 - head. */
LANES_INLINE LANES_V LANES_(exp_rest_)(LANES_V r, LANES_V tail) {
    LANES_COEFFICIENTS_(c, EXP);
    return LANES_(mul_add)(r * r, LANES_POLYNOMIAL_(r, c), tail);
}

LANES_INLINE LANES_V LANES_(exp_of_r_)(LANES_(exp_argument_) a) {
    return (LANES_S)1 + (a.head + LANES_(exp_rest_)(a.r, a.tail));
}

/* Whether exp(x) / 2 and exp(-x) / 2 are normal. */
LANES_INLINE LANES_M LANES_(is_near_)(LANES_V x) {
    return LANES_(le)(LANES_(abs)(x), LANES_CONSTANT_(707, 86));
}

/* y * 2^k, for the k of any x: in two steps, of which the last may overflow or underflow. */
LANES_INLINE LANES_V LANES_(scale_far_)(LANES_V y, LANES_V shifted_k, LANES_V x) {
    const LANES_V one = LANES_ALL_(1), zero = LANES_(zero)();
    LANES_M beyond = LANES_(gt)(LANES_(abs)(x), LANES_CONSTANT_(760, 110));
    LANES_V k = LANES_(select)(beyond, zero, shifted_k - LANES_SHIFT_);
    LANES_V half = LANES_(mul_add)(k, LANES_ALL_(0.5), LANES_SHIFT_);
    LANES_V rest = k - (half - LANES_SHIFT_) + LANES_SHIFT_;
    y = LANES_(product_)(y * LANES_(scale_)(one, half), LANES_(scale_)(one, rest));
    return LANES_(select)(beyond, LANES_(select)(LANES_(gt)(x, zero), LANES_ALL_(INFINITY), zero),
                          y);
}

LANES_INLINE LANES_V LANES_(exp)(LANES_V x) {
    LANES_(exp_argument_) a = LANES_(reduce_exp_)(x, LANES_(zero)());
    LANES_V y = LANES_(exp_of_r_)(a);
    if (LANES_(usually_)(LANES_(is_near_)(x)))
        return LANES_(scale_)(y, a.shifted_k);
    return LANES_(scale_far_)(y, a.shifted_k, x);
}

/* (2^k - 1) + 2^k head + 2^k rest, for an x that is near. */
LANES_INLINE LANES_PAIR_ LANES_(expm1_pair_)(LANES_(exp_argument_) a) {
    LANES_V power = LANES_(scale_)(LANES_ALL_(1), a.shifted_k);
    LANES_PAIR_ sum = LANES_(exact_sum_)(power - (LANES_S)1, LANES_(product_)(power, a.head));
    return LANES_(pair_)(sum.hi, LANES_(mul_add)(power, LANES_(exp_rest_)(a.r, a.tail), sum.lo));
}

/* `a` with k = 0 in the lanes that are not near, so that 2^k is a number there too. */
LANES_INLINE LANES_(exp_argument_) LANES_(only_near_)(LANES_(exp_argument_) a, LANES_M near) {
    a.shifted_k = LANES_(select)(near, a.shifted_k, LANES_SHIFT_);
    return a;
}

LANES_INLINE LANES_V LANES_(expm1)(LANES_V x) {
    LANES_M near = LANES_(is_near_)(x);
    LANES_(exp_argument_) a = LANES_(reduce_exp_)(x, LANES_(zero)());
    LANES_PAIR_ sum = LANES_(expm1_pair_)(LANES_(only_near_)(a, near));
    LANES_V y = LANES_(copysign)(sum.hi + sum.lo, x);
    if (LANES_(usually_)(near))
        return y;
    LANES_V far = LANES_(scale_far_)(LANES_(exp_of_r_)(a), a.shifted_k, x);
    return LANES_(select)(near, y, far - (LANES_S)1);
}

/* (exp(x) + sign * exp(-x)) / 2, for x >= 0. The two share the chains of their polynomial. */
LANES_INLINE LANES_V LANES_(hyperbolic_)(LANES_V x, LANES_S sign) {
    LANES_M near = LANES_(is_near_)(x);
    LANES_(exp_argument_) a = LANES_(reduce_exp_)(x, LANES_(zero)());
    LANES_V k = LANES_(only_near_)(a, near).shifted_k;
    LANES_V up = LANES_(scale_)(LANES_ALL_(0.5), k);
    LANES_V down = LANES_(scale_)(LANES_ALL_(sign / 2), (LANES_S)2 * LANES_SHIFT_ - k);
    LANES_PAIR_ first = LANES_(exact_sum_)(up, down);
    LANES_V rest = LANES_(mul_add)(down, LANES_(exp_rest_)(-a.r, -a.tail), first.lo);
    rest = LANES_(mul_add)(up, LANES_(exp_rest_)(a.r, a.tail), rest);
    rest = LANES_(neg_mul_add)(down, a.head, rest);
    LANES_V y = LANES_(mul_add)(up, a.head, first.hi) + rest;
    if (LANES_(usually_)(near))
        return y;
    LANES_V far = LANES_(scale_far_)(LANES_(exp_of_r_)(a), a.shifted_k - (LANES_S)1, x);
    return LANES_(select)(near, y, far);
}

LANES_INLINE LANES_V LANES_(sinh)(LANES_V x) {
    return LANES_(copysign)(LANES_(hyperbolic_)(LANES_(abs)(x), -1), x);
}

LANES_INLINE LANES_V LANES_(cosh)(LANES_V x) {
    return LANES_(hyperbolic_)(LANES_(abs)(x), 1);
}

/* -tanh |x| = e / (2 + e), with e = expm1(-2 |x|). */
LANES_INLINE LANES_V LANES_(tanh)(LANES_V x) {
    LANES_V a = LANES_(at_most_)(LANES_(abs)(x), LANES_ALL_(20));
    LANES_PAIR_ e = LANES_(expm1_pair_)(LANES_(reduce_exp_)((LANES_S)-2 * a, LANES_(zero)()));
    e = LANES_(exact_sum_)(e.hi, e.lo);
    LANES_PAIR_ two = LANES_(pair_)(LANES_ALL_(2), LANES_(zero)());
    LANES_PAIR_ q = LANES_(pair_div_)(e, LANES_(pair_add_)(two, e));
    return LANES_(copysign)(q.hi + q.lo, x);
}

LANES_INLINE LANES_V LANES_(erf)(LANES_V x) {
    LANES_COEFFICIENTS_(inner, ERF);
    LANES_COEFFICIENTS_(outer, ERFC);
    const LANES_V one = LANES_ALL_(1);
    LANES_V a = LANES_(at_most_)(LANES_(abs)(x), LANES_CONSTANT_(6, 4)); /* where it rounds to 1 */
    LANES_V below_one = LANES_(mul_add)(a, LANES_POLYNOMIAL_(a * a, inner), a);
    LANES_V above_one = one - LANES_(exp)(LANES_POLYNOMIAL_(a - one, outer));
    return LANES_(copysign)(LANES_(select)(LANES_(lt)(a, one), below_one, above_one), x);
}
