#include "bridge/weights_kernel.h"

#include <lanes/kernel.h>
#include <lanes/math.h>

/* Denominators are in units of s^2. This floor keeps a product of 15 factors finite, even for an
 * event on the pole of a propagator without a width. */
#define LEAST_DENOMINATOR 1e-20

LANES_INLINE lanes_real square(const lanes_real *p) {
    return (p[0] * p[0] - p[3] * p[3]) - (p[1] * p[1] + p[2] * p[2]);
}

/* All outgoing. */
LANES_INLINE void fill_momenta(const WeightArgs *args, lanes_rows rows, lanes_real *momenta) {
    const ptrdiff_t stride = 4 * args->legs;
    const double *events = args->momenta + rows.first * (size_t)stride;
    for (int leg = 0; leg < args->legs; leg++)
        lanes_load4_doubles(events + 4 * leg, stride, rows.count, momenta + 4 * leg);
    for (int slot = 0; slot < 4 * args->initial_legs; slot++)
        momenta[slot] = -momenta[slot];

    lanes_real *result = momenta + stride;
    for (int index = 0; index < args->sum_count; index++, result += 4) {
        const MomentumSum sum = args->sums[index];
        for (int mu = 0; mu < 4; mu++)
            result[mu] = momenta[4 * sum.first + mu] + momenta[4 * sum.second + mu];
    }
}

/* Its floor, too, keeps the product in range. */
LANES_INLINE lanes_real damping(const WeightArgs *args, lanes_real t) {
    const lanes_real x = t * args->inverse_s;
    const lanes_real exponent = (x - args->least_t) / lanes_max(x + 1.0, lanes_broadcast(1e-10));
    return lanes_exp(lanes_min(lanes_max(exponent, lanes_broadcast(-50)), lanes_zero()));
}

LANES_INLINE void fill_factors(const WeightArgs *args, const lanes_real *momenta,
                               lanes_real *factors) {
    const lanes_real s = square(momenta + 4 * args->total);
    const lanes_real unit = 1.0 / lanes_select(lanes_gt(s, lanes_zero()), s, lanes_broadcast(1));
    for (int index = 0; index < args->pole_count; index++) {
        const Pole pole = args->poles[index];
        const lanes_real real = (square(momenta + 4 * pole.momentum) - pole.mass_squared) * unit;
        const lanes_real imaginary = pole.mass_width * unit;
        factors[index] = 1.0 / (real * real + (imaginary * imaginary + LEAST_DENOMINATOR));
        if (pole.is_tchannel && args->inverse_s > 0)
            factors[index] *= damping(args, square(momenta + 4 * pole.momentum));
    }
}

LANES_INLINE lanes_real share(const WeightArgs *args, const lanes_real *factors,
                              lanes_real channel) {
    lanes_real own = lanes_zero(), total = lanes_zero();
    const int32_t *pole = args->channel_poles;
    for (int index = 0; index < args->channel_count; index++) {
        lanes_real weight = lanes_broadcast(1);
        for (int k = 0; k < args->poles_per_channel; k++)
            weight *= factors[*pole++];
        total += weight;
        own = lanes_select(lanes_eq(channel, lanes_broadcast(index)), weight, own);
    }
    return own / lanes_max(total, lanes_broadcast(DBL_MIN));
}

LANES_KERNEL(weigh_by_channel, WeightArgs) {
    lanes_real *momenta = lanes_scratch(team);
    lanes_real *factors = momenta + 4 * (args.legs + args.sum_count);
    LANES_FOR_ROWS (rows, team, args.count) {
        fill_momenta(&args, rows, momenta);
        fill_factors(&args, momenta, factors);
        const lanes_real channel = lanes_from_int(lanes_int_load_rows(args.channel, rows));
        const lanes_real value = lanes_load_rows(args.values, rows);
        lanes_store_rows(args.values, rows, value * share(&args, factors, channel));
    }
}
