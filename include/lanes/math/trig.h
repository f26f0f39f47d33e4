/* Sine, cosine and tangent. */

/* x = k pi/2 + r - excess, where |r| is at most about pi/4 and `excess` is far smaller. */
typedef struct {
    LANES_V shifted_k, r, excess;
} LANES_(angle_);

/* Up to here, pi/2 in three reals gives r in full, however near x is to a multiple. */
#define LANES_HUGE_ANGLE_ LANES_PICK_(33554432, 32768)

/* Valid in the lanes that are huge, and NaN in those that are infinite. */
LANES_NOINLINE LANES_(angle_) LANES_(reduce_huge_)(LANES_V x) {
    LANES_(angle_) a = {LANES_SHIFT_, LANES_ALL_(NAN), LANES_(zero)()};
    LANES_FOR_LANES (lane, LANES_(width)()) {
        double own = LANES_LANE(LANES_S, &x, lane), sign = copysign(1.0, own);
        if (fabs(own) > LANES_HUGE_ANGLE_ && fabs(own) <= DBL_MAX) {
            lanes_huge_angle_ huge = lanes_reduce_huge_angle_(fabs(own));
            LANES_S r = (LANES_S)huge.hi;
            LANES_LANE(LANES_S, &a.shifted_k, lane) += (LANES_S)(sign * huge.quadrant);
            LANES_LANE(LANES_S, &a.r, lane) = (LANES_S)sign * r;
            LANES_LANE(LANES_S, &a.excess, lane) = (LANES_S)(sign * (r - huge.hi - huge.lo));
        }
    }
    return a;
}

LANES_INLINE LANES_(angle_) LANES_(reduce_angle_)(LANES_V x) {
    /* The first is rounded down: a positive second term keeps the sign of a zero x. */
    const LANES_V half_pi[3] = {LANES_CONSTANT_(1.5707963267948966, 1.57079625f),
                                LANES_CONSTANT_(6.123233995736766e-17, 7.54979013e-08f),
                                LANES_CONSTANT_(-1.4973849048591698e-33, -1.71512451e-15f)};
    LANES_(angle_) a;
    a.shifted_k = LANES_(mul_add)(x, LANES_ALL_(0.6366197723675814), LANES_SHIFT_);
    LANES_V k = a.shifted_k - LANES_SHIFT_, first = LANES_(residual_)(k, -half_pi[0], x);
    a.r = first - LANES_(product_)(k, half_pi[1]);
    a.excess = LANES_(mul_add)(k, half_pi[2], LANES_(residual_)(k, half_pi[1], a.r - first));

    LANES_M modest = LANES_(mask_not)(LANES_(gt)(LANES_(abs)(x), LANES_ALL_(LANES_HUGE_ANGLE_)));
    if (LANES_(usually_)(modest))
        return a;
    LANES_(angle_) huge = LANES_(reduce_huge_)(x);
    a.shifted_k = LANES_(select)(modest, a.shifted_k, huge.shifted_k);
    a.r = LANES_(select)(modest, a.r, huge.r);
    a.excess = LANES_(select)(modest, a.excess, huge.excess);
    return a;
}

/* The sine and cosine of r - excess. Their low parts are up to an eighth of the high ones. */
LANES_INLINE void LANES_(sincos_pairs_)(LANES_(angle_) a, LANES_PAIR_ *sine, LANES_PAIR_ *cosine) {
    LANES_COEFFICIENTS_(odd, SIN);
    LANES_COEFFICIENTS_(even, COS);
    const LANES_V one = LANES_ALL_(1), minus_half = LANES_ALL_(-0.5);
    LANES_V z = a.r * a.r, w = LANES_(mul_add)(z, minus_half, one);
    *sine = LANES_(pair_)(a.r, -LANES_(mul_add)(a.r * z, LANES_POLYNOMIAL_(z, odd), a.excess * w));
    LANES_V lost = LANES_(mul_add)(a.r, a.excess, LANES_(mul_add)(z, minus_half, one - w));
    *cosine = LANES_(pair_)(w, LANES_(mul_add)(z * z, LANES_POLYNOMIAL_(z, even), lost));
}

/* Turns the point (cosine, sine) by k right angles. */
LANES_INLINE void LANES_(turn_)(LANES_V shifted_k, LANES_V *sine, LANES_V *cosine) {
    const LANES_(bits) sign = LANES_(to_bits)(LANES_ALL_(-0.0));
    LANES_(bits) k = LANES_(to_bits)(shifted_k);
    LANES_(bits) s = LANES_(to_bits)(*sine), c = LANES_(to_bits)(*cosine);
    LANES_(bits) swap = (s ^ c) & -(k & 1);
    *sine = LANES_(from_bits)(s ^ swap ^ (k << (LANES_BITS - 2) & sign));
    *cosine = LANES_(from_bits)(c ^ swap ^ ((k + 1) << (LANES_BITS - 2) & sign));
}

LANES_INLINE void LANES_(sincos)(LANES_V x, LANES_V *sine, LANES_V *cosine) {
    LANES_(angle_) a = LANES_(reduce_angle_)(x);
    LANES_PAIR_ s, c;
    LANES_(sincos_pairs_)(a, &s, &c);
    *sine = s.hi + s.lo;
    *cosine = c.hi + c.lo;
    LANES_(turn_)(a.shifted_k, sine, cosine);
}

LANES_INLINE LANES_V LANES_(sin)(LANES_V x) {
    LANES_V sine, cosine;
    LANES_(sincos)(x, &sine, &cosine);
    return sine;
}

LANES_INLINE LANES_V LANES_(cos)(LANES_V x) {
    LANES_V sine, cosine;
    LANES_(sincos)(x, &sine, &cosine);
    return cosine;
}

LANES_INLINE LANES_V LANES_(tan)(LANES_V x) {
    LANES_(angle_) a = LANES_(reduce_angle_)(x);
    LANES_PAIR_ s, c;
    LANES_(sincos_pairs_)(a, &s, &c);
    s = LANES_(exact_sum_)(s.hi, s.lo);
    c = LANES_(exact_sum_)(c.hi, c.lo);
    LANES_(turn_)(a.shifted_k, &s.hi, &c.hi);
    LANES_(turn_)(a.shifted_k, &s.lo, &c.lo);
    LANES_PAIR_ q = LANES_(pair_div_)(s, c);
    return LANES_(copysign)(q.hi + q.lo, q.hi);
}
