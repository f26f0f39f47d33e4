/* The arithmetic that all contenders share. The including file defines the type `number`, SPLAT(x),
 * which makes one from a double, the type `place`, LOAD(column, place), STORE(column, place, x),
 * EXP, LOG, SQRT, SIN and SINCOS. */

/* A Kalman filter for a straight track, through layers a unit apart that scatter it. */
LANES_INLINE void fit_track(const workload_args *args, place row) {
    const number one = SPLAT(1), noise = SPLAT(0.01), scattering = LOAD(args->scattering, row);
    number x = LOAD(args->hit[1], row), slope = x - LOAD(args->hit[0], row), chi_square = SPLAT(0);
    number xx = noise, xs = noise, ss = noise + noise; /* the covariance */
    LANES_UNROLL
    for (int layer = 2; layer < LAYERS; layer++) {
        ss = ss + scattering;
        number variance = xx + noise + xs;
        xs = xs + ss;
        number hit = LOAD(args->hit[layer], row), residual = hit - (x + slope);
        number weight = one / (variance + xs), gain = xs * weight, kept = noise * weight;
        x = hit - kept * residual, slope = slope + gain * residual;
        chi_square = chi_square + residual * residual * weight;
        ss = ss - gain * xs, xs = gain * noise, xx = noise - kept * noise;
    }
    STORE(args->result[0], row, x);
    STORE(args->result[1], row, slope);
    STORE(args->result[2], row, ss);
    STORE(args->result[3], row, chi_square);
}

/* Four uniform numbers make a particle's momentum and an angle of its decay. */
LANES_INLINE number weight_of_point(const number u[4]) {
    const number one = SPLAT(1), pi = SPLAT(3.141592653589793);
    number pt = SPLAT(-0.5) * LOG(u[0]), growth = EXP(SPLAT(4) * u[1] - SPLAT(2)), sine, cosine;
    SINCOS(SPLAT(2) * pi * u[2], &sine, &cosine);
    number px = pt * cosine, py = pt * sine;
    number energy = SPLAT(0.5) * SQRT(pt * pt + one) * (growth + one / growth);
    return EXP(SPLAT(0.3) * px - energy) * (one + py * py) * SIN(pi * u[3]);
}
