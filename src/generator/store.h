/* The memory that kernels read and write, on the host or on a device. Faults call fail(). */
#ifndef AMPLANE_GENERATOR_STORE_H
#define AMPLANE_GENERATOR_STORE_H

#include "support/arena.h"

#include <lanes/buffer.h>

/* Set `arena` and `target`, and zero the rest. */
typedef struct {
    Arena *arena;
    lanes_target target;
    ARRAY(lanes_buffer) buffers;
} Store;

/* Zeroed bytes that last until store_close. */
void *store_allocate(Store *store, size_t size);

/* A copy of host memory. */
void *store_copy(Store *store, const void *bytes, size_t size);

/* Copies between the host and the store, either way, once the stream's work is done. */
void store_transfer(const Store *store, void *to, const void *from, size_t size,
                    lanes_stream stream);

void store_zero(const Store *store, void *bytes, size_t size, lanes_stream stream);

void store_close(Store *store);

/* Fails unless the call succeeded. */
void check_lanes(lanes_status status);

#endif
