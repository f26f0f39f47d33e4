/* Scalar code for each lane, for the rare and irregular parts of a kernel.
 *
 *     LANES_FOR_LANES (lane, rows.count)
 *         if (LANES_LANE(double, &x, lane) < 0)
 *             failed[rows.first + lane] = true;
 *
 * A CPU runs the statement once for each of the first `count` lanes, and on CUDA each of those
 * lanes runs it for itself. So it may branch as it likes, but must use no operation on lanes, and
 * no `return`, which on a CPU would end the later lanes too. `break` ends one lane's turn. */
#ifndef LANES_EACH_H
#define LANES_EACH_H

#include "arch/access.h"
#include "simd.h"

/* LANES_LANE(T, pointer, lane) is that lane of the lane value at `pointer`, as an lvalue of its
 * element type T. With T = double, LANES_PARTS consecutive lanes_f64 count as one value. */
#ifdef LANES_ARCH_CUDA
#define LANES_FOR_LANES(lane, count)                                                               \
    for (unsigned lane = lanes_cuda_lane_(); lane < (count); lane = ~0u)
#define LANES_LANE(T, pointer, lane) (*((void)(lane), (T *)(pointer)))
#else
#define LANES_FOR_LANES(lane, count)                                                               \
    for (unsigned lane = 0; lane < (count); lane++)                                                \
        for (bool lane##_once_ = true; lane##_once_; lane##_once_ = false)
#define LANES_LANE(T, pointer, lane) ((LANES_HOLDS_(T, pointer), (T *)(pointer))[lane])
#endif

/* Has a C compiler refuse a T that is not the element of the lanes, such as double for floats. */
#ifdef __cplusplus
#define LANES_HOLDS_(T, pointer) (void)0
#else
/* clang-format off */
#define LANES_HOLDS_(T, pointer)                                                                   \
    (void)sizeof(*(T **)0 - _Generic(pointer, default: *(T **)0,                                   \
        LANES_ELEMENT_OF_(lanes_f64, double), LANES_ELEMENT_OF_(lanes_f32, float),                 \
        LANES_ELEMENT_OF_(lanes_int, int32_t), LANES_ELEMENT_OF_(lanes_u32, uint32_t),             \
        LANES_ELEMENT_OF_(lanes_i64, int64_t), LANES_ELEMENT_OF_(lanes_u64, uint64_t)))
#define LANES_ELEMENT_OF_(lanes, T) lanes *: *(T **)0, const lanes *: *(T **)0
/* clang-format on */
#endif

/* lanes_int_atomic_add for one lane, inside LANES_FOR_LANES. */
LANES_INLINE int32_t lanes_own_atomic_add(int32_t *p, int32_t x) {
#ifdef LANES_ARCH_CUDA
    return atomicAdd(p, x);
#else
    return __atomic_fetch_add(p, x, __ATOMIC_RELAXED);
#endif
}

/* Whether a team can have more than one group on this target. */
#ifdef LANES_ARCH_CUDA
#define LANES_HAS_GROUPS 1
#else
#define LANES_HAS_GROUPS 0
#endif

/* The position of the lowest set bit, as of lanes_mask_bits(). There must be one. */
LANES_INLINE unsigned lanes_lowest_bit(uint32_t bits) {
#ifdef LANES_ARCH_CUDA
    return (unsigned)__ffs((int)bits) - 1;
#else
    return (unsigned)__builtin_ctz(bits);
#endif
}

#endif
