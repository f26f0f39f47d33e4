/* Two hints for the instruction scheduler of CUDA's compiler, for kernels that are short of
 * registers or that load a turn ahead. They change no result, and cost a CPU nothing. */
#ifndef LANES_SCHEDULE_H
#define LANES_SCHEDULE_H

#include "simd.h"

/* Keeps later loads from starting before this point. The compiler starts them as early as it
 * believes that there are registers, and spills where it was wrong. */
LANES_INLINE void lanes_hold_loads(void) {
#ifdef LANES_ARCH_CUDA
    __syncwarp(__activemask());
#endif
}

/* bits & mask, computed here and no earlier. Where a loaded word only passes to a loop's next turn,
 * the compiler may copy it, and so wait for it, straight after the load. The mask must lack a bit.
 */
LANES_INLINE uint32_t lanes_late_mask(uint32_t bits, uint32_t mask) {
#ifdef LANES_ARCH_CUDA
    asm volatile("and.b32 %0, %0, %1;" : "+r"(bits) : "r"(mask));
    return bits;
#else
    return bits & mask;
#endif
}

#endif
