#include "store/store.h"

#include <string.h>

void check_lanes(lanes_status status) {
    if (status != LANES_OK)
        fail(status == LANES_ERROR_MEMORY ? AMPLANE_ERROR_MEMORY : AMPLANE_ERROR_DEVICE, "%s",
             lanes_status_message(status));
}

void store_open(Store *store, Arena *arena, lanes_target target, int device) {
    *store = (Store){.arena = arena, .target = target};
    if (target == LANES_CUDA)
        check_lanes(lanes_context_open(&store->context, device));
    store_enter(store);
}

Store store_in_arena(Arena *arena) {
    return (Store){.arena = arena, .target = LANES_SCALAR, .is_in_arena = true};
}

void store_enter(Store *store) {
    if (store->context.handle)
        check_lanes(lanes_context_push(&store->context));
    store->is_entered = store->context.handle != NULL;
}

void store_leave(Store *store) {
    if (store->is_entered)
        lanes_context_pop(&store->context);
    store->is_entered = false;
}

void store_zero(const Store *store, void *bytes, size_t size, lanes_stream stream) {
    if (store->target == LANES_CUDA)
        check_lanes(lanes_device_fill(bytes, 0, size, stream));
    else
        memset(bytes, 0, size);
}

void *store_allocate(Store *store, size_t size) {
    if (store->is_in_arena)
        return arena_allocate(store->arena, size, 1);
    APPEND(store->arena, store->buffers, (lanes_buffer){0});
    lanes_buffer *buffer = &store->buffers.items[store->buffers.count - 1];
    check_lanes(lanes_buffer_allocate(buffer, lanes_target_memory(store->target), size + !size, 0));
    store_zero(store, buffer->data, size, NULL);
    store_wait(store, NULL);
    return buffer->data;
}

void store_queue(const Store *store, void *to, const void *from, size_t size, lanes_stream stream) {
    if (size > 0 && store->target == LANES_CUDA)
        check_lanes(lanes_device_copy(to, from, size, stream));
    else if (size > 0)
        memcpy(to, from, size);
}

void store_wait(const Store *store, lanes_stream stream) {
    if (store->target == LANES_CUDA)
        check_lanes(lanes_stream_synchronize(stream));
}

void store_transfer(const Store *store, void *to, const void *from, size_t size,
                    lanes_stream stream) {
    store_queue(store, to, from, size, stream);
    store_wait(store, stream);
}

void *store_copy(Store *store, const void *bytes, size_t size) {
    void *copy = store_allocate(store, size);
    store_transfer(store, copy, bytes, size, NULL);
    return copy;
}

void store_close(Store *store) {
    FOR_EACH (buffer, store->buffers)
        lanes_buffer_free(buffer);
    store->buffers.count = 0;
}
