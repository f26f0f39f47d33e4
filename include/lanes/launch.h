/* Running a kernel from host code. <lanes/kernel.h> is the other side: writing one.
 *
 * A launch runs a number of teams, in any order. A team is G groups of N lanes, with a barrier and
 * scratch of its own. On a CPU, G is 1 and N is the vector's width; on CUDA a team is a block, and
 * the launch chooses both. */
#ifndef LANES_LAUNCH_H
#define LANES_LAUNCH_H

#include "device.h"
#include "target.h"

/* A kernel as compiled for one target. */
typedef struct {
    /* On a CPU target, runs one team on the calling thread and checks nothing: the way to spread
     * teams over your own threads. `scratch` holds lanes_scratch_size() bytes, aligned to 64.
     * NULL for CUDA. */
    void (*run)(const void *args, unsigned team, unsigned teams, void *scratch);
    const void *entry; /* the __global__ function, or NULL */
    size_t args_size;
    unsigned scalar_size; /* sizeof(lanes_scalar) */
    unsigned width;       /* N, or 0 if the launch chooses it */
    unsigned max_threads; /* the most that G * N may be on CUDA */
} lanes_variant;

/* A kernel as compiled for every target. A variant is NULL where it was not. */
typedef struct {
    const lanes_variant *variant[LANES_TARGET_COUNT];
} lanes_kernel;

/* Declares, for host code, what LANES_KERNEL(name, ...) defines in a kernel file. */
#define LANES_DECLARE_KERNEL(name) LANES_EXTERN const lanes_kernel name

/* The widest usable CPU target that the kernel was compiled for, or else LANES_SCALAR. */
LANES_EXTERN lanes_target lanes_kernel_best_target(const lanes_kernel *kernel);

/* How to run a kernel. CPU targets ignore `groups`, `width` and `stream`. */
typedef struct {
    lanes_target target;
    unsigned teams;       /* 0 runs nothing */
    unsigned groups;      /* G; 0 fills a block of 256 threads, or as many as the kernel allows */
    unsigned width;       /* N: 1, 2, 4, 8, 16 or 32; 0 means 32 */
    size_t scratch_slots; /* how many lanes_real values a team's scratch holds */
    /* NULL puts the scratch in shared memory on CUDA, and allocates it for the call on a CPU.
     * Otherwise, on a CPU: one team's scratch, aligned to 64. On CUDA: device memory for that of
     * every team, aligned to 16. */
    void *scratch;
    lanes_stream stream;
    /* On CUDA, neighbouring lanes' scratch lies an odd multiple of so many bytes apart: a power of
     * two, from a lanes_complex to 128; 0 means 16. More leaves the banks of shared memory in
     * between to the other groups of the warp. */
    unsigned scratch_spread;
} lanes_config;

/* Runs the kernel with a copy of `*args`, whose size must be that of the kernel's argument type.
 * A CPU target runs the teams in turn on the calling thread. CUDA queues them on the stream, whose
 * synchronisation reports what goes wrong later. */
LANES_EXTERN lanes_status lanes_launch(const lanes_kernel *kernel, const lanes_config *config,
                                       const void *args, size_t args_size);

/* Launches a kernel that is a LANES_FOR_ROWS over `rows` rows, in a shape that suits the target. */
LANES_EXTERN lanes_status lanes_launch_rows(const lanes_kernel *kernel, lanes_target target,
                                            size_t rows, const void *args, size_t args_size,
                                            lanes_stream stream);

/* The bytes of one team's scratch. Needs no device. */
LANES_EXTERN lanes_status lanes_scratch_size(const lanes_kernel *kernel, const lanes_config *config,
                                             size_t *bytes);

/* How many such teams a multiprocessor of the current device runs at once: 0 if they need too
 * many registers or too much shared memory. It is 1 for a CPU target. Of `scratch`, only whether
 * it is NULL matters. */
LANES_EXTERN lanes_status lanes_occupancy(const lanes_kernel *kernel, const lanes_config *config,
                                          int *teams);

#endif
