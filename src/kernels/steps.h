/* Running a program's steps. */
#ifndef AMPLANE_KERNELS_STEPS_H
#define AMPLANE_KERNELS_STEPS_H

#include "kernels/terms.h"

typedef LANES_SPAN_OF(char) Bytes;

typedef struct {
    Bytes scratch;
    const Program *program;
} Machine;

LANES_INLINE Real *operand(Machine m, uint32_t offset) {
    return (Real *)&LANES_AT(m.scratch, offset);
}

LANES_INLINE const Real *momentum(Machine m, Step step, int which) {
    return operand(m, (which ? step.out >> 16 : step.out & 0xffff) * (uint32_t)sizeof(Real));
}

LANES_INLINE void hadamard(Machine m, Step step, int count) {
    const uint32_t *offsets = m.program->offsets + step.y;
    Real *rows[8];
    LANES_UNROLL
    for (int k = 0; k < count; k++)
        rows[k] = operand(m, step.x + offsets[k]);
    LANES_NO_UNROLL
    for (unsigned column = 0; column < step.control >> STEP_LENGTH_SHIFT; column++) {
        Real values[8];
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            values[k] = rows[k][column];
        LANES_UNROLL
        for (int round = 0; round < 3; round++) {
            LANES_UNROLL
            for (int k = 0; k < count; k++) {
                int partner = k + (1 << round);
                if (!(k >> round & 1) && partner < count) {
                    Real difference = values[k] - values[partner];
                    values[k] += values[partner];
                    values[partner] = difference;
                }
            }
        }
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            rows[k][column] = values[k];
    }
}

/* The real and imaginary parts of `products` are those of the two rows. */
LANES_INLINE Real square(Machine m, Step step, int width) {
    const lanes_cscalar *weights = (const lanes_cscalar *)m.program->matrices + step.out / 2;
    uint32_t stride = m.program->row_bytes;
    Complex products[4];
    clear(products, width);
    LANES_NO_UNROLL
    for (unsigned j = 0; j < step.control >> STEP_LENGTH_SHIFT; j++) {
        const Real *right = operand(m, step.x + j * stride);
        Complex weight = lanes_cbroadcast(weights[j]);
        LANES_UNROLL
        for (int c = 0; c < width; c++)
            products[c] = lanes_cscale_add(real_at(right, c, width), weight, products[c]);
    }
    const Real *upper = operand(m, step.y);
    const Real *lower = operand(m, step.y + (step.control & STEP_ONE_ROW ? 0 : stride));
    Complex total = lanes_czero();
    LANES_UNROLL
    for (int c = 0; c < width; c++)
        total = lanes_cmake(lanes_mul_add(real_at(upper, c, width), products[c].re, total.re),
                            lanes_mul_add(real_at(lower, c, width), products[c].im, total.im));
    return total.re + total.im;
}

/* Each case is a function of terms.h with its counts and flags constant. */
// clang-format off
#define CASE(op, call) case op: call; break
#define ELEMENTWISE_CASES(size)                                                                    \
    CASE(OP_SCALE(size, false), scale(sum, 1 << (size), x, false));                                \
    CASE(OP_SCALE(size, true), scale(sum, 1 << (size), x, true));                                  \
    CASE(OP_ELEMENTWISE(size, ADD_R), add_values(sum, 1 << (size), x, false));                     \
    CASE(OP_ELEMENTWISE(size, ADD_C), add_values(sum, 1 << (size), x, true));                      \
    CASE(OP_ELEMENTWISE(size, MUL_RR), add_multiple(sum, 1 << (size), x, false, y, false));        \
    CASE(OP_ELEMENTWISE(size, MUL_RC), add_multiple(sum, 1 << (size), x, false, y, true));         \
    CASE(OP_ELEMENTWISE(size, MUL_CR), add_multiple(sum, 1 << (size), x, true, y, false));         \
    CASE(OP_ELEMENTWISE(size, MUL_CC), add_multiple(sum, 1 << (size), x, true, y, true))
#define CONTRACT_CASE(kind, size, side)                                                            \
    CASE(OP_CONTRACT(kind, size, side), add_contraction(sum, 1 << (size), kind, side, x, y))
#define CONTRACT_CASES(kind)                                                                       \
    CONTRACT_CASE(kind, 0, 0); CONTRACT_CASE(kind, 1, 1);                                          \
    CONTRACT_CASE(kind, 2, 1); CONTRACT_CASE(kind, 2, 3)
#define SLASH_CASES(twin)                                                                          \
    CASE(OP_SLASH(twin, false, false), add_slashes(sum, twin, x, false, y, true));                 \
    CASE(OP_SLASH(twin, false, true), add_slashes(sum, twin, x, true, y, true));                   \
    CASE(OP_SLASH(twin, true, false), add_slashes(sum, twin, x, false, y, false));                 \
    CASE(OP_SLASH(twin, true, true), add_slashes(sum, twin, x, true, y, false))

