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

LANES_INLINE Fetched fetch_after(Machine m, const Step *place) {
    return fetch_step(place + (LANES_HAS_GROUPS ? m.program->step_stride : 1));
}

LANES_INLINE Step step_of(Fetched fetched) {
    return LANES_HAS_GROUPS ? fetched.copy : *fetched.place;
}

LANES_INLINE unsigned opening_of(Fetched fetched) {
    return step_of(fetched).control >> STEP_OPENING_SHIFT & STEP_OPENING_MASK;
}

/* Negates the sums if the next step says so, and returns whether it belongs to their item. */
LANES_INLINE bool goes_on(Fetched *next, Complex *sum, int count) {
    uint32_t control = step_of(*next).control;
    if (control >> STEP_NEGATE_SHIFT) {
        LANES_UNROLL
        for (int k = 0; k < count; k++)
            sum[k] = lanes_cneg(sum[k]);
    }
    next->copy.control = lanes_late_mask(control, ~(1u << STEP_NEGATE_SHIFT));
    return !(control & STEP_FIRST);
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
#define RUN_HADAMARD(n, side) hadamard(m, step, n)
// clang-format on

#define OPERATION_CASE(form, kind, components, side)                                               \
    case OPCODE(form, kind, components, side): RUN_##kind(components, side); break;

/* Runs the items of one form that follow each other. */
#define DEFINE_FORM(form, count, is_complex, halves)                                               \
    LANES_INLINE void run_##form(Machine m, Fetched *next) {                                       \
        enum { COUNT = (count) };                                                                  \
        do {                                                                                       \
            Complex sum[COUNT];                                                                    \
            clear(sum, COUNT);                                                                     \
            Fetched end = fetch_after(m, next->place);                                             \
            const Step *latest = end.place;                                                        \
            LANES_NO_UNROLL                                                                        \
            do {                                                                                   \
                Step step = step_of(*next);                                                        \
                *next = fetch_after(m, latest);                                                    \
                latest = next->place;                                                              \
                switch (step.control & STEP_OPCODE) {                                              \
                    OPERATIONS_##form(OPERATION_CASE, form);                                       \
                case OPCODE_##form##_NONE: break;                                                  \
                default: __builtin_unreachable();                                                  \
                }                                                                                  \
            } while (goes_on(next, sum, COUNT));                                                   \
            if (FORM_##form != FORM_IN_PLACE)                                                      \
                finish(m, step_of(end), sum, COUNT, is_complex, halves);                           \
        } while (opening_of(*next) == FORM_##form);                                                \
    }
FORMS(DEFINE_FORM)

#undef X
#undef Y
#undef Z

#define FORM_CASE(form, count, is_complex, halves)                                                 \
    case FORM_##form: run_##form(m, &next); break;

LANES_INLINE void run_steps(const Program *program, Fetched next, Real *scratch, lanes_team team) {
    Machine m = {LANES_SPAN(Bytes, (char *)scratch, program->scratch_size * sizeof(Real)), program};
    next.copy.control = lanes_late_mask(next.copy.control, ~(1u << STEP_NEGATE_SHIFT));
    for (;;) {
        unsigned opening = opening_of(next);
        LANES_NO_UNROLL
        for (; opening >= OPENING_BARRIER; opening -= OPENING_BARRIER)
            lanes_barrier(team);
        switch (opening) {
            FORMS(FORM_CASE)
        case OPENING_END: return;
        default: __builtin_unreachable();
        }
    }
}

#endif
