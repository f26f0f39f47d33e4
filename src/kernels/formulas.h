/* Form factors, in double precision; see program/formulas.h. */
#ifndef AMPLANE_KERNELS_FORMULAS_H
#define AMPLANE_KERNELS_FORMULAS_H

#include "kernels/momenta.h"

#include <lanes/math.h>

LANES_INLINE WideComplex wide_real(Wide x) {
    return lanes_f64_cmake(x, lanes_f64_zero());
}

LANES_INLINE WideComplex reciprocal(WideComplex z) {
    return lanes_f64_cscale(quiet_reciprocal(lanes_f64_cnorm(z)), lanes_f64_conj(z));
}

LANES_INLINE WideComplex complex_power(WideComplex z, int exponent) {
    WideComplex power = wide_real(lanes_f64_broadcast(1));
    if (exponent < 0)
        z = reciprocal(z);
    LANES_NO_UNROLL
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left--)
        power = lanes_f64_cmul(power, z);
    return power;
}

/* Turns -0 into +0, so that a real number lies on the upper side of a branch cut. */
LANES_INLINE WideComplex above_cut(WideComplex z) {
    return lanes_f64_cmake(z.re, z.im + 0.0);
}

/* That of 0 is NaN, without an exception. */
LANES_INLINE WideComplex quiet_logarithm(WideComplex z) {
    lanes_f64_mask is_zero = lanes_f64_ceq(z, lanes_f64_czero());
    z = lanes_f64_clog(lanes_f64_cselect(is_zero, wide_real(lanes_f64_broadcast(1)), above_cut(z)));
    return lanes_f64_cselect(is_zero, wide_real(lanes_f64_broadcast(NAN)), z);
}

LANES_INLINE WideComplex unary_step(FormulaStep step, WideComplex z) {
    switch (step.operation) {
    case FORMULA_POWER: return complex_power(z, step.a);
    case FORMULA_CONJUGATE: return lanes_f64_conj(z);
    case FORMULA_REAL: return wide_real(z.re);
    case FORMULA_ABS: return wide_real(lanes_f64_cabs(z));
    case FORMULA_SQRT: return lanes_f64_csqrt(above_cut(z));
    case FORMULA_EXP: return lanes_f64_cexp(z);
    default: return quiet_logarithm(z);
    }
}

LANES_INLINE WideComplex binary_step(FormulaStep step, WideComplex x, WideComplex y) {
    switch (step.operation) {
    case FORMULA_ADD: return lanes_f64_cadd(x, y);
    case FORMULA_MULTIPLY: return lanes_f64_cmul(x, y);
    case FORMULA_DIVIDE: return lanes_f64_cmul(x, reciprocal(y));
    default:
        return wide_real(
            lanes_f64_select(lanes_f64_lt(x.re, y.re), lanes_f64_broadcast(1), lanes_f64_zero()));
    }
}

LANES_INLINE WideComplex operand_step(const Task *task, Page page, FormulaStep step,
                                      unsigned part) {
    if (step.operation == FORMULA_CONSTANT)
        return lanes_f64_cmake(lanes_f64_broadcast(task->numbers[step.a]),
                               lanes_f64_broadcast(task->numbers[step.a + 1]));
    Wide p[4], q[4];
    incoming_momentum(task, page, (unsigned)step.a, part, p);
    incoming_momentum(task, page, step.b, part, q);
    Wide product = p[0] * q[0] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3];
    return wide_real(step.operation == FORMULA_PRODUCT ? product : -product);
}

LANES_INLINE WideComplex run_formula(const Task *task, Page page, unsigned first, unsigned part) {
    WideComplex stack[FORMULA_STACK], last = lanes_f64_czero();
    unsigned count = 0;
    const FormulaStep *next = task->program.formula_steps + first;
    LANES_NO_UNROLL
    for (FormulaStep step = *next; step.operation != FORMULA_END; step = *++next) {
        if (step.operation < FORMULA_POWER) {
            stack[count++] = last;
            last = operand_step(task, page, step, part);
        } else if (step.operation < FORMULA_ADD) {
            last = unary_step(step, last);
        } else if (step.operation < FORMULA_SELECT) {
            last = binary_step(step, stack[--count], last);
        } else {
            count -= 2;
            last = lanes_f64_cselect(lanes_f64_ceq(stack[count], lanes_f64_czero()), last,
                                     stack[count + 1]);
        }
    }
    return last;
}

#endif
