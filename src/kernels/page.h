/* A page: one event in each lane, and their scratch array. */
#ifndef AMPLANE_KERNELS_PAGE_H
#define AMPLANE_KERNELS_PAGE_H

#include "kernels/task.h"

#include <lanes/each.h>
#include <lanes/kernel.h>
#include <lanes/span.h>

typedef lanes_real Real;
typedef lanes_complex Complex;
typedef LANES_SPAN_OF(Real) Scratch;

enum { IS_SINGLE = LANES_PRECISION == 32 };

typedef struct {
    Real *scratch;
    uint32_t first; /* in the batch, or in the rescue list */
    unsigned count;
    unsigned parity; /* which of the two places for its state it has */
} Page;

/* The doubles at Program.state_slot. */
enum { STATE_ALPHA_S, STATE_LEG_SCALE, STATE_STATUS };

LANES_INLINE Real *page_slots(const Task *task, Page page, unsigned slot, unsigned count) {
    return LANES_RANGE(LANES_SPAN(Scratch, page.scratch, task->program.scratch_size), slot, count);
}

/* Double number k of an area of doubles. It takes LANES_PARTS lanes_f64. */
LANES_INLINE lanes_f64 *page_doubles(const Task *task, Page page, unsigned slot, unsigned k) {
    return (lanes_f64 *)page_slots(task, page, slot + k * (1 + IS_SINGLE), 1 + IS_SINGLE);
}

LANES_INLINE lanes_f64 *page_momentum(const Task *task, Page page, unsigned leg, unsigned mu) {
    return page_doubles(task, page, task->program.momenta_slot, 4 * leg + mu);
}

/* In double precision, pairs of components are aligned as complex numbers. */
LANES_INLINE lanes_f64 momentum_component(const Task *task, Page page, unsigned leg, unsigned mu,
                                          unsigned part) {
    if (IS_SINGLE)
        return page_momentum(task, page, leg, mu)[part];
    Complex pair = lanes_cread((const Complex *)page_momentum(task, page, leg, mu & 2));
    return lanes_get_part(mu % 2 ? &pair.im : &pair.re, 0);
}

LANES_INLINE lanes_f64 *page_state(const Task *task, Page page, unsigned k) {
    return page_doubles(task, page, task->program.state_slot, page.parity * EVENT_STATE_SIZE + k);
}

LANES_INLINE bool is_rescue(const Task *task) {
    return !IS_SINGLE && task->rescue.rows;
}

/* The lane's place in the batch. Spare lanes repeat the last event. */
LANES_INLINE size_t event_of(const Task *task, Page page, unsigned lane) {
    size_t at = page.first + (lane < page.count ? lane : page.count - 1);
    if (is_rescue(task))
        at = (size_t)task->rescue.event[LANES_ROW(task->rescue, at)];
    return task->first + at;
}

#endif
