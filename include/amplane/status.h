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
    AMPLANE_ERROR_EVENT = 7,       /* some events were refused; all others have their values */
    AMPLANE_ERROR_INTERRUPTED = 8  /* by `is_interrupted` of the options */
} amplane_status;

/* What might cure an error. A message names no flag or argument: each front end words this itself.
 * Later releases may add values. */
typedef enum amplane_remedy {
    AMPLANE_REMEDY_NONE = 0,
    AMPLANE_REMEDY_MODEL = 1,          /* name another model */
    AMPLANE_REMEDY_QUARK_MIXING = 2,   /* take the model "sm-ckm" */
    AMPLANE_REMEDY_PROCESS = 3,        /* name the process of the events */
    AMPLANE_REMEDY_PARAMETERS = 4,     /* give the parameters that the events were made with */
    AMPLANE_REMEDY_OFF_SHELL = 5,      /* keep or project momenta that are off shell */
    AMPLANE_REMEDY_KEEP_MOMENTA = 6,   /* keep them, rather than project them */
    AMPLANE_REMEDY_SUM_HELICITIES = 7, /* sum, rather than take the event's */
    AMPLANE_REMEDY_REPLACE_WEIGHTS = 8 /* let new weights replace those with their ids */
} amplane_remedy;

/* It has 1024 bytes in every release. A message reads "FILE:LINE: event N: cause" at its fullest,
 * perhaps with more context before the cause. The fields give those parts, and are 0 for none. */
typedef struct amplane_error {
    amplane_status status;
    char message[990];                /* one line that names the cause and the place */
    uint16_t cause_start;             /* the bare cause is at message + cause_start */
    uint16_t file_start, file_length; /* likewise the name of the file that `line` is in */
    uint64_t line;                    /* from 1 */
    uint64_t event;                   /* from 1, in the batch or in the event file */
    amplane_remedy remedy;
    uint32_t reserved;
} amplane_error;

/* The library's version, as "MAJOR.MINOR.PATCH". */
AMPLANE_API const char *amplane_version(void);

#endif
