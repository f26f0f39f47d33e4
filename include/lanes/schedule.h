/* Hints for the compilers, for kernels that are short of registers or that load a turn ahead. They
 * change no result. */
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

/* Has a CPU load again what it loaded before this point. An operand from the cache costs little,
 * but to keep it the compiler would spill a sum, which then waits for memory in each turn. */
LANES_INLINE void lanes_forget_loads(void) {
#ifndef LANES_ARCH_CUDA
    __asm__ volatile("" ::: "memory");
#endif
}

/* The same address, which a CPU computes once. gcc would otherwise add its parts again for each
 * offset from it. */
LANES_INLINE void *lanes_settled_address(void *address) {
#ifndef LANES_ARCH_CUDA
    __asm__("" : "+r"(address));
#endif
    return address;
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
