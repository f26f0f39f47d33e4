/* Writing a kernel. <lanes/launch.h> is the other side: running one.
 *
 *     LANES_KERNEL(scale, scale_args) {
 *         LANES_FOR_ROWS (rows, team, args.count)
 *             lanes_store_rows(args.x, rows, args.factor * lanes_load_rows(args.x, rows));
 *     }
 *
 * The file is compiled once for each target, so everything else in it must be static. */
#ifndef LANES_KERNEL_H
#define LANES_KERNEL_H

#include "launch.h"
#include "simd.h"

/* Where a group of lanes stands in its launch. */
typedef struct {
    unsigned index, count;  /* this team, and how many were launched */
    unsigned group, groups; /* this group, and how many the team has: 0 of 1 on a CPU */
    void *scratch_;
    unsigned pitch_; /* on CUDA, the bytes from one lane's scratch to the next lane's */
} lanes_team;

/* Defines the lanes_kernel `name`, with LANES_SUFFIX appended if the build defines it. The body
 * follows, and sees `const lanes_team team` and `const args_type args`. */
#define LANES_KERNEL(name, args_type) LANES_KERNEL_(LANES_NAMED_(name), args_type, 1024, )

/* The same, with launch bounds for CUDA: G * N is at most `max_threads`, and the compiler keeps to
 * few enough registers for a multiprocessor to hold `min_teams` teams of that size, or as many as
 * its threads allow. */
#define LANES_BOUNDED_KERNEL(name, args_type, max_threads, min_teams)                              \
    LANES_KERNEL_(LANES_NAMED_(name), args_type, max_threads, LANES_BOUNDS_(max_threads, min_teams))

/* Waits for every group of the team. Each then sees what the others stored. */
LANES_INLINE void lanes_barrier(lanes_team team);

/* The same, and whether `mask` is true in any lane of any group. */
LANES_INLINE bool lanes_barrier_any(lanes_team team, lanes_f64_mask mask);

/* A barrier among the lanes of one group. */
LANES_INLINE void lanes_sync(void);

/* Orders the thread's streaming stores before its later ones, as ordinary stores are. */
LANES_INLINE void lanes_streaming_fence(void);

/* The team's scratch: `scratch_slots` values, uninitialised, common to all its groups, and aligned
 * for lanes_complex. A lane sees only its own part of each value.
 *
 * lanes_shared_scratch is for launches whose `scratch` is NULL, and lanes_global_scratch for the
 * others. lanes_scratch serves both, but through CUDA's slower generic addressing. On a CPU the
 * three are the same. */
LANES_INLINE lanes_real *lanes_scratch(lanes_team team);
LANES_INLINE lanes_real *lanes_shared_scratch(lanes_team team);
LANES_INLINE lanes_real *lanes_global_scratch(lanes_team team);

/* LANES_FOR_ROWS (rows, team, count) statement
 *
 * Shares out `count` rows, N at a time, among all groups of all teams, and runs the statement with
 * the lanes_rows `rows`. Groups take different numbers of turns, so it must hold no barrier.
 * `break` and `continue` work as in any loop. */

#ifdef LANES_ARCH_CUDA
#include "arch/cuda_team.h"
#else
#include "arch/cpu_team.h"
#endif

#include "arch/variants.h"

#endif
