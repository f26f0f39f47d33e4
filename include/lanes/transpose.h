/* Converting an array of records between layouts and precisions, on the host or on a device.
 *
 * A record is `members` reals, all double or all float. Fortran's P(0:3, particle, event) is an
 * array of structs with 4 * particles members. */
#ifndef LANES_TRANSPOSE_H
#define LANES_TRANSPOSE_H

#include "device.h"
#include "target.h"

/* Where member m of record r is, for a stride s. */
typedef enum {
    LANES_AOS,  /* at r * s + m, with s >= members */
    LANES_SOA,  /* at m * s + r, with s >= records */
    LANES_PAGED /* at (r / s * members + m) * s + r % s, with s >= 1 records in a page */
} lanes_order;

typedef struct {
    lanes_order order;
    size_t stride;      /* in elements */
    size_t scalar_size; /* sizeof(double) or sizeof(float) */
} lanes_format;

/* The bytes from the first element to the end of the last one, or of the last page. */
LANES_EXTERN lanes_status lanes_format_size(lanes_format format, size_t records, size_t members,
                                            size_t *bytes);

/* Copies the records. The arrays are in the target's memory, are aligned to their scalar, and do
 * not overlap. A CPU target works on the calling thread; CUDA queues the work on the stream.
 *
 * The spare records of a partial last page are written as copies of the last record, so that a
 * kernel may work on whole pages, and they are never read. Gaps that a stride leaves are not
 * touched. */
LANES_EXTERN lanes_status lanes_transpose(lanes_target target, void *to, lanes_format to_format,
                                          const void *from, lanes_format from_format,
                                          size_t records, size_t members, lanes_stream stream);

#endif
