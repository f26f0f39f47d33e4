/* Copies records into a team's scratch, one for each lane, while the team goes on with other work.
 *
 *     lanes_fetch(team, slots, next_records);
 *     ...                                       anything but touching those slots
 *     lanes_fetch_barrier(team);
 *
 * On CUDA the team's threads share the copy so that it coalesces, and it is asynchronous if
 * compiled for compute capability 8.0 or later, with the scratch in shared memory. A CPU copies at
 * once. */
#ifndef LANES_FETCH_H
#define LANES_FETCH_H

#include "kernel.h"

/* Member k of record i is data[i * record_stride + k * member_stride]. */
typedef struct {
    const double *data;
    ptrdiff_t record_stride, member_stride;
    unsigned members;
    unsigned count; /* from 1 to lanes_width(); spare lanes repeat the last record */
} lanes_records;

/* Every group of the team calls this with the same arguments. Some of them may act as a team of
 * their own, by a copy of `team` in which `group` and `groups` count only them. Each member takes
 * LANES_PARTS consecutive values at `to`, which is in the team's scratch. */
LANES_INLINE void lanes_fetch(lanes_team team, lanes_f64 *to, lanes_records records);

/* lanes_barrier, which also waits for all fetches. */
LANES_INLINE void lanes_fetch_barrier(lanes_team team);

#ifdef LANES_ARCH_CUDA
#include "arch/cuda_fetch.h"
#else

LANES_INLINE void lanes_fetch(lanes_team team, lanes_f64 *to, lanes_records records) {
    (void)team;
    for (unsigned part = 0; part < LANES_PARTS; part++) {
        unsigned skipped = part * lanes_f64_width(), k = 0;
        skipped = skipped < records.count ? skipped : records.count - 1;
        const double *first = records.data + skipped * records.record_stride;
        for (; records.count - skipped == 1 && k < records.members; k++)
            to[k * LANES_PARTS + part] = lanes_f64_broadcast(first[k * records.member_stride]);
        for (; records.member_stride == 1 && k + 4 <= records.members; k += 4) {
            lanes_f64 four[4];
            lanes_f64_load4_doubles(first + k, records.record_stride, records.count - skipped,
                                    four);
            LANES_UNROLL
            for (unsigned j = 0; j < 4; j++)
                to[(k + j) * LANES_PARTS + part] = four[j];
        }
        for (; k < records.members; k++)
            to[k * LANES_PARTS + part] = lanes_f64_load_doubles(
                first + k * records.member_stride, records.record_stride, records.count - skipped);
    }
}

LANES_INLINE void lanes_fetch_barrier(lanes_team team) {
    lanes_barrier(team);
}

#endif
#endif
