/* The memory that kernels read and write, on the host or on a device. Faults call fail(). */
#ifndef AMPLANE_STORE_STORE_H
#define AMPLANE_STORE_STORE_H

#include "support/arena.h"

#include <lanes/buffer.h>

/* For a CPU it is enough to set `arena` and `target`, and zero the rest. */
typedef struct {
    Arena *arena;
    lanes_target target;
    lanes_context context; /* of the GPU */
    bool is_entered;       /* by the thread that owns the store */
    bool is_in_arena;
    ARRAY(lanes_buffer) buffers;
} Store;

/* For a CPU's tables that need no wide alignment. They go with the arena, so it is never closed. */
Store store_in_arena(Arena *arena);

/* Opens it, and enters it. */
void store_open(Store *store, Arena *arena, lanes_target target, int device);

/* Between these two, the store's GPU is the thread's current one. */
void store_enter(Store *store);
void store_leave(Store *store);

/* Zeroed bytes that last until store_close. */
void *store_allocate(Store *store, size_t size);

/* A copy of host memory. */
void *store_copy(Store *store, const void *bytes, size_t size);

/* These two queue their work on a GPU's stream. The first copies between the host and the store,
 * either way. */
void store_queue(const Store *store, void *to, const void *from, size_t size, lanes_stream stream);
void store_zero(const Store *store, void *bytes, size_t size, lanes_stream stream);

void store_wait(const Store *store, lanes_stream stream);

/* store_queue, and then store_wait. */
void store_transfer(const Store *store, void *to, const void *from, size_t size,
                    lanes_stream stream);

void store_close(Store *store);

/* Fails unless the call succeeded. */
void check_lanes(lanes_status status);

#endif
