/* What every part of the interface shares: errors, and the rule by which structs grow.
 *
 * A function that can fail returns a status and takes an `amplane_error *` last. That pointer may
 * be null; it is written only on failure.
 *
 * A struct whose first member is `size` may gain members at its end in a later release. Zero it,
 * set `size` to its sizeof, and fill in what you need: zero is always the default. */
#ifndef AMPLANE_STATUS_H
#define AMPLANE_STATUS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define AMPLANE_API extern "C" __attribute__((visibility("default")))
#else
#define AMPLANE_API extern __attribute__((visibility("default")))
#endif

typedef enum amplane_status {
    AMPLANE_OK = 0,
    AMPLANE_ERROR_ARGUMENT = 1,    /* the call itself is wrong: a null handle, a bad option */
    AMPLANE_ERROR_INPUT = 2,       /* a file, process or value is missing, malformed or senseless */
    AMPLANE_ERROR_UNSUPPORTED = 3, /* valid, but Amplane or this machine cannot do it */
    AMPLANE_ERROR_LIMIT = 4,       /* past a stated limit */
    AMPLANE_ERROR_MEMORY = 5,      /* out of host or device memory */
    AMPLANE_ERROR_DEVICE = 6,      /* CUDA reported an error */
    AMPLANE_ERROR_EVENT = 7        /* some events were refused; all others have their values */
} amplane_status;

typedef struct amplane_error {
    amplane_status status;
    char message[1020]; /* one line that names the cause and the place */
} amplane_error;

/* The library's version, as "MAJOR.MINOR.PATCH". */
AMPLANE_API const char *amplane_version(void);

#endif
