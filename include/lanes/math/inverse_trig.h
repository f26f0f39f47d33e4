/* Arcsine, arccosine and arctangent. */

/* |j pi/4 + t + rest|, for a whole j from -4 to 4, whose term is 0 or the largest. */
LANES_INLINE LANES_V LANES_(add_octants_)(LANES_V j, LANES_V t, LANES_V rest) {
    const LANES_V hi = LANES_CONSTANT_(0.7853981633974483, 0.785398006f); /* with 3 bits to spare */
    const LANES_V lo = LANES_CONSTANT_(3.061616997868383e-17, 1.56958237e-07f);
    LANES_PAIR_ sum = LANES_(exact_sum_)(j * hi, t);
    return LANES_(abs)(sum.hi + (sum.lo + LANES_(mul_add)(j, lo, rest)));
}

/* |j pi/4 + atan(small / large)|. Above 1/2, the angle is measured from the diagonal instead. */
LANES_INLINE LANES_V LANES_(add_arctangent_)(LANES_V j, LANES_V small, LANES_V large) {
    LANES_COEFFICIENTS_(c, ATAN);
    LANES_M diagonal = LANES_(gt)(small + small, large);
    LANES_PAIR_ over = {small - LANES_(select)(diagonal, large, 0), LANES_(zero)()};
    LANES_PAIR_ under = LANES_(exact_sum_)(large, LANES_(select)(diagonal, small, 0));
    LANES_PAIR_ t = LANES_(pair_div_)(over, under);
    LANES_V z = t.hi * t.hi, rest = LANES_(neg_mul_add)(z, t.lo, t.lo);
    rest = LANES_(mul_add)(t.hi * z, LANES_POLYNOMIAL_(z, c), rest);
    return LANES_(add_octants_)(j + LANES_(select)(diagonal, 1, 0), t.hi, rest);
}

LANES_INLINE LANES_V LANES_(atan)(LANES_V x) {
    LANES_V a = LANES_(at_most_)(LANES_(abs)(x), LANES_ALL_(1e19));
    LANES_M steep = LANES_(gt)(a, 1);
    LANES_V small = LANES_(select)(steep, 1, a), large = LANES_(select)(steep, a, 1);
    return LANES_(copysign)(LANES_(add_arctangent_)(LANES_(select)(steep, -2, 0), small, large), x);
}

LANES_INLINE LANES_V LANES_(atan2)(LANES_V y, LANES_V x) {
    LANES_V a = LANES_(abs)(y), b = LANES_(abs)(x);
    LANES_M steep = LANES_(gt)(a, b);
    LANES_V small = LANES_(select)(steep, b, a), large = LANES_(select)(steep, a, b);
    if (!LANES_(usually_)(LANES_(is_positive_normal_)(large))) {
        LANES_M infinite = LANES_(eq)(large, INFINITY), both = LANES_(eq)(small, INFINITY);
        LANES_V ratio = LANES_(select)(both, 1, LANES_(at_most_)(small, LANES_(zero)()));
        small = LANES_(select)(infinite, ratio, small);
        large = LANES_(select)(LANES_(mask_or)(infinite, LANES_(eq)(large, 0)), 1, large);
    }
    /* So that the divisor's inverse is normal, and the remainder does not underflow. */
    const LANES_S up = 4 / LANES_EPSILON_ / LANES_EPSILON_, down = (LANES_S)1 / 16;
    LANES_V scale = LANES_(select)(LANES_(gt)(large, LANES_ALL_(1e19)), down, up);
    small = LANES_(product_)(small, scale), large = LANES_(product_)(large, scale);
    LANES_V side = LANES_(copysign)(LANES_ALL_(2), x);
    LANES_V j = LANES_(select)(steep, -side, side - (LANES_S)2);
    return LANES_(copysign)(LANES_(add_arctangent_)(j, small, large), y);
}

/* asin |x| where |x| is at most 1/2. In the `outer` lanes, acos |x| = 2 asin sqrt((1 - |x|) / 2).
 */
LANES_INLINE LANES_PAIR_ LANES_(small_arc_)(LANES_V x, LANES_M *outer) {
    LANES_COEFFICIENTS_(c, ASIN);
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
