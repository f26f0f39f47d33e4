#include <lanes/buffer.h>

#include "runtime.h"

#include <stdlib.h>
#include <string.h>

lanes_memory lanes_target_memory(lanes_target target) {
    return target == LANES_CUDA ? LANES_DEVICE : LANES_HOST;
}

/* Exactly `size` bytes, unlike aligned_alloc, so that sanitizers see the true end. */
static lanes_status allocate_on_host(lanes_buffer *buffer, size_t size, size_t alignment) {
    if (posix_memalign(&buffer->allocation, alignment < sizeof(void *) ? sizeof(void *) : alignment,
                       size) != 0)
        return LANES_ERROR_MEMORY;
    buffer->data = buffer->allocation;
    return LANES_OK;
}

static lanes_status allocate_with_cuda(lanes_buffer *buffer, size_t size, size_t alignment) {
    enum { CUDA_ALIGNMENT = 256 }; /* all that CUDA's allocators promise */
    size_t slack = alignment > CUDA_ALIGNMENT ? alignment - CUDA_ALIGNMENT : 0;
    lanes_status status = lanes_cuda_allocate(buffer->memory, size + slack, &buffer->allocation);
    if (status == LANES_OK)
        buffer->data = (char *)buffer->allocation + -(uintptr_t)buffer->allocation % alignment;
    return status;
}

lanes_status lanes_buffer_allocate(lanes_buffer *buffer, lanes_memory memory, size_t size,
                                   size_t alignment) {
    if (!buffer)
        return LANES_ERROR_ARGUMENT;
    *buffer = (lanes_buffer){.memory = memory};
    if ((unsigned)memory > LANES_DEVICE)
        return LANES_ERROR_ARGUMENT;
    if (alignment == 0)
        alignment = LANES_ALIGNMENT;
    if (alignment & (alignment - 1))
        return LANES_ERROR_ALIGNMENT;
    if (alignment > PTRDIFF_MAX || size > PTRDIFF_MAX - alignment)
        return LANES_ERROR_OVERFLOW;
    if (size == 0)
        return LANES_OK;

    lanes_buffer made = {.size = size, .memory = memory};
    lanes_status status = memory == LANES_HOST ? allocate_on_host(&made, size, alignment)
                                               : allocate_with_cuda(&made, size, alignment);
    if (status == LANES_OK)
        *buffer = made;
    return status;
}

void lanes_buffer_free(lanes_buffer *buffer) {
    if (!buffer)
        return;
    if (buffer->memory == LANES_HOST)
        free(buffer->allocation);
    else if (buffer->allocation)
        lanes_cuda_free(buffer->memory, buffer->allocation);
    *buffer = (lanes_buffer){.memory = buffer->memory};
}

lanes_status lanes_buffer_copy(lanes_buffer to, lanes_buffer from, lanes_stream stream) {
    if (to.size < from.size)
        return LANES_ERROR_SIZE;
    if (from.size == 0)
        return LANES_OK;
    if (!to.data || !from.data)
        return LANES_ERROR_ARGUMENT;
    if (to.memory == LANES_DEVICE || from.memory == LANES_DEVICE)
        return lanes_device_copy(to.data, from.data, from.size, stream);
    memmove(to.data, from.data, from.size);
    return LANES_OK;
}
