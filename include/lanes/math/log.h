/* The logarithm, and what is made of it. */

/* x = 2^k m, with m from sqrt(1/2) to sqrt(2), and `special` is 0. If x is not positive and finite,
 * k and m are those of 1, and `special` is log(x). */
typedef struct {
    LANES_V k, m, special;
} LANES_(log_argument_);

LANES_INLINE LANES_M LANES_(is_positive_normal_)(LANES_V x) {
    return LANES_(mask_and)(LANES_(ge)(x, LANES_CONSTANT_(DBL_MIN, FLT_MIN)),
                            LANES_(le)(x, LANES_CONSTANT_(DBL_MAX, FLT_MAX)));
}

LANES_INLINE LANES_(log_argument_) LANES_(split_normal_)(LANES_V x) {
    const LANES_V integral = LANES_ALL_(1 / LANES_EPSILON_);
    const LANES_(bits) one = LANES_(to_bits)(LANES_ALL_(1));
    const LANES_(bits) least = LANES_(to_bits)(LANES_ALL_(46341.0 / 65536));
    /* The sum carries into the exponent if the fraction is over sqrt(2). */
    LANES_(bits) bits = LANES_(to_bits)(x) + (one - least);
    LANES_V biased = LANES_(from_bits)(bits >> LANES_FRACTION_BITS_ | LANES_(to_bits)(integral));
    LANES_(bits) fraction = bits & LANES_PICK_(UINT64_MAX >> 12, UINT32_MAX >> 9);
    LANES_V k = biased - (integral + LANES_CONSTANT_(1023, 127));
    LANES_(log_argument_) a = {k, LANES_(from_bits)(fraction + least), LANES_(zero)()};
    return a;
}

LANES_INLINE LANES_(log_argument_) LANES_(reduce_log_)(LANES_V x) {
    if (LANES_(usually_)(LANES_(is_positive_normal_)(x)))
        return LANES_(split_normal_)(x);
    const LANES_V zero = LANES_(zero)(), one = LANES_ALL_(1);
    LANES_M regular = LANES_(mask_and)(LANES_(gt)(x, zero), LANES_(is_finite)(x));
    LANES_V y = LANES_(select)(regular, x, one);
    LANES_M small = LANES_(lt)(y, one);
    y *= LANES_(select)(small, LANES_ALL_(1 / LANES_EPSILON_), one);
    LANES_(log_argument_) a = LANES_(split_normal_)(y);
    a.k -= LANES_(select)(small, LANES_ALL_(LANES_FRACTION_BITS_), zero);
    a.special =
        LANES_(select)(LANES_(lt)(x, zero), LANES_ALL_(NAN), LANES_(select)(regular, zero, x));
    a.special = LANES_(select)(LANES_(eq)(x, zero), LANES_ALL_(-INFINITY), a.special);
    return a;
}

/* With f = m - 1 and s = f / (2 + f), log m = 2 atanh(s), whose first term 2 s is f - f^2 / 2 +
 * s f^2 / 2. This is log m - (f - f^2 / 2) + extra, so small that the rounding of s hardly counts.
 */
LANES_INLINE LANES_V LANES_(log_rest_)(LANES_V m, LANES_V half_square, LANES_V extra) {
    LANES_COEFFICIENTS_(c, LOG);
    LANES_V s = (m - (LANES_S)1) / (m + (LANES_S)1), z = s * s;
    return LANES_(mul_add)(s, LANES_(mul_add)(z, LANES_POLYNOMIAL_(z, c), half_square), extra);
}

/* k log 2 + log m + extra. */
LANES_INLINE LANES_V LANES_(log_plus_)(LANES_(log_argument_) a, LANES_V extra) {
    LANES_V f = a.m - (LANES_S)1, half_square = LANES_(product_)((LANES_S)0.5 * f, f);
    LANES_V rest = LANES_(log_rest_)(a.m, half_square, LANES_(mul_add)(a.k, LANES_LN2_LO_, extra));
    return LANES_(mul_add)(a.k, LANES_LN2_HI_, f + (rest - half_square));
}

