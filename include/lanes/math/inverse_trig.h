/* Arcsine, arccosine and arctangent. */

/* |j pi/4 + t + rest|, for a whole j from -4 to 4, whose term is 0 or the largest. */
LANES_INLINE LANES_V LANES_(add_octants_)(LANES_V j, LANES_V t, LANES_V rest) {
    const LANES_V hi = LANES_CONSTANT_(0.7853981633974483, 0.785398006f); /* with 3 bits to spare */
    const LANES_V lo = LANES_CONSTANT_(3.061616997868383e-17, 1.56958237e-07f);
    LANES_PAIR_ sum = LANES_(exact_sum_)(j * hi, t);
    return LANES_(abs)(sum.hi + (sum.lo + LANES_(mul_add)(j, lo, rest)));
}

/* The angle from the nearest axis or diagonal has a tangent t of at most 1/2. */
LANES_INLINE LANES_V LANES_(atan2)(LANES_V y, LANES_V x) {
    const LANES_S c[] = {LANES_COEFFICIENTS_(ATAN)};
    const LANES_V zero = LANES_(zero)(), one = LANES_ALL_(1), infinity = LANES_ALL_(INFINITY);
    LANES_V a = LANES_(abs)(y), b = LANES_(abs)(x);
    LANES_M steep = LANES_(gt)(a, b);
    LANES_V large = LANES_(select)(steep, a, b), small = LANES_(select)(steep, b, a);
    if (!LANES_(usually_)(LANES_(is_positive_normal_)(large))) {
        LANES_M infinite = LANES_(eq)(large, infinity);
        LANES_V ratio =
            LANES_(select)(LANES_(eq)(small, infinity), one, LANES_(at_most_)(small, zero));
        small = LANES_(select)(infinite, ratio, small);
        large = LANES_(select)(LANES_(mask_or)(infinite, LANES_(eq)(large, zero)), one, large);
    }
    /* So that the divisor's inverse is normal, and the remainder does not underflow. */
    LANES_V scale = LANES_(select)(LANES_(gt)(large, LANES_ALL_(1e19)), LANES_ALL_(0.0625),
                                   LANES_ALL_(4 / LANES_EPSILON_ / LANES_EPSILON_));
    large = LANES_(product_)(large, scale), small = LANES_(product_)(small, scale);

    LANES_M diagonal = LANES_(gt)(small + small, large);
    LANES_PAIR_ t =
        LANES_(pair_div_)(LANES_(pair_)(small - LANES_(select)(diagonal, large, zero), zero),
                          LANES_(exact_sum_)(large, LANES_(select)(diagonal, small, zero)));
    LANES_V z = t.hi * t.hi;
    LANES_V rest =
        LANES_(mul_add)(t.hi * z, LANES_POLYNOMIAL_(z, c), LANES_(neg_mul_add)(z, t.lo, t.lo));
    LANES_V side = LANES_(copysign)(LANES_ALL_(2), x);
    LANES_V j =
        LANES_(select)(steep, -side, side - (LANES_S)2) + LANES_(select)(diagonal, one, zero);
    return LANES_(copysign)(LANES_(add_octants_)(j, t.hi, rest), y);
}

LANES_INLINE LANES_V LANES_(atan)(LANES_V x) {
    return LANES_(atan2)(x, LANES_ALL_(1));
}

/* asin |x| where |x| is at most 1/2. In the `outer` lanes, acos |x| = 2 asin sqrt((1 - |x|) / 2).
 */
LANES_INLINE LANES_PAIR_ LANES_(small_arc_)(LANES_V x, LANES_M *outer) {
    const LANES_S c[] = {LANES_COEFFICIENTS_(ASIN)};
    const LANES_V half = LANES_ALL_(0.5);
    LANES_V a = LANES_(abs)(x);
    *outer = LANES_(gt)(a, half);
    LANES_V z = LANES_(select)(*outer, LANES_(neg_mul_add)(a, half, half), a * a);
    LANES_V root = LANES_(sqrt)(z), first = LANES_(select)(*outer, root + root, a);
    return LANES_(pair_)(first, LANES_(product_)(first * z, LANES_POLYNOMIAL_(z, c)));
}

LANES_INLINE LANES_V LANES_(asin)(LANES_V x) {
    LANES_M outer;
    LANES_PAIR_ arc = LANES_(small_arc_)(x, &outer);
    LANES_V j = LANES_(select)(outer, LANES_ALL_(-2), LANES_(zero)());
    return LANES_(copysign)(LANES_(add_octants_)(j, arc.hi, arc.lo), x);
}

LANES_INLINE LANES_V LANES_(acos)(LANES_V x) {
    LANES_M outer;
    LANES_PAIR_ arc = LANES_(small_arc_)(x, &outer);
    LANES_V side = LANES_(copysign)(LANES_ALL_(2), x);
    return LANES_(add_octants_)(LANES_(select)(outer, side - (LANES_S)2, -side), arc.hi, arc.lo);
}
