/* Index checks, on the host and on a device.
 *
 * They are made where LANES_CHECKS is defined, whatever NDEBUG says, and otherwise cost nothing. No
 * type depends on it, so checked and unchecked files mix. A violation prints the index, the size,
 * the file and the line. It then aborts the process or, on a device, the launch. */
#ifndef LANES_CHECK_H
#define LANES_CHECK_H

#include "base.h"

#include <stdio.h>
#include <stdlib.h>

/* i, which must be below `size`. */
#define LANES_INDEX(i, size) lanes_check_index_(i, size, LANES_HERE_)

#define LANES_HERE_ __FILE__, __LINE__

#ifdef LANES_CHECKS
#define LANES_VIOLATES_(condition) __builtin_expect(!(condition), 0)
#else
#define LANES_VIOLATES_(condition) (false && !(condition))
#endif

#ifdef __CUDACC__
static __host__ __device__ __noinline__
    __attribute__((noreturn, unused))
#else
static
    __attribute__((cold, noinline, noreturn, unused))
#endif
    void
    lanes_violation_(const char *what, long long value, const char *limit, size_t size,
                     const char *file, int line) {
#define LANES_REPORT_                                                                              \
    "%s:%d: %s %lld %s %llu\n", file, line, what, value, limit, (unsigned long long)size
#ifdef __CUDA_ARCH__
    printf(LANES_REPORT_);
    __trap();
    __builtin_unreachable();
#else
    fprintf(stderr, LANES_REPORT_);
    abort();
#endif
#undef LANES_REPORT_
}

LANES_HOST_DEVICE size_t lanes_check_index_(size_t i, size_t size, const char *file, int line) {
    if (LANES_VIOLATES_(i < size))
        lanes_violation_("index", (long long)i, "is out of bounds for size", size, file, line);
    return i;
}

/* Also that the host does not touch a device's memory. */
LANES_HOST_DEVICE size_t lanes_check_access_(size_t i, size_t size, bool on_device,
                                             const char *file, int line) {
#ifdef __CUDA_ARCH__
    on_device = false;
#endif
    if (LANES_VIOLATES_(!on_device))
        lanes_violation_("host accesses index", (long long)i, "of device memory of size", size,
                         file, line);
    return lanes_check_index_(i, size, file, line);
}

/* Two comparisons, because first + count may wrap back into range. */
LANES_HOST_DEVICE void lanes_check_range_(size_t first, size_t count, size_t size, const char *file,
                                          int line) {
    if (LANES_VIOLATES_(first <= size))
        lanes_violation_("range from", (long long)first, "is out of bounds for size", size, file,
                         line);
    if (LANES_VIOLATES_(count <= size - first))
        lanes_violation_("range up to", (long long)(first + count), "is out of bounds for size",
                         size, file, line);
}

#endif
