/* Keeping memory busy while a CPU shuffles a large array.
 *
 * A core has only so many lines in flight, so the bandwidth that it leaves unused while it shuffles
 * is lost for good. Hence for every few lines that it shuffles, it prefetches a few of the source
 * and streams out a few of the tile before. */
#ifndef LANES_TRANSPOSE_TRAFFIC_H
#define LANES_TRANSPOSE_TRAFFIC_H

#include "transpose_drain.h"

enum { TURN = 2 * BURST }; /* about how many elements are shuffled in one go */

typedef struct {
    prefetcher in;
    drain out;
    size_t steps_left; /* in this turn; SIZE_MAX if there is no traffic */
    ptrdiff_t owed;    /* elements */
} traffic;

static void start_traffic(traffic *flow, const transpose_job *job, bool any) {
    flow->out = (drain){0};
    flow->steps_left = any ? 1 : SIZE_MAX;
    flow->owed = 0;
    if (any)
        start_prefetcher(&flow->in, job);
}

/* Moves as many elements as were shuffled. */
LANES_NOINLINE void keep_moving(traffic *flow, size_t elements) {
    for (flow->owed += (ptrdiff_t)elements; flow->owed > 0; flow->owed -= BURST) {
        keep_pace(&flow->in);
        drain_burst(&flow->out);
    }
}

#endif
