/* lanes_fetch on CUDA. Neighbouring threads take neighbouring doubles, whichever lane's they are.
 */
#ifndef LANES_ARCH_CUDA_FETCH_H
#define LANES_ARCH_CUDA_FETCH_H

/* So many threads share a record whose members follow each other: two sectors of device memory. */
enum { LANES_FETCH_RUN_ = 8 };

LANES_INLINE void lanes_copy_async_(double *to, const double *from) {
#if __CUDA_ARCH__ >= 800
    if (__isShared(to)) {
        asm volatile("cp.async.ca.shared.global [%0], [%1], 8;"
                     :
                     : "r"((unsigned)__cvta_generic_to_shared(to)), "l"(from)
                     : "memory");
        return;
    }
#endif
    *to = *from;
}

LANES_INLINE void lanes_fetch(lanes_team team, lanes_f64 *to, lanes_records records) {
    unsigned width = lanes_width(), own = lanes_cuda_lane_();
    unsigned thread = team.group * width + own, threads = team.groups * width;
    bool in_runs = records.member_stride == 1 && threads % LANES_FETCH_RUN_ == 0;
    unsigned lane = in_runs ? thread / LANES_FETCH_RUN_ : own;
    unsigned lane_step = in_runs ? threads / LANES_FETCH_RUN_ : width;
    unsigned first = in_runs ? thread % LANES_FETCH_RUN_ : team.group;
    unsigned member_step = in_runs ? LANES_FETCH_RUN_ : team.groups;
    LANES_NO_UNROLL
    for (; lane < width; lane += lane_step) {
        double *slots = (double *)((char *)to + ((int)lane - (int)own) * (ptrdiff_t)team.pitch_);
        const double *from =
            records.data + first * records.member_stride +
            (lane < records.count ? lane : records.count - 1) * records.record_stride;
        LANES_NO_UNROLL
        for (unsigned member = first; member < records.members; member += member_step) {
            lanes_copy_async_(slots + member, from);
            from += member_step * records.member_stride;
        }
    }
}

LANES_INLINE void lanes_fetch_barrier(lanes_team team) {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
    lanes_barrier(team);
}

#endif