LANES_INLINE LANES_V LANES_(log)(LANES_V x) {
    LANES_(log_argument_) a = LANES_(reduce_log_)(x);
    return LANES_(log_plus_)(a, a.special);
}

LANES_INLINE LANES_V LANES_(log10)(LANES_V x) {
    const LANES_PAIR_ log10_e = {LANES_ALL_(0.4342944819032518),
                                 LANES_CONSTANT_(1.098319650216765e-17, -1.010305e-08f)};
    LANES_(log_argument_) a = LANES_(reduce_log_)(x);
    LANES_V f = a.m - (LANES_S)1;
    LANES_PAIR_ half_square = LANES_(exact_product_)((LANES_S)0.5 * f, f);
    LANES_PAIR_ first = LANES_(exact_sum_)(f, -half_square.hi);
    LANES_PAIR_ y = LANES_(exact_sum_)(a.k * LANES_LN2_HI_, first.hi);
    LANES_V lost = LANES_(mul_add)(a.k, LANES_LN2_LO_, first.lo - half_square.lo) + y.lo;
    y.lo = LANES_(log_rest_)(a.m, half_square.hi, lost);
    y = LANES_(pair_mul_)(y, log10_e);
    return y.hi + y.lo + a.special;
}

/* log(1 + x) + doublings * log 2. What rounding 1 + x loses is put back to first order. */
LANES_INLINE LANES_V LANES_(log1p_)(LANES_PAIR_ x, LANES_V doublings) {
    const LANES_V one = LANES_ALL_(1);
    LANES_V u = one + x.hi;
    LANES_(log_argument_) a = LANES_(reduce_log_)(u);
    a.k += doublings;
    /* Not a quotient: a GPU takes its slow way to divide 0, which this often is. */
    LANES_V lost = LANES_(product_)(x.hi - (u - one) + x.lo, one / u);
    return LANES_(log_plus_)(a, LANES_(select)(LANES_(is_finite)(a.special), lost, a.special));
}

LANES_INLINE LANES_V LANES_(log1p)(LANES_V x) {
    /* If the caller's x is a product, it must be the same in both sums. */
    LANES_PAIR_ rounded = {LANES_(product_)(x, LANES_ALL_(1)), LANES_(zero)()};
    LANES_V y = LANES_(log1p_)(rounded, LANES_(zero)());
    return LANES_(copysign)(y, x);
}

/* log1p(a + a^2 / (1 + sqrt(1 + a^2))), or log(2 a) where a^2 might overflow. */
LANES_INLINE LANES_V LANES_(asinh)(LANES_V x) {
    const LANES_V zero = LANES_(zero)(), one = LANES_ALL_(1);
    LANES_V a = LANES_(abs)(x);
    LANES_M huge = LANES_(gt)(a, LANES_ALL_(1e18));
    LANES_V b = LANES_(select)(huge, zero, a), square = LANES_(product_)(b, b);
    LANES_PAIR_ sum = LANES_(exact_sum_)(a, square / (one + LANES_(sqrt)(one + square)));
    return LANES_(copysign)(LANES_(log1p_)(sum, LANES_(select)(huge, one, zero)), x);
}

/* log1p(2 a / (1 - a)) / 2. */
LANES_INLINE LANES_V LANES_(atanh)(LANES_V x) {
    const LANES_V zero = LANES_(zero)(), one = LANES_ALL_(1);
    LANES_V a = LANES_(abs)(x);
    LANES_PAIR_ q = LANES_(pair_div_)(LANES_(pair_)(a + a, zero), LANES_(exact_sum_)(one, -a));
    return LANES_(copysign)((LANES_S)0.5 * LANES_(log1p_)(q, zero), x);
}
