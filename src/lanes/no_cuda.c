/* Stands in for cuda.c in a build without CUDA, so that callers need no #if. */
#include "runtime.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

const char *lanes_cuda_message(int error) {
    return "CUDA error";
}

int lanes_device_count(void) {
    return 0;
}

lanes_status lanes_device_query(int device, lanes_device_info *info) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_device_get(int *device) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_device_set(int device) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_device_check(int device) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_context_open(lanes_context *context, int device) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_context_push(const lanes_context *context) {
    return LANES_ERROR_NO_CUDA;
}

void lanes_context_pop(const lanes_context *context) {}

lanes_status lanes_device_copy(void *to, const void *from, size_t bytes, lanes_stream stream) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_device_fill(void *to, unsigned char value, size_t bytes, lanes_stream stream) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_stream_create(lanes_stream *stream) {
    if (stream)
        *stream = NULL;
    return LANES_ERROR_NO_CUDA;
}

void lanes_stream_destroy(lanes_stream stream) {}

lanes_status lanes_stream_synchronize(lanes_stream stream) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_stream_wait(lanes_stream stream, lanes_event event) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_event_create(lanes_event *event, bool timed) {
    if (event)
        *event = NULL;
    return LANES_ERROR_NO_CUDA;
}

void lanes_event_destroy(lanes_event event) {}

lanes_status lanes_event_record(lanes_event event, lanes_stream stream) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_event_synchronize(lanes_event event) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_event_elapsed(lanes_event start, lanes_event stop, double *seconds) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_cuda_allocate(lanes_memory memory, size_t size, void **allocation) {
    return LANES_ERROR_NO_CUDA;
}

void lanes_cuda_free(lanes_memory memory, void *allocation) {}

lanes_status lanes_cuda_launch(const lanes_shape *shape, const lanes_config *config,
                               const void *args) {
    return LANES_ERROR_NO_CUDA;
}

lanes_status lanes_cuda_occupancy(const lanes_shape *shape, const lanes_config *config,
                                  int *teams) {
    return LANES_ERROR_NO_CUDA;
}