LANES_INLINE void operate(Machine m, Step step, Complex *sum) {
    /* OP_HADAMARD's y is no operand, so this one is not checked. */
    const Real *x = operand(m, step.x), *y = (const Real *)(m.scratch.data + step.y);
    switch (step.control & STEP_OP) {
    case OP_NONE: break;
    ELEMENTWISE_CASES(0);
    ELEMENTWISE_CASES(1);
    ELEMENTWISE_CASES(2);
    CONTRACT_CASES(CONTRACT_SCALARS);
    CONTRACT_CASES(CONTRACT_SPINORS);
    CONTRACT_CASES(CONTRACT_VECTORS_RR);
    CONTRACT_CASES(CONTRACT_VECTORS_RC);
    CONTRACT_CASES(CONTRACT_VECTORS_CC);
    CONTRACT_CASE(CONTRACT_VECTORS_RC, 1, 0);
    CONTRACT_CASE(CONTRACT_VECTORS_RC, 2, 0);
    CONTRACT_CASE(CONTRACT_VECTORS_RC, 2, 2);
    SLASH_CASES(TWIN_NEITHER);
    SLASH_CASES(TWIN_X);
    SLASH_CASES(TWIN_Y);
    CASE(OP_BILINEAR, add_bilinear(sum, x, y));
    CASE(OP_OUTER, add_outer(sum, x, y));
    CASE(OP_NORM(0), add_norm(sum, x, 1));
    CASE(OP_NORM(1), add_norm(sum, x, 2));
    CASE(OP_NORM(2), add_norm(sum, x, 4));
    CASE(OP_NORM(3), add_norm(sum, x, 8));
    CASE(OP_SUM, sum->re += sum_of(x, step.control >> STEP_LENGTH_SHIFT));
    CASE(OP_GAUGE(false), add_gauge_vertex(sum, false, x, y, momentum(m, step, 0), momentum(m, step, 1)));
    CASE(OP_GAUGE(true), add_gauge_vertex(sum, true, x, y, momentum(m, step, 0), momentum(m, step, 1)));
    /* These two say that the other accumulators are zero, which frees their registers. */
    CASE(OP_SQUARE(0), keep_only(sum, sum->re + square(m, step, 1)));
    CASE(OP_SQUARE(1), keep_only(sum, sum->re + square(m, step, 2)));
    CASE(OP_SQUARE(2), keep_only(sum, sum->re + square(m, step, 4)));
    CASE(OP_HADAMARD(1), (hadamard(m, step, 2), clear(sum, 4)));
    CASE(OP_HADAMARD(2), (hadamard(m, step, 4), clear(sum, 4)));
    CASE(OP_HADAMARD(3), (hadamard(m, step, 8), clear(sum, 4)));
    default: __builtin_unreachable();
    }
}
// clang-format on

LANES_INLINE void store(Machine m, Step step, const Complex *sum) {
    uint32_t kind = step.control & STEP_STORES;
    Complex *out = (Complex *)operand(m, step.out);
    if (kind & STEP_COMPLEX) {
        lanes_cwrite(out, sum[0]);
        if (kind >= STEP_STORE(1, true))
            lanes_cwrite(out + 1, sum[1]);
        if (kind == STEP_STORE(2, true)) {
            lanes_cwrite(out + 2, sum[2]);
            lanes_cwrite(out + 3, sum[3]);
        }
    } else if (kind == STEP_STORE(0, false)) {
        *(Real *)out = sum[0].re;
    } else {
        lanes_cwrite(out, lanes_cmake(sum[0].re, sum[1].re));
        if (kind == STEP_STORE(2, false))
            lanes_cwrite(out + 1, lanes_cmake(sum[2].re, sum[3].re));
    }
}

/* Runs the steps of one item, and returns the last. A GPU fetches each while it runs the one
 * before. */
LANES_INLINE Step run_item(Machine m, const Step **at, Step *ahead) {
    Complex sum[4];
    clear(sum, 4);
    Step step;
    do {
        do {
            step = LANES_HAS_GROUPS ? *ahead : **at;
            *at += LANES_HAS_GROUPS ? m.program->step_stride : 1;
            lanes_read_16(ahead, *at);

            operate(m, step, sum);
        } while (!(step.control & STEP_PAUSE));
        if (step.control & STEP_NEGATE) {
            LANES_UNROLL
            for (int k = 0; k < 4; k++)
                sum[k] = lanes_cneg(sum[k]);
        }
    } while (!(step.control & STEP_END));
    if (step.control & STEP_STORES)
        store(m, step, sum);
    return step;
}

LANES_INLINE void run_steps(const Program *program, Real *scratch, lanes_team team) {
    Machine m = {LANES_SPAN(Bytes, (char *)scratch, program->scratch_size * sizeof(Real)), program};
    const Step *at = program->steps + (LANES_HAS_GROUPS ? program->streams[team.group] : 0);
    Step ahead;
    lanes_read_16(&ahead, at);
    for (unsigned level = 0; level < program->level_count; level++) {
        while (!(run_item(m, &at, &ahead).control & STEP_BARRIER))
            continue;
        lanes_barrier(team);
    }
}

#endif
