/* Running a program's steps. Each form has a loop of its own, with just the accumulators that it
 * needs, and each operation in it is a function of terms.h with its counts and flags constant. */
#ifndef AMPLANE_KERNELS_STEPS_H
#define AMPLANE_KERNELS_STEPS_H

#include "kernels/colour.h"
#include "kernels/finish.h"

/* A step on its way. A GPU loads it well before it is needed, and a CPU as it is needed. */
typedef struct {
    const Step *place;
    Step copy;
} Fetched;

LANES_INLINE Fetched fetch_step(const Step *place) {
    Fetched fetched = {place, {0}};
    if (LANES_HAS_GROUPS)
        lanes_read_16(&fetched.copy, place);
    return fetched;
}

LANES_INLINE Fetched fetch_after(Machine m, Fetched fetched) {
    return fetch_step(fetched.place + (LANES_HAS_GROUPS ? m.program->step_stride : 1));
}

LANES_INLINE Step step_of(Fetched fetched) {
    return LANES_HAS_GROUPS ? fetched.copy : *fetched.place;
}

LANES_INLINE unsigned sequel_of(Step step) {
    return step.control >> STEP_SEQUEL_SHIFT & STEP_SEQUEL_MASK;
}

/* A GPU waits for the step here, and no earlier. */
LANES_INLINE void settle(Fetched *fetched) {
    fetched->copy.control = lanes_late_mask(fetched->copy.control, ~(1u << STEP_NEGATE_SHIFT));
    fetched->copy.z = lanes_late_mask(fetched->copy.z, ~1u);
}

/* Negates the sums if the next step says so, and returns whether it is another term. */
LANES_INLINE bool goes_on(Fetched *next, Complex *sum, int count) {
    uint32_t control = step_of(*next).control;
    if (control >> STEP_NEGATE_SHIFT) {
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            sum[k] = lanes_cneg(sum[k]);
    }
    settle(next);
    return !(control & STEP_IS_FINISH);
}

// clang-format off
#define X operand(m, step.x)
#define Y operand(m, step.y)
#define Z operand(m, step.z)
#define RUN_ADD_R(n, side) add_values(sum, n, X, false)
#define RUN_ADD_C(n, side) add_values(sum, n, X, true)
#define RUN_MUL_RR(n, side) add_multiples(sum, COUNT / (n), n, side, X, false, Y, false)
#define RUN_MUL_RC(n, side) add_multiples(sum, COUNT / (n), n, side, X, false, Y, true)
#define RUN_MUL_CR(n, side) add_multiples(sum, COUNT / (n), n, side, X, true, Y, false)
#define RUN_MUL_CC(n, side) add_multiples(sum, COUNT / (n), n, side, X, true, Y, true)
#define RUN_PRODUCT(n, side) add_contractions(sum, COUNT, 2, side, X, true, Y, true, false)
#define RUN_PRODUCTS(n, side)                                                                      \
    RUN_PRODUCT(n, side),                                                                          \
    add_contractions(sum, COUNT, 2, side, operand(m, step.x + half_of(step, 0)), true,             \
                     operand(m, step.y + half_of(step, 1)), true, true)
#define RUN_DOT_RR(n, side) add_contractions(sum, COUNT, 4, side, X, false, Y, false, false)
#define RUN_DOT_RC(n, side) add_contractions(sum, COUNT, 4, side, X, false, Y, true, false)
#define RUN_DOT_CC(n, side) add_contractions(sum, COUNT, 4, side, X, true, Y, true, false)
#define RUN_LEFT_R(n, side) add_slashes(sum, COUNT / 2, side, X, false, Y, true)
#define RUN_LEFT_C(n, side) add_slashes(sum, COUNT / 2, side, X, true, Y, true)
#define RUN_RIGHT_R(n, side) add_slashes(sum, COUNT / 2, side, X, false, Y, false)
#define RUN_RIGHT_C(n, side) add_slashes(sum, COUNT / 2, side, X, true, Y, false)
#define RUN_BILINEAR(n, side) add_bilinears(sum, COUNT / 4, side, X, Y)
#define RUN_GAUGE(n, side)                                                                         \
    add_gauge_vertex(sum, COUNT / 4, X, Y, small_operand(m, step, 0), small_operand(m, step, 1))
#define RUN_HALVES(n, side) add_values(sum, n, X, true), add_values(sum + (n), n, Z, true)
#define RUN_SLASH(side, is_complex)                                                                \
    add_slashes(sum, COUNT / 4, side, X, is_complex, Y, true),                                     \
    add_slashes(sum + COUNT / 2, COUNT / 4, side, X, is_complex, Z, false)
#define RUN_SLASH_R(n, side) RUN_SLASH(side, false)
#define RUN_SLASH_C(n, side) RUN_SLASH(side, true)
#define RUN_NORM(n, side) sum->re += norm_of(X, n)
#define RUN_SUM(n, side) sum->re += sum_of(X, length_of(step))
#define RUN_SQUARE(n, side) sum->re += square(m, step, side, n)
#define RUN_HADAMARD(n, side) hadamard(m, step, n, side)
// clang-format on

#define OPERATION_CASE(form, kind, components, side)                                               \
    case OPCODE(form, kind, components, side): RUN_##kind(components, side); break;

/* Runs the items of one form that follow each other, and returns the last one's sequel. */
#define DEFINE_FORM(form, count, is_complex, halves)                                               \
    LANES_INLINE unsigned run_##form(Machine m, Fetched *next) {                                   \
        enum { COUNT = (count) };                                                                  \
        for (;;) {                                                                                 \
            Complex sum[COUNT];                                                                    \
            clear(sum, COUNT);                                                                     \
            LANES_NO_UNROLL                                                                        \
            do {                                                                                   \
                Step step = step_of(*next);                                                        \
                *next = fetch_after(m, *next);                                                     \
                switch (step.control & STEP_OPCODE) {                                              \
                    OPERATIONS_##form(OPERATION_CASE, form);                                       \
                case OPCODE_##form##_NONE: break;                                                  \
                default: __builtin_unreachable();                                                  \
                }                                                                                  \
            } while (goes_on(next, sum, COUNT));                                                   \
            Step end = step_of(*next);                                                             \
            *next = fetch_after(m, *next);                                                         \
            if (FORM_##form != FORM_IN_PLACE)                                                      \
                finish(m, end, sum, COUNT, is_complex, halves);                                    \
            if (sequel_of(end) != FORM_##form)                                                     \
                return sequel_of(end);                                                             \
            settle(next);                                                                          \
        }                                                                                          \
    }
FORMS(DEFINE_FORM)

#undef X
#undef Y
#undef Z

#define FORM_CASE(form, count, is_complex, halves)                                                 \
    case FORM_##form:                                                                              \
        settle(&next);                                                                             \
        sequel = run_##form(m, &next);                                                             \
        break;

LANES_INLINE void run_steps(const Program *program, unsigned sequel, Fetched next, Real *scratch,
                            lanes_team team) {
    Machine m = {LANES_SPAN(ScratchBytes, (char *)scratch, program->scratch_size * sizeof(Real)),
                 program};
    for (;;) {
        LANES_NO_UNROLL
        for (; sequel >= SEQUEL_BARRIER; sequel -= SEQUEL_BARRIER)
            lanes_barrier(team);
        switch (sequel) {
            FORMS(FORM_CASE)
        case SEQUEL_END: return;
        default: __builtin_unreachable();
        }
    }
}

#endif
