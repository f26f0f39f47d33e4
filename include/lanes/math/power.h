/* Powers and roots. */

/* k log 2 + log m, with the 12 more bits that pow needs. */
LANES_INLINE LANES_PAIR_ LANES_(log_pair_)(LANES_(log_argument_) a) {
    LANES_COEFFICIENTS_(c, FINE_LOG);
    const LANES_PAIR_ two_thirds = {LANES_ALL_(2.0 / 3),
                                    LANES_CONSTANT_(3.700743415417188e-17, -1.98682155e-08f)};
    const LANES_V two_fifths_lo = LANES_CONSTANT_(-2.2204460492503132e-17, -5.96046457e-09f);
    LANES_V f = a.m - (LANES_S)1;
    LANES_PAIR_ s =
        LANES_(pair_div_)(LANES_(pair_)(f, LANES_(zero)()), LANES_(exact_sum_)(LANES_ALL_(2), f));
    LANES_PAIR_ z = LANES_(pair_mul_)(s, s);
    LANES_V last = LANES_(mul_add)(z.hi, LANES_POLYNOMIAL_(z.hi, c), two_fifths_lo);
    LANES_PAIR_ sum = LANES_(exact_sum_)(LANES_ALL_(0.4), last);
    sum = LANES_(pair_add_)(two_thirds, LANES_(pair_mul_)(z, sum));
    sum = LANES_(pair_mul_)(LANES_(pair_mul_)(s, z), sum);
    sum = LANES_(pair_add_)(LANES_(pair_)(s.hi + s.hi, s.lo + s.lo), sum);
    return LANES_(pair_add_)(
        LANES_(pair_)(a.k * LANES_LN2_HI_, LANES_(product_)(a.k, LANES_LN2_LO_)), sum);
}

/* pow(x, y) from exp(y log |x|), which is used only if x and y are finite and x is not 0. */
LANES_NOINLINE LANES_V LANES_(pow_cases_)(LANES_V x, LANES_V y, LANES_V magnitude) {
    const LANES_V zero = LANES_(zero)(), one = LANES_ALL_(1), infinity = LANES_ALL_(INFINITY);
    LANES_V a = LANES_(abs)(x), half = (LANES_S)0.5 * y;
    LANES_M extreme_x = LANES_(mask_or)(LANES_(eq)(a, zero), LANES_(eq)(a, infinity));
    LANES_M extreme = LANES_(mask_or)(extreme_x, LANES_(eq)(LANES_(abs)(y), infinity));
    LANES_M vanishes = LANES_(mask_xor)(LANES_(gt)(a, one), LANES_(gt)(y, zero));
    LANES_V power = LANES_(select)(extreme, LANES_(select)(vanishes, zero, infinity), magnitude);
    power = LANES_(select)(LANES_(eq)(a, one), one, power);

    LANES_M whole = LANES_(eq)(LANES_(floor)(y), y);
    LANES_M odd = LANES_(mask_and)(whole, LANES_(ne)(LANES_(floor)(half), half));
    power = LANES_(select)(odd, LANES_(copysign)(power, x), power);

    LANES_M not_real =
        LANES_(mask_and)(LANES_(lt)(x, zero), LANES_(mask_not)(LANES_(mask_or)(whole, extreme_x)));
    LANES_M unordered = LANES_(mask_or)(LANES_(is_nan)(x), LANES_(is_nan)(y));
    power = LANES_(select)(LANES_(mask_or)(not_real, unordered), LANES_ALL_(NAN), power);
    return LANES_(select)(LANES_(mask_or)(LANES_(eq)(x, one), LANES_(eq)(y, zero)), one, power);
}

LANES_INLINE LANES_V LANES_(pow)(LANES_V x, LANES_V y) {
    LANES_PAIR_ log_x = LANES_(log_pair_)(LANES_(reduce_log_)(LANES_(abs)(x)));
    LANES_PAIR_ t = LANES_(exact_product_)(y, log_x.hi);
    LANES_(exp_argument_) a = LANES_(reduce_exp_)(t.hi, LANES_(mul_add)(y, log_x.lo, t.lo));
    /* One rounding fewer than exp has, to leave room for the logarithm's. */
    LANES_PAIR_ first = LANES_(exact_sum_)(LANES_ALL_(1), a.head);
    LANES_V exp_r = first.hi + (first.lo + LANES_(exp_rest_)(a.r, a.tail));
    if (LANES_(usually_)(LANES_(mask_and)(LANES_(is_positive_normal_)(x), LANES_(is_near_)(t.hi))))
        return LANES_(scale_)(exp_r, a.shifted_k);
    return LANES_(pow_cases_)(x, y, LANES_(scale_far_)(exp_r, a.shifted_k, t.hi));
}

/* With k = 3 q + j, it is 2^q cbrt(v), where v = 2^j m. A guess y has y^3 = v (1 + d), and is
 * corrected by the series of (1 + d)^(-1/3). */
LANES_INLINE LANES_V LANES_(cbrt)(LANES_V x) {
    LANES_COEFFICIENTS_(of_m, CBRT);
    const LANES_S of_j[] = {1, (LANES_S)0.23311026, (LANES_S)0.02681079}; /* 2^(j/3) at -1, 0, 1 */
    const LANES_S series[] = {(LANES_S)-1 / 3, (LANES_S)2 / 9, (LANES_S)-14 / 81};
    LANES_(log_argument_) a = LANES_(reduce_log_)(LANES_(abs)(x));
    LANES_V shifted_q = LANES_(mul_add)(a.k, LANES_ALL_(1.0 / 3), LANES_SHIFT_);
    LANES_V j = LANES_(mul_add)(shifted_q - LANES_SHIFT_, LANES_ALL_(-3), a.k);
    LANES_V v = LANES_(scale_)(a.m, j + LANES_SHIFT_);
    LANES_V y = LANES_(product_)(LANES_POLYNOMIAL_(a.m, of_m), LANES_POLYNOMIAL_(j, of_j));
    LANES_PAIR_ square = LANES_(exact_product_)(y, y);
    LANES_V d = LANES_(mul_add)(square.lo, y, LANES_(residual_)(square.hi, y, -v)) / v;
    y = LANES_(scale_)(LANES_(mul_add)(y * d, LANES_POLYNOMIAL_(d, series), y), shifted_q);
    return LANES_(select)(LANES_(is_finite)(a.special), LANES_(copysign)(y, x), x);
}

LANES_INLINE LANES_V LANES_(hypot)(LANES_V x, LANES_V y) {
    const LANES_V infinity = LANES_ALL_(INFINITY);
    LANES_M infinite =
        LANES_(mask_or)(LANES_(eq)(LANES_(abs)(x), infinity), LANES_(eq)(LANES_(abs)(y), infinity));
    return LANES_(select)(infinite, infinity, LANES_(cabs)(LANES_(cmake)(x, y)));
}
