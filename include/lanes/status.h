/* Errors. A host function that can fail returns a status; none prints or ends the process. */
#ifndef LANES_STATUS_H
#define LANES_STATUS_H

#include "base.h"

/* One of the values below, or LANES_ERROR_CUDA plus a cudaError_t. */
typedef int lanes_status;

enum {
    LANES_OK,
    LANES_ERROR_ARGUMENT,  /* a null pointer, or a value outside its documented range */
    LANES_ERROR_ALIGNMENT, /* an alignment is not allowed, or a pointer does not have it */
    LANES_ERROR_OVERFLOW,  /* a size does not fit in ptrdiff_t */
    LANES_ERROR_SIZE,      /* a buffer is too small, or two sizes that must agree differ */
    LANES_ERROR_MEMORY,    /* out of host or device memory */
    LANES_ERROR_TARGET,    /* the target is unknown, not built, or beyond this CPU */
    LANES_ERROR_SHAPE,     /* the kernel or the device cannot run teams of this shape */
    LANES_ERROR_NO_CUDA,   /* built without CUDA */
    LANES_ERROR_NO_DEVICE, /* there is no CUDA device, or no driver recent enough */
    LANES_ERROR_NO_CODE,   /* the device is too old, or not one that this build was compiled for */
    LANES_ERROR_CUDA = 1000
};

/* A description in static storage. Never NULL. */
LANES_EXTERN const char *lanes_status_message(lanes_status status);

#endif
