/* What the elementary functions share: powers of two, polynomials, and pairs of reals.
 *
 * In all of math/, a product that may meet a sum is lanes_mul_add, or product_, or exact. So the
 * compiler's freedom to fuse changes no bit. */

#define LANES_ALL_(x) LANES_(broadcast)((LANES_S)(x))
#define LANES_CONSTANT_(f64, f32) LANES_ALL_(LANES_PICK_(f64, f32))
#define LANES_FRACTION_BITS_ LANES_PICK_(52, 23)
#define LANES_EPSILON_ LANES_PICK_(DBL_EPSILON, FLT_EPSILON)

/* A sum with this is rounded to an integer k, which then stands in the low bits: a "shifted" k. */
#define LANES_SHIFT_ LANES_ALL_(1.5 / LANES_EPSILON_)

/* log 2 as a sum, whose first term has room to be multiplied exactly by any exponent. */
#define LANES_LN2_HI_ LANES_CONSTANT_(0.6931471805598903, 0.693145752f)
#define LANES_LN2_LO_ LANES_CONSTANT_(5.497923018708371e-14, 1.42860677e-06f)

/* x * 2^k, where x and the result are normal. */
LANES_INLINE LANES_V LANES_(scale_)(LANES_V x, LANES_V shifted_k) {
    LANES_(bits) exponent = LANES_(to_bits)(shifted_k) << LANES_FRACTION_BITS_;
    return LANES_(from_bits)(LANES_(to_bits)(x) + exponent);
}

/* x, or `most` if that is less. Unlike lanes_min, it passes a NaN on. */
LANES_INLINE LANES_V LANES_(at_most_)(LANES_V x, LANES_V most) {
    return LANES_(select)(LANES_(lt)(most, x), most, x);
}

/* c[0] + c[1] x + ..., of two terms or more. Even and odd powers make two chains, half as long. */
LANES_INLINE LANES_V LANES_(polynomial_)(LANES_V x, const LANES_S *c, int terms) {
    LANES_V square = x * x, sum[2];
    LANES_UNROLL
    for (int k = terms - 1; k >= 0; k--) {
        LANES_V term = LANES_(broadcast)(c[k]);
        sum[k % 2] = k >= terms - 2 ? term : LANES_(mul_add)(sum[k % 2], square, term);
    }
    return LANES_(mul_add)(sum[1], x, sum[0]);
}

#define LANES_COEFFICIENTS_(c, name)                                                               \
    LANES_FAST_CONST_ LANES_S c[] = {LANES_JOIN_(LANES_##name, LANES_PICK_(_64_, _32_))}
#define LANES_TERMS_(c) (int)(sizeof(c) / sizeof *(c))
#define LANES_POLYNOMIAL_(x, c) LANES_(polynomial_)(x, c, LANES_TERMS_(c))

/* x with the lower half of its digits cleared. */
LANES_INLINE LANES_V LANES_(upper_half_)(LANES_V x) {
    return LANES_(from_bits)(LANES_(to_bits)(x) & LANES_PICK_(UINT64_MAX << 27, UINT32_MAX << 12));
}

/* a * b + c, where c cancels the upper half of the product or more. It is exact if the result fits,
 * or nearly so without fusing, where it adds the products of the halves (Dekker). */
LANES_INLINE LANES_V LANES_(residual_)(LANES_V a, LANES_V b, LANES_V c) {
#if LANES_FUSES_
    return LANES_(fma)(a, b, c);
#else
    LANES_V a1 = LANES_(upper_half_)(a), a2 = a - a1, b1 = LANES_(upper_half_)(b), b2 = b - b1;
    return a1 * b1 + c + a2 * b1 + a1 * b2 + a2 * b2;
#endif
}

/* hi + lo, with up to twice the digits of a real. */
#define LANES_PAIR_ LANES_(real_pair_)
typedef struct {
    LANES_V hi, lo;
} LANES_PAIR_;

LANES_INLINE LANES_PAIR_ LANES_(pair_)(LANES_V hi, LANES_V lo) {
    LANES_PAIR_ pair = {hi, lo};
    return pair;
}

/* Exact if |large| >= |small|, or `large` is a multiple of the last place of `small`. */
LANES_INLINE LANES_PAIR_ LANES_(exact_sum_)(LANES_V large, LANES_V small) {
    LANES_V sum = large + small;
    return LANES_(pair_)(sum, (large - sum) + small);
}

LANES_INLINE LANES_PAIR_ LANES_(exact_product_)(LANES_V a, LANES_V b) {
    LANES_V product = LANES_(product_)(a, b);
    return LANES_(pair_)(product, LANES_(residual_)(a, b, -product));
}

LANES_INLINE LANES_PAIR_ LANES_(pair_add_)(LANES_PAIR_ large, LANES_PAIR_ small) {
    LANES_PAIR_ sum = LANES_(exact_sum_)(large.hi, small.hi);
    return LANES_(pair_)(sum.hi, sum.lo + (large.lo + small.lo));
}

LANES_INLINE LANES_PAIR_ LANES_(pair_mul_)(LANES_PAIR_ a, LANES_PAIR_ b) {
    LANES_PAIR_ p = LANES_(exact_product_)(a.hi, b.hi);
    return LANES_(pair_)(p.hi, LANES_(mul_add)(a.hi, b.lo, LANES_(mul_add)(a.lo, b.hi, p.lo)));
}

/* b.lo must be within a few last places of b.hi. */
LANES_INLINE LANES_PAIR_ LANES_(pair_div_)(LANES_PAIR_ a, LANES_PAIR_ b) {
    LANES_V inverse = (LANES_S)1 / b.hi, q = LANES_(product_)(a.hi, inverse);
    LANES_V remainder = LANES_(residual_)(-q, b.hi, a.hi) + LANES_(neg_mul_add)(q, b.lo, a.lo);
    return LANES_(pair_)(q, LANES_(product_)(remainder, inverse));
}
