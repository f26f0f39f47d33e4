/* The only file that calls the CUDA runtime. */
#include "runtime.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <string.h>

/* The most shared memory that a kernel may use without asking. */
enum { DEFAULT_SHARED_LIMIT = 48 * 1024 };

static lanes_status from_cuda(cudaError_t error) {
    if (error == cudaSuccess)
        return LANES_OK;
    (void)cudaGetLastError(); /* reported here, so the caller's next check must not find it */
    switch (error) {
    case cudaErrorMemoryAllocation: return LANES_ERROR_MEMORY;
    case cudaErrorNoDevice:
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary: return LANES_ERROR_NO_DEVICE;
    case cudaErrorInvalidConfiguration:
    case cudaErrorLaunchOutOfResources: return LANES_ERROR_SHAPE;
    default: return LANES_ERROR_CUDA + (int)error;
    }
}

const char *lanes_cuda_message(int error) {
    return cudaGetErrorString((cudaError_t)error);
}

int lanes_device_count(void) {
    int count;
    return from_cuda(cudaGetDeviceCount(&count)) == LANES_OK ? count : 0;
}

lanes_status lanes_device_query(int device, lanes_device_info *info) {
    if (!info)
        return LANES_ERROR_ARGUMENT;
    struct cudaDeviceProp properties;
    lanes_status status = from_cuda(cudaGetDeviceProperties(&properties, device));
    if (status != LANES_OK)
        return status;
    *info = (lanes_device_info){
        .major = properties.major,
        .minor = properties.minor,
        .multiprocessors = properties.multiProcessorCount,
        .threads_per_multiprocessor = properties.maxThreadsPerMultiProcessor,
        .shared_per_team = properties.sharedMemPerBlockOptin,
        .shared_per_multiprocessor = properties.sharedMemPerMultiprocessor,
        .cache = (size_t)properties.l2CacheSize,
        .memory = properties.totalGlobalMem,
    };
    memcpy(info->name, properties.name, sizeof info->name - 1);
    return LANES_OK;
}

lanes_status lanes_device_get(int *device) {
    return device ? from_cuda(cudaGetDevice(device)) : LANES_ERROR_ARGUMENT;
}

lanes_status lanes_device_set(int device) {
    return from_cuda(cudaSetDevice(device));
}

lanes_status lanes_device_check(int device) {
    int major, minor;
    cudaError_t error = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
    if (!error)
        error = cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
    if (error)
        return from_cuda(error);
    return lanes_has_code_for(10 * major + minor, LANES_CUDA_ARCHITECTURES) ? LANES_OK
                                                                            : LANES_ERROR_NO_CODE;
}

