/* The end of an item: a fermion's propagator, a scale, and the store. See program/steps.h. */
#ifndef AMPLANE_KERNELS_FINISH_H
#define AMPLANE_KERNELS_FINISH_H

#include "kernels/machine.h"
#include "kernels/terms.h"

LANES_INLINE void propagate_weyl(Complex *sum, int count, const Real *momentum, bool makes_right) {
    LANES_UNROLL
    for (int first = 0; first < count; first += 2) {
        Complex upper = sum[first], lower = sum[first + 1];
        clear(sum + first, 2);
        add_slash(sum + first, momentum, upper, lower, !makes_right);
    }
}

LANES_INLINE void propagate_dirac(Complex *sum, int count, const Real *momentum, Real mass) {
    LANES_UNROLL
    for (int first = 0; first < count / 2; first += 2) {
        Complex *left = sum + first, *right = left + count / 2;
        Complex old[4] = {left[0], left[1], right[0], right[1]};
        LANES_UNROLL
        for (int c = 0; c < 2; c++) {
            left[c] = lanes_cscale(mass, left[c]);
            right[c] = lanes_cscale(mass, right[c]);
        }
        add_slash(left, momentum, old[2], old[3], true);
        add_slash(right, momentum, old[0], old[1], false);
    }
}

LANES_INLINE void scale(Complex *sum, int count, const Real *x, bool is_complex) {
    Complex factor = element(x, 0, 1, is_complex);
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        sum[k] = is_complex ? lanes_cmul(factor, sum[k]) : lanes_cscale(factor.re, sum[k]);
}

LANES_INLINE void store(Real *out, const Complex *sum, int count, bool is_complex) {
    int pairs = is_complex ? count : count / 2;
    if (pairs == 0)
        *out = sum->re;
    LANES_UNROLL
    for (ptrdiff_t k = 0; k < pairs; k++)
        lanes_cwrite((Complex *)out + k,
                     is_complex ? sum[k] : lanes_cmake(sum[2 * k].re, sum[2 * k + 1].re));
}

LANES_INLINE void finish(Machine m, Step step, Complex *sum, int count, bool is_complex,
                         int halves) {
    bool can_be_spinor = halves == 2 || (is_complex && (count == 2 || count == 4));
    if (step.control & (FINISH_SLASH | FINISH_REAL_SCALE | FINISH_COMPLEX_SCALE)) {
        if (can_be_spinor && (step.control & FINISH_SLASH)) {
            if (halves == 2)
                propagate_dirac(sum, count, small_operand(m, step, 0), *small_operand(m, step, 1));
            else if (step.control & FINISH_RIGHT)
                propagate_weyl(sum, count, small_operand(m, step, 0), true);
            else
                propagate_weyl(sum, count, small_operand(m, step, 0), false);
        }
        if (is_complex && (step.control & FINISH_COMPLEX_SCALE))
            scale(sum, count, operand(m, step.x), true);
        else
            scale(sum, count, operand(m, step.x), false);
    }
    /* Only a group that waits for the others in its warp has nothing to store. */
    if (LANES_HAS_GROUPS && !(step.control & FINISH_STORE))
        return;
    store(operand(m, step.y), sum, count / halves, is_complex);
    if (halves == 2)
        store(operand(m, step.y + length_of(step) * (uint32_t)sizeof(Real)), sum + count / 2,
              count / 2, true);
}

#endif
