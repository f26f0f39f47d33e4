/* Failure in parsers and the planner.
 *
 * They run inside attempt() and take all memory from arenas, so that fail() can leave from any
 * depth with nothing to clean up but those arenas. */
#ifndef AMPLANE_SUPPORT_FAILURE_H
#define AMPLANE_SUPPORT_FAILURE_H

#include <amplane/status.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))

/* Fills `error` unless it is null, and returns `status`. For code that does not run in attempt().
 */
PRINTF_LIKE(3, 4)
amplane_status report(amplane_error *error, amplane_status status, const char *format, ...);

/* Calls work(context) in the C locale and with floating-point traps masked. Returns AMPLANE_OK, or
 * the status that was passed to fail(). Attempts may nest. */
amplane_status attempt(void (*work)(void *context), void *context, amplane_error *error);

/* Ends this thread's innermost attempt. */
PRINTF_LIKE(2, 3) _Noreturn void fail(amplane_status status, const char *format, ...);

#endif