/* ISO C has no cast from dlsym's result to a pointer to a function. */
static bool find_function(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

/* The runtime has no stack of contexts, so this takes the driver's. The runtime has loaded the
 * driver once it has counted the devices, and the two number their errors alike. */
lanes_status lanes_context_open(lanes_context *context, int device) {
    if (!context)
        return LANES_ERROR_ARGUMENT;
    void *driver = lanes_device_count() ? dlopen("libcuda.so.1", RTLD_NOW) : NULL;
    int (*get)(int *, int), (*retain)(struct CUctx_st **, int), handle;
    if (!driver || !find_function(driver, "cuDeviceGet", &get) ||
        !find_function(driver, "cuDevicePrimaryCtxRetain", &retain) ||
        !find_function(driver, "cuCtxPushCurrent_v2", &context->push_) ||
        !find_function(driver, "cuCtxPopCurrent_v2", &context->pop_))
        return LANES_ERROR_NO_DEVICE;
    int error = get(&handle, device);
    return from_cuda((cudaError_t)(error ? error : retain(&context->handle, handle)));
}

lanes_status lanes_context_push(const lanes_context *context) {
    return context && context->handle ? from_cuda((cudaError_t)context->push_(context->handle))
                                      : LANES_ERROR_ARGUMENT;
}

void lanes_context_pop(const lanes_context *context) {
    struct CUctx_st *popped;
    context->pop_(&popped);
}

lanes_status lanes_device_copy(void *to, const void *from, size_t bytes, lanes_stream stream) {
    return from_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}

lanes_status lanes_device_fill(void *to, unsigned char value, size_t bytes, lanes_stream stream) {
    return from_cuda(cudaMemsetAsync(to, value, bytes, stream));
}

lanes_status lanes_stream_create(lanes_stream *stream) {
    if (!stream)
        return LANES_ERROR_ARGUMENT;
    *stream = NULL;
    return from_cuda(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
}

void lanes_stream_destroy(lanes_stream stream) {
    if (stream)
        from_cuda(cudaStreamDestroy(stream));
}

lanes_status lanes_stream_synchronize(lanes_stream stream) {
    return from_cuda(cudaStreamSynchronize(stream));
}

lanes_status lanes_stream_wait(lanes_stream stream, lanes_event event) {
    return from_cuda(cudaStreamWaitEvent(stream, event, 0));
}

lanes_status lanes_event_create(lanes_event *event, bool timed) {
    if (!event)
        return LANES_ERROR_ARGUMENT;
    *event = NULL;
    return from_cuda(cudaEventCreateWithFlags(event, timed ? 0 : cudaEventDisableTiming));
}

void lanes_event_destroy(lanes_event event) {
    if (event)
        from_cuda(cudaEventDestroy(event));
}

lanes_status lanes_event_record(lanes_event event, lanes_stream stream) {
    return from_cuda(cudaEventRecord(event, stream));
}

lanes_status lanes_event_synchronize(lanes_event event) {
    return from_cuda(cudaEventSynchronize(event));
}

lanes_status lanes_event_elapsed(lanes_event start, lanes_event stop, double *seconds) {
    if (!seconds)
        return LANES_ERROR_ARGUMENT;
    float milliseconds;
    lanes_status status = from_cuda(cudaEventElapsedTime(&milliseconds, start, stop));
    if (status == LANES_OK)
        *seconds = 1e-3 * milliseconds;
    return status;
}

lanes_status lanes_cuda_allocate(lanes_memory memory, size_t size, void **allocation) {
    if (memory == LANES_DEVICE)
        return from_cuda(cudaMalloc(allocation, size));
    return from_cuda(cudaHostAlloc(allocation, size, cudaHostAllocPortable));
}

void lanes_cuda_free(lanes_memory memory, void *allocation) {
    from_cuda(memory == LANES_DEVICE ? cudaFree(allocation) : cudaFreeHost(allocation));
}

static size_t shared_size(const lanes_shape *shape, const lanes_config *config) {
    return config->scratch ? 0 : shape->scratch_size;
}

/* The limit belongs to the kernel, not to a launch. Always raising it to the device's maximum keeps
 * one thread from lowering it under another. */
static lanes_status allow_shared(const void *entry, size_t bytes) {
    if (bytes <= DEFAULT_SHARED_LIMIT)
        return LANES_OK;
    int device, limit;
    struct cudaFuncAttributes kernel;
    cudaError_t error = cudaGetDevice(&device);
    if (!error)
        error = cudaDeviceGetAttribute(&limit, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
    if (!error)
        error = cudaFuncGetAttributes(&kernel, entry);
    if (error)
        return from_cuda(error);
    limit -= (int)kernel.sharedSizeBytes;
    if (bytes > (size_t)limit)
        return LANES_ERROR_SHAPE;
    if (kernel.maxDynamicSharedSizeBytes == limit)
        return LANES_OK;
    return from_cuda(
        cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, limit));
}

lanes_status lanes_cuda_launch(const lanes_shape *shape, const lanes_config *config,
                               const void *args) {
    const void *entry = shape->variant->entry;
    size_t shared = shared_size(shape, config);
    lanes_status status = allow_shared(entry, shared);
    if (status != LANES_OK)
        return status;
    void *parameters[] = {(void *)args, (void *)&config->scratch, (void *)&shape->pitch};
    dim3 grid = {config->teams, 1, 1}, block = {shape->width, shape->groups, 1};
    return from_cuda(cudaLaunchKernel(entry, grid, block, parameters, shared, config->stream));
}

lanes_status lanes_cuda_occupancy(const lanes_shape *shape, const lanes_config *config,
                                  int *teams) {
    const void *entry = shape->variant->entry;
    size_t shared = shared_size(shape, config);
    *teams = 0;
    lanes_status status = allow_shared(entry, shared);
    if (status != LANES_OK)
        return status == LANES_ERROR_SHAPE ? LANES_OK : status;
    int threads = (int)(shape->groups * shape->width);
    return from_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(teams, entry, threads, shared));
}
