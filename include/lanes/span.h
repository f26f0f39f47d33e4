/* Spans: typed pointers that know their bounds, on the host and on a device.
 *
 *     typedef LANES_SPAN_OF(double) doubles;
 *     doubles s = LANES_SPAN(doubles, array, 10);
 *     LANES_AT(s, 3) = 1;
 *
 * A span points somewhere into a range of bytes, and its size is the number of whole elements from
 * there to the end. `s.data` is the bare pointer. Each macro evaluates each argument once, and
 * checks as <lanes/check.h> describes; with checks off it compiles to pointer arithmetic. */
#ifndef LANES_SPAN_H
#define LANES_SPAN_H

#include "buffer.h"
#include "check.h"

/* A span type, for a typedef. T may be const. */
#define LANES_SPAN_OF(T)                                                                           \
    union {                                                                                        \
        lanes_span_ raw_;                                                                          \
        __typeof__(T) *data;                                                                       \
    }

/* The span of `count` elements at `pointer`. */
#define LANES_SPAN(type, pointer, count)                                                           \
    LANES_AS_(type, lanes_span_make_((LANES_ASSIGNABLE_(type, pointer), (pointer)), count,         \
                                     LANES_STEP_(*(type *)0), LANES_HERE_))

/* The span of a whole lanes_buffer. If that is on a device, LANES_AT on the host is a violation. */
#define LANES_BUFFER_SPAN(type, buffer)                                                            \
    LANES_AS_(type, lanes_span_align_(lanes_span_buffer_(buffer), LANES_ALIGN_(type), LANES_HERE_))

#define LANES_SIZE(s) ((s).raw_.after / LANES_STEP_(s))

/* Whether element i exists. It answers with checks off too. */
#define LANES_HAS(s, i) ((size_t)(i) < LANES_SIZE(s))

/* Element i, as an lvalue. */
#define LANES_AT(s, i)                                                                             \
    (*(__typeof__(*(s).data) *)lanes_span_at_((s).raw_, i, LANES_STEP_(s), LANES_HERE_))

/* A bare pointer to `count` elements from `first` on, checked once: for a lane load or a loop. */
#define LANES_RANGE(s, first, count)                                                               \
    ((__typeof__(*(s).data) *)lanes_span_range_((s).raw_, first, count, LANES_STEP_(s),            \
                                                LANES_HERE_))

/* The span of those elements alone. */
#define LANES_SLICE(s, first, count)                                                               \
    LANES_AS_(__typeof__(s), lanes_span_slice_((s).raw_, first, count, LANES_STEP_(s), LANES_HERE_))

/* s + n, for n of either sign. It keeps the bounds, and may point just past the last element. */
#define LANES_OFFSET(s, n)                                                                         \
    LANES_AS_(__typeof__(s), lanes_span_offset_((s).raw_, n, LANES_STEP_(s), LANES_HERE_))

/* The span at the first element within the bounds, and how many elements s is past it. */
#define LANES_BASE(s) LANES_AS_(__typeof__(s), lanes_span_base_((s).raw_, LANES_STEP_(s)))
#define LANES_OFFSET_OF(s) ((s).raw_.before / LANES_STEP_(s))

/* a - b in elements. One of the two must point within the other's bounds. */
#define LANES_DIFFERENCE(a, b)                                                                     \
    ((void)sizeof((a).data - (b).data),                                                            \
     lanes_span_difference_((a).raw_, (b).raw_, LANES_STEP_(a), LANES_HERE_))

/* Negative, zero or positive as a points before, at or after b. Any two spans may be compared. */
#define LANES_COMPARE(a, b) lanes_span_compare_((a).raw_, (b).raw_)

/* s as another span type with the same elements, such as the const one. */
#define LANES_CONVERT(type, s) (LANES_ASSIGNABLE_(type, (s).data), LANES_AS_(type, (s).raw_))

/* The same bytes as wider or narrower elements, for which the pointer must be aligned. It cannot
 * drop const. C's aliasing rules hold as for a cast pointer. */
#define LANES_CAST(type, s)                                                                        \
    (LANES_KEEPS_CONST_(type, s),                                                                  \
     LANES_AS_(type, lanes_span_align_((s).raw_, LANES_ALIGN_(type), LANES_HERE_)))

/* The bounds are in bytes, so that they stay true through casts between types of any sizes. */
typedef struct {
    char *data;
    size_t before, after;
    bool on_device;
} lanes_span_;

#define LANES_STEP_(s) sizeof *(s).data
#define LANES_ALIGN_(type) __alignof__(__typeof__(*((type *)0)->data))

#ifdef __cplusplus
extern "C++" {
template <typename Span> LANES_HOST_DEVICE Span lanes_span_as_(lanes_span_ raw) {
    return Span{raw};
}
}
#define LANES_AS_(type, raw) lanes_span_as_<type>(raw)
#else
#define LANES_AS_(type, raw) ((type){raw})
#endif

