/* Targets: the instruction sets that a kernel is compiled for. */
#ifndef LANES_TARGET_H
#define LANES_TARGET_H

#include "status.h"

typedef enum {
    LANES_SCALAR,
    LANES_SSE2,
    LANES_AVX2,   /* with FMA */
    LANES_AVX512, /* F, DQ, BW and VL */
    LANES_NEON,   /* AArch64 */
    LANES_CUDA,
    LANES_TARGET_COUNT
} lanes_target;

/* "scalar", "sse2", "avx2", "avx512", "neon" or "cuda"; "unknown" for any other value. */
LANES_EXTERN const char *lanes_target_name(lanes_target target);

/* The target of that name, usable or not. "auto" gives lanes_target_best(). */
LANES_EXTERN lanes_status lanes_target_parse(const char *name, lanes_target *target);

/* Whether this build of lanes compiles kernels for the target. */
LANES_EXTERN bool lanes_target_is_built(lanes_target target);

/* Whether it is built and this machine can run it. Asking about CUDA loads the driver. */
LANES_EXTERN bool lanes_target_is_usable(lanes_target target);

/* The widest usable CPU target. Never CUDA, for which the data must be on the device. */
LANES_EXTERN lanes_target lanes_target_best(void);

#endif
