/* Gathers and scatters whose indices are checked, as <lanes/check.h> describes. With checks off
 * they compile to lanes_gather and its kin, which take bare pointers and so have no bounds to
 * check. Each macro evaluates each argument once. */
#ifndef LANES_GATHER_H
#define LANES_GATHER_H

#include "histogram.h"
#include "span.h"

/* The lanes_int `index`, which must be below `size` in every lane, or in those where m is true. It
 * serves any array: lanes_gather(t.energy, LANES_INDICES(i, t.rows)). */
#define LANES_INDICES(index, size) LANES_INDICES_IF(LANES_ALL_LANES_, index, size)
#define LANES_INDICES_IF(m, index, size) lanes_check_indices_(m, index, size, LANES_HERE_)

/* Through a span of lanes_scalar, int32_t, uint32_t, int64_t or uint64_t. */
#define LANES_GATHER(s, index) LANES_GATHER_IF(LANES_ALL_LANES_, s, index)
#define LANES_GATHER_IF(m, s, index) LANES_THROUGH_(span_gather, m, s, index)
#define LANES_SCATTER(s, index, x) LANES_SCATTER_IF(LANES_ALL_LANES_, s, index, x)
#define LANES_SCATTER_IF(m, s, index, x) LANES_THROUGH_(span_scatter, m, s, index, x)
#define LANES_ATOMIC_SCATTER_ADD(m, s, index, x) LANES_THROUGH_(span_add, m, s, index, x)

/* Through a span of lanes_sum. */
#define LANES_HISTOGRAM_ADD(m, s, index, weight)                                                   \
    lanes_span_histogram_(LANES_SPAN_ARGUMENTS_(m, s), index, weight)

/* The rest is how these are made. The null pointer brings the span's type to the compiler. */

#define LANES_ALL_LANES_ lanes_first_n(LANES_MAX_WIDTH)
#define LANES_SPAN_ARGUMENTS_(m, s) LANES_HERE_, m, (__typeof__(*(s).data) *)0, (s).raw_
#define LANES_THROUGH_(op, m, s, ...)                                                              \
    LANES_BY_TYPE_(LANES_GATHERED_TYPES_, op, (s).data)(LANES_SPAN_ARGUMENTS_(m, s), __VA_ARGS__)

LANES_INLINE lanes_int lanes_check_indices_(lanes_mask m, lanes_int index, size_t size,
                                            const char *file, int line) {
    LANES_FOR_LANES (lane, lanes_width())
        if (LANES_VIOLATES_(!LANES_OWN_(m.bits_, lane) || (size_t)LANES_OWN_(index, lane) < size))
            lanes_check_index_((size_t)LANES_OWN_(index, lane), size, file, line);
    return index;
}

#define LANES_SPAN_PARAMETERS_(T)                                                                  \
    const char *file, int line, lanes_mask m, T *type __attribute__((unused)), lanes_span_ span,   \
        lanes_int index
#define LANES_CHECKED_PLACES_(T)                                                                   \
    m, (T *)span.data, lanes_check_indices_(m, index, span.after / sizeof(T), file, line)

LANES_INLINE void lanes_span_histogram_(LANES_SPAN_PARAMETERS_(lanes_sum), lanes_real weight) {
    lanes_histogram_add(LANES_CHECKED_PLACES_(lanes_sum), weight);
}

#define LANES_GATHERED_TYPES_(X, op)                                                               \
    X(op, lanes_scalar, scalar, real, )                                                            \
    X(op, int32_t, int32, int, int_)                                                               \
    X(op, uint32_t, uint32, u32, u32_)                                                             \
    X(op, int64_t, int64, i64, i64_)                                                               \
    X(op, uint64_t, uint64, u64, u64_)

#define LANES_SPAN_ACCESS_(op, T, name, kind, prefix)                                              \
    LANES_INLINE lanes_##kind LANES_TYPED_(span_gather, name)(LANES_SPAN_PARAMETERS_(const T)) {   \
        return lanes_##prefix##gather_if(LANES_CHECKED_PLACES_(T));                                \
    }                                                                                              \
    LANES_INLINE void LANES_TYPED_(span_scatter, name)(LANES_SPAN_PARAMETERS_(T),                  \
                                                       lanes_##kind x) {                           \
        lanes_##prefix##scatter_if(LANES_CHECKED_PLACES_(T), x);                                   \
    }                                                                                              \
    LANES_INLINE void LANES_TYPED_(span_add, name)(LANES_SPAN_PARAMETERS_(T), lanes_##kind x) {    \
        lanes_##prefix##atomic_scatter_add(LANES_CHECKED_PLACES_(T), x);                           \
    }

LANES_BEGIN_OVERLOADS_
LANES_GATHERED_TYPES_(LANES_SPAN_ACCESS_, )
LANES_END_OVERLOADS_

#endif
