/* Failure in parsers and the planner.
 *
 * They run inside attempt() and take all memory from arenas, so that fail() can leave from any
 * depth with nothing to clean up but those arenas. */
#ifndef AMPLANE_SUPPORT_FAILURE_H
#define AMPLANE_SUPPORT_FAILURE_H

#include <amplane/status.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#define NO_RETURN __attribute__((noreturn)) /* for kernels under nvcc, which lacks _Noreturn */

/* How a caller stops a long call. All zero never does. */
typedef struct {
    int (*is_wanted)(void *context);
    void *context;
} Interruption;

static inline int is_interrupted(Interruption interruption) {
    return interruption.is_wanted && interruption.is_wanted(interruption.context);
}

/* Fills `error` unless it is null, and returns `status`. For code that does not run in attempt().
 */
PRINTF_LIKE(3, 4)
amplane_status report(amplane_error *error, amplane_status status, const char *format, ...);

/* Calls work(context) in the C locale and with floating-point traps masked. Returns AMPLANE_OK, or
 * the status that was passed to fail(). Attempts may nest. */
amplane_status attempt(void (*work)(void *context), void *context, amplane_error *error);

/* Ends this thread's innermost attempt. text/place.h has failures with a place or a remedy. */
PRINTF_LIKE(2, 3) NO_RETURN void fail(amplane_status status, const char *format, ...);

/* Likewise, with an error that was caught, all of whose fields are kept. */
NO_RETURN void rethrow(const amplane_error *error);

/* Likewise, as "CONTEXT: message". */
PRINTF_LIKE(2, 3) NO_RETURN void rethrow_in(const amplane_error *error, const char *format, ...);

/* Puts text before the message, and returns its length: it is cut to leave room for the cause. */
PRINTF_LIKE(2, 3) uint16_t error_prepend(amplane_error *error, const char *format, ...);

#endif
