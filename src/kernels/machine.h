/* What a step can reach, and how its fields are read. */
#ifndef AMPLANE_KERNELS_MACHINE_H
#define AMPLANE_KERNELS_MACHINE_H

#include "kernels/page.h"

#include <lanes/schedule.h>

typedef LANES_SPAN_OF(char) ScratchBytes;

typedef struct {
    ScratchBytes scratch;
    const Program *program;
} Machine;

LANES_INLINE Real *operand(Machine m, uint32_t offset) {
    return (Real *)lanes_settled_address(&LANES_AT(m.scratch, offset));
}

/* One of the two numbers of slots that share z, in bytes. */
LANES_INLINE uint32_t half_of(Step step, int which) {
    return (which ? step.z >> 16 : step.z & 0xffff) * (uint32_t)sizeof(Real);
}

LANES_INLINE const Real *small_operand(Machine m, Step step, int which) {
    return operand(m, half_of(step, which));
}

LANES_INLINE unsigned length_of(Step step) {
    return step.control >> STEP_LENGTH_SHIFT & STEP_LENGTH_MASK;
}

#endif
