/* Two normal numbers from two uniform ones. Nothing here is fused, so that targets which cannot
 * fuse give the same bits as those which can. */

LANES_INLINE LANES_V LANES_(unfused_)(LANES_V a, LANES_V b, LANES_V c) {
    return LANES_(product_)(a, b) + c;
}

LANES_INLINE LANES_V LANES_(unfused_polynomial_)(LANES_V x, const LANES_S *c, int terms) {
    LANES_V sum = LANES_(broadcast)(c[terms - 1]);
    LANES_UNROLL
    for (int k = terms - 2; k >= 0; k--)
        sum = LANES_(unfused_)(sum, x, LANES_(broadcast)(c[k]));
    return sum;
}

/* sqrt(-2 log u) exp(2 pi i v), for u and v in (0, 1), each part within 4 epsilon of itself. */
LANES_INLINE LANES_C LANES_(box_muller_)(LANES_V u, LANES_V v) {
    LANES_COEFFICIENTS_(of_log, LOG);
    LANES_COEFFICIENTS_(odd, SIN);
    LANES_COEFFICIENTS_(even, COS);
    const LANES_V one = LANES_ALL_(1);

    LANES_(log_argument_) a = LANES_(split_normal_)(u);
    LANES_V s = (a.m - one) / (a.m + one), z = s * s;
    LANES_V series = LANES_(unfused_polynomial_)(z, of_log, LANES_TERMS_(of_log));
    LANES_V log_m = LANES_(unfused_)(s * z, series, s + s);
    LANES_V radius =
        LANES_(sqrt)((LANES_S)-2 * LANES_(unfused_)(a.k, LANES_ALL_(0.6931471805599453), log_m));

    LANES_V quarters = (LANES_S)4 * v, shifted_k = quarters + LANES_SHIFT_;
    LANES_V r =
        LANES_(product_)(quarters - (shifted_k - LANES_SHIFT_), LANES_ALL_(1.5707963267948966));
    z = r * r;
    series = LANES_(unfused_polynomial_)(z, odd, LANES_TERMS_(odd));
    LANES_V sine = r - LANES_(product_)(r * z, series);
    series = LANES_(unfused_polynomial_)(z, even, LANES_TERMS_(even));
    LANES_V cosine = LANES_(unfused_)(z, LANES_(unfused_)(z, series, LANES_ALL_(-0.5)), one);
    LANES_(turn_)(shifted_k, &sine, &cosine);
    return LANES_(cmake)(LANES_(product_)(radius, cosine), LANES_(product_)(radius, sine));
}