/* Has the compiler check that `pointer` converts to `to`, by a call that is never made. */
#define LANES_CONVERTS_(to, pointer) ((void)sizeof(((char (*)(__typeof__(to)))0)(pointer)))
#define LANES_ASSIGNABLE_(type, pointer) LANES_CONVERTS_(((type *)0)->data, pointer)

/* A conditional between a pointer and a void pointer is a void pointer as const as the first. */
#define LANES_KEEPS_CONST_(type, s) LANES_CONVERTS_(1 ? ((type *)0)->data : (void *)1, (s).data)

LANES_HOST_DEVICE lanes_span_ lanes_span_make_(const void *data, size_t count, size_t step,
                                               const char *file, int line) {
    size_t most = data ? PTRDIFF_MAX / step : 0;
    if (LANES_VIOLATES_(count <= most))
        lanes_violation_("count", (long long)count, "is more than", most, file, line);
    lanes_span_ span = {(char *)data, 0, count * step, false};
    return span;
}

LANES_HOST_DEVICE lanes_span_ lanes_span_buffer_(lanes_buffer buffer) {
    lanes_span_ span = {(char *)buffer.data, 0, buffer.size, buffer.memory == LANES_DEVICE};
    return span;
}

LANES_HOST_DEVICE lanes_span_ lanes_span_align_(lanes_span_ span, size_t alignment,
                                                const char *file, int line) {
    size_t excess = (uintptr_t)span.data % alignment;
    if (LANES_VIOLATES_(excess == 0))
        lanes_violation_("pointer is", (long long)excess, "bytes past an alignment of", alignment,
                         file, line);
    return span;
}

LANES_HOST_DEVICE void *lanes_span_at_(lanes_span_ span, size_t i, size_t step, const char *file,
                                       int line) {
    return span.data + lanes_check_access_(i, span.after / step, span.on_device, file, line) * step;
}

/* C leaves even NULL + 0 undefined, and an empty span may be NULL. */
LANES_HOST_DEVICE char *lanes_span_advance_(char *data, ptrdiff_t bytes) {
    return bytes ? data + bytes : data;
}

LANES_HOST_DEVICE void *lanes_span_range_(lanes_span_ span, size_t first, size_t count, size_t step,
                                          const char *file, int line) {
    lanes_check_range_(first, count, span.after / step, file, line);
    return lanes_span_advance_(span.data, (ptrdiff_t)(first * step));
}

LANES_HOST_DEVICE lanes_span_ lanes_span_slice_(lanes_span_ span, size_t first, size_t count,
                                                size_t step, const char *file, int line) {
    span.data = (char *)lanes_span_range_(span, first, count, step, file, line);
    span.before = 0;
    span.after = count * step;
    return span;
}

LANES_HOST_DEVICE lanes_span_ lanes_span_offset_(lanes_span_ span, ptrdiff_t n, size_t step,
                                                 const char *file, int line) {
    size_t room = (n < 0 ? span.before : span.after) / step;
    if (LANES_VIOLATES_((n < 0 ? 0 - (size_t)n : (size_t)n) <= room))
        lanes_violation_("offset", n, "is out of bounds for size", room, file, line);
    size_t bytes = (size_t)n * step;
    span.data = lanes_span_advance_(span.data, (ptrdiff_t)bytes);
    span.before += bytes;
    span.after -= bytes;
    return span;
}

LANES_HOST_DEVICE lanes_span_ lanes_span_base_(lanes_span_ span, size_t step) {
    return lanes_span_offset_(span, -(ptrdiff_t)(span.before / step), step, LANES_HERE_);
}

LANES_HOST_DEVICE bool lanes_span_covers_(lanes_span_ span, const char *pointer) {
    return (uintptr_t)pointer - ((uintptr_t)span.data - span.before) <= span.before + span.after;
}

LANES_HOST_DEVICE ptrdiff_t lanes_span_difference_(lanes_span_ a, lanes_span_ b, size_t step,
                                                   const char *file, int line) {
    ptrdiff_t difference = (ptrdiff_t)((uintptr_t)a.data - (uintptr_t)b.data) / (ptrdiff_t)step;
    if (LANES_VIOLATES_(lanes_span_covers_(a, b.data) || lanes_span_covers_(b, a.data)))
        lanes_violation_("difference", difference, "is out of bounds for size", b.after / step,
                         file, line);
    return difference;
}

LANES_HOST_DEVICE int lanes_span_compare_(lanes_span_ a, lanes_span_ b) {
    return ((uintptr_t)a.data > (uintptr_t)b.data) - ((uintptr_t)a.data < (uintptr_t)b.data);
}

#endif
