/* The surrogate's network on lanes, which are points. For kernels in single precision. */
#ifndef AMPLANE_GENERATOR_SURROGATE_NETWORK_H
#define AMPLANE_GENERATOR_SURROGATE_NETWORK_H

#include "generator/surrogate/surrogate.h"

#include <lanes/each.h>
#include <lanes/kernel.h>
#include <lanes/math.h>

/* out[j] = Σ_i in[i] × weights[i × in_stride + j × out_stride], for the units of a layer. */
LANES_INLINE void apply_weights(const float *weights, int in_stride, int out_stride,
                                const lanes_real *in, int count, lanes_real *out) {
    enum { AT_ONCE = LANES_HAS_GROUPS ? 32 : 8 }; /* sums in registers */
    LANES_NO_UNROLL
    for (int first = 0; first < HIDDEN_UNITS; first += AT_ONCE) {
        lanes_real sums[AT_ONCE];
        LANES_UNROLL
        for (int j = 0; j < AT_ONCE; j++)
            sums[j] = lanes_zero();
        for (int i = 0; i < count; i++) {
            const float *row = weights + i * in_stride + first * out_stride;
            LANES_UNROLL
            for (int j = 0; j < AT_ONCE; j++)
                sums[j] = lanes_mul_add(lanes_broadcast(row[j * out_stride]), in[i], sums[j]);
        }
        LANES_UNROLL
        for (int j = 0; j < AT_ONCE; j++)
            out[first + j] = sums[j];
    }
}

LANES_INLINE void activate(lanes_real *units) {
    for (int j = 0; j < HIDDEN_UNITS; j++)
        units[j] =
            0.5f * (units[j] + lanes_sqrt(lanes_mul_add(units[j], units[j], lanes_broadcast(1))));
}

/* From a unit's value. */
LANES_INLINE lanes_real activation_slope(lanes_real unit) {
    return unit * unit / (unit * unit + 0.25f);
}

/* It leaves the two layers' units in `hidden`. */
LANES_INLINE lanes_real network_value(const NetworkWeights *weights, const lanes_real *features,
                                      int count, lanes_real hidden[2 * HIDDEN_UNITS]) {
    lanes_real *second = hidden + HIDDEN_UNITS;
    apply_weights(weights->first, HIDDEN_UNITS, 1, features, count, hidden);
    activate(hidden);
    hidden[HIDDEN_UNITS - 1] = lanes_broadcast(1);
    apply_weights(weights->second, HIDDEN_UNITS, 1, hidden, HIDDEN_UNITS, second);
    activate(second);
    lanes_real deep = lanes_zero(), direct = deep;
    for (int j = 0; j < HIDDEN_UNITS; j++)
        deep = lanes_mul_add(lanes_broadcast(weights->last[j]), second[j], deep);
    for (int i = 0; i < count; i++)
        direct = lanes_mul_add(lanes_broadcast(weights->direct[i]), features[i], direct);
    return deep + direct;
}

#endif
