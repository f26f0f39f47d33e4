/* CUDA devices, streams and events, from plain C and without CUDA's headers.
 *
 * A program that uses these starts without a driver. In a build without CUDA, every function that
 * returns a status returns LANES_ERROR_NO_CUDA. All may be called from any thread, and act on that
 * thread's current device. */
#ifndef LANES_DEVICE_H
#define LANES_DEVICE_H

#include "status.h"

/* The same types as cudaStream_t and cudaEvent_t. The NULL stream is CUDA's default stream. */
typedef struct CUstream_st *lanes_stream;
typedef struct CUevent_st *lanes_event;

typedef struct {
    char name[256];
    int major, minor; /* compute capability */
    int multiprocessors;
    int threads_per_multiprocessor;
    size_t shared_per_team; /* the most shared scratch that one team can have, in bytes */
    size_t shared_per_multiprocessor;
    size_t cache;  /* bytes of L2 */
    size_t memory; /* bytes of device memory */
} lanes_device_info;

/* The number of devices: 0 if there is none, no driver, or no CUDA in this build. */
LANES_EXTERN int lanes_device_count(void);
LANES_EXTERN lanes_status lanes_device_query(int device, lanes_device_info *info);
LANES_EXTERN lanes_status lanes_device_get(int *device);
LANES_EXTERN lanes_status lanes_device_set(int device);

/* LANES_OK if this build can run on the device. Like a query, it does not open the device. */
LANES_EXTERN lanes_status lanes_device_check(int device);

/* How a library uses a device and leaves its caller's as it was. To set that one again would open
 * it, which takes time and memory, and fails if another process has it for itself. */
typedef struct {
    struct CUctx_st *handle;
    int (*push_)(struct CUctx_st *), (*pop_)(struct CUctx_st **);
} lanes_context;

/* The context that CUDA's runtime uses for the device. It stays open until the process ends. */
LANES_EXTERN lanes_status lanes_context_open(lanes_context *context, int device);
/* Makes its device the thread's current one, until the matching pop. */
LANES_EXTERN lanes_status lanes_context_push(const lanes_context *context);
LANES_EXTERN void lanes_context_pop(const lanes_context *context);

/* Queues a copy between any two of host, pinned and device memory. It overlaps with other work
 * only if the host's side is pinned. */
LANES_EXTERN lanes_status lanes_device_copy(void *to, const void *from, size_t bytes,
                                            lanes_stream stream);

/* Queues the setting of each byte of a range of device memory. */
LANES_EXTERN lanes_status lanes_device_fill(void *to, unsigned char value, size_t bytes,
                                            lanes_stream stream);

/* A new stream, which does not synchronise with the default stream. */
LANES_EXTERN lanes_status lanes_stream_create(lanes_stream *stream);
/* Queued work still completes. NULL is ignored. */
LANES_EXTERN void lanes_stream_destroy(lanes_stream stream);
/* Waits for the queued work, and returns any error that it met. */
LANES_EXTERN lanes_status lanes_stream_synchronize(lanes_stream stream);
/* Makes work queued from now on wait for the event's latest record. */
LANES_EXTERN lanes_status lanes_stream_wait(lanes_stream stream, lanes_event event);

/* A new event. One that is not `timed` is cheaper to record and to wait for. */
LANES_EXTERN lanes_status lanes_event_create(lanes_event *event, bool timed);
/* NULL is ignored. */
LANES_EXTERN void lanes_event_destroy(lanes_event event);
LANES_EXTERN lanes_status lanes_event_record(lanes_event event, lanes_stream stream);
LANES_EXTERN lanes_status lanes_event_synchronize(lanes_event event);
/* The time between two timed events that have completed. */
LANES_EXTERN lanes_status lanes_event_elapsed(lanes_event start, lanes_event stop, double *seconds);

#endif
