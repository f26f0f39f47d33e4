/* Sums of a page's momenta, which are always in double precision. */
#ifndef AMPLANE_KERNELS_MOMENTA_H
#define AMPLANE_KERNELS_MOMENTA_H

#include "kernels/page.h"

typedef lanes_f64 Wide;
typedef lanes_f64_complex WideComplex;

/* Exactly on a pole the result is NaN, without an exception. */
LANES_INLINE Wide quiet_reciprocal(Wide x) {
    return 1.0 / lanes_f64_select(lanes_f64_eq(x, lanes_f64_zero()), lanes_f64_broadcast(NAN), x);
}

LANES_INLINE void incoming_momentum(const Task *task, Page page, unsigned legs, unsigned part,
                                    Wide sum[4]) {
    LANES_UNROLL
    for (unsigned mu = 0; mu < 4; mu++)
        sum[mu] = lanes_f64_zero();
    for (; legs; legs &= legs - 1) {
        unsigned leg = lanes_lowest_bit(legs);
        Wide sign = lanes_f64_broadcast(leg < task->program.initial_count ? 1 : -1);
        LANES_UNROLL
        for (unsigned mu = 0; mu < 4; mu++)
            sum[mu] =
                lanes_f64_mul_add(sign, momentum_component(task, page, leg, mu, part), sum[mu]);
    }
}

#endif
