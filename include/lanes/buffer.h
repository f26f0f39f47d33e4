/* Aligned allocation in host, pinned and device memory. */
#ifndef LANES_BUFFER_H
#define LANES_BUFFER_H

#include "device.h"
#include "target.h"

typedef enum {
    LANES_HOST,
    LANES_PINNED, /* page-locked host memory, which a device copies asynchronously */
    LANES_DEVICE
} lanes_memory;

/* A range of bytes that knows where it lives. To describe memory of your own, fill in the first
 * three members and leave `allocation` NULL. */
typedef struct {
    void *data;
    size_t size;
    lanes_memory memory;
    void *allocation; /* what lanes_buffer_free releases */
} lanes_buffer;

/* Where the target's kernels expect their data: LANES_DEVICE for CUDA, or else LANES_HOST. */
LANES_EXTERN lanes_memory lanes_target_memory(lanes_target target);

/* Allocates `size` uninitialised bytes. `alignment` is a power of two, or 0 for LANES_ALIGNMENT.
 * After a failure, and for size 0, the buffer is empty and its data NULL. */
LANES_EXTERN lanes_status lanes_buffer_allocate(lanes_buffer *buffer, lanes_memory memory,
                                                size_t size, size_t alignment);

/* Releases what the buffer owns, if anything, and leaves it empty. */
LANES_EXTERN void lanes_buffer_free(lanes_buffer *buffer);

/* Copies all of `from` to the start of `to`. The copy is queued on the stream if either is on a
 * device; otherwise it is done at once and needs no CUDA. */
LANES_EXTERN lanes_status lanes_buffer_copy(lanes_buffer to, lanes_buffer from,
                                            lanes_stream stream);

#endif
