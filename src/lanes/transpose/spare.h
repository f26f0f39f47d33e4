/* Filling the last page, for both transpose kernels. */
#ifndef LANES_TRANSPOSE_SPARE_H
#define LANES_TRANSPOSE_SPARE_H

#include "job.h"

#include <lanes/kernel.h>

/* It reads the source, not the result, which another team may not have written yet. */
LANES_INLINE void fill_spare_records(lanes_team team, const transpose_job *job) {
    size_t count = job->spare * job->members;
    size_t workers = (size_t)team.count * team.groups;
    if (count == 0)
        return;
    const size_t last = record_offset(job->from_layout, job->records - 1);
    const size_t first_spare = record_offset(job->to_layout, job->records);
    for (size_t i = (size_t)team.index * team.groups + team.group; i < count; i += workers) {
        size_t member = i / job->spare, from = last + member * job->from_layout.member_stride;
        size_t to = first_spare + i % job->spare + member * job->to_layout.member_stride;
        ((lanes_scalar *)job->to)[to] = job->from_doubles
                                            ? (lanes_scalar)((const double *)job->from)[from]
                                            : (lanes_scalar)((const float *)job->from)[from];
    }
}

#endif
