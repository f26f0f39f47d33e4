#include "support/failure.h"

#include <fenv.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(amplane_error) == 1024 && offsetof(amplane_error, message) == 4,
               "programs built with earlier releases rely on these");

typedef struct {
    jmp_buf exit;
    amplane_error *error;
    volatile amplane_status status;
} Attempt;

/* Null outside the library's own calls. */
static _Thread_local Attempt *innermost;

PRINTF_LIKE(3, 0)
static void describe(amplane_error *error, amplane_status status, const char *format,
                     va_list arguments) {
    if (error) {
        *error = (amplane_error){.status = status};
        vsnprintf(error->message, sizeof error->message, format, arguments);
    }
}

amplane_status report(amplane_error *error, amplane_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, status, format, arguments);
    va_end(arguments);
    return status;
}

static amplane_status run(void (*work)(void *context), void *context, amplane_error *error) {
    Attempt *const outer = innermost;
    Attempt self = {.error = error, .status = AMPLANE_OK};
    innermost = &self;
    if (setjmp(self.exit) == 0)
        work(context);
    innermost = outer;
    return self.status;
}

amplane_status attempt(void (*work)(void *context), void *context, amplane_error *error) {
    if (innermost)
        return run(work, context, error);

    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return report(error, AMPLANE_ERROR_MEMORY, "out of memory");
    locale_t callers_locale = uselocale(plain);
    fenv_t callers_environment;
    feholdexcept(&callers_environment);

    amplane_status status = run(work, context, error);

    fesetenv(&callers_environment);
    uselocale(callers_locale);
    freelocale(plain);
    return status;
}

void rethrow(const amplane_error *error) {
    if (innermost->error)
        *innermost->error = *error;
    innermost->status = error->status;
    longjmp(innermost->exit, 1);
}

void fail(amplane_status status, const char *format, ...) {
    amplane_error error;
    va_list arguments;
    va_start(arguments, format);
    describe(&error, status, format, arguments);
    va_end(arguments);
    rethrow(&error);
}

PRINTF_LIKE(2, 0)
static uint16_t prepend(amplane_error *error, const char *format, va_list arguments) {
    enum { ROOM = sizeof error->message - 1, ROOM_OF_CAUSE = 250 };
    char text[ROOM - ROOM_OF_CAUSE + 1];
    vsnprintf(text, sizeof text - error->cause_start, format, arguments);
    const uint16_t length = (uint16_t)strlen(text);
    memmove(error->message + length, error->message, ROOM - (size_t)length);
    memcpy(error->message, text, length);
    error->message[ROOM] = '\0';
    error->cause_start += length;
    error->file_start += error->line ? length : 0;
    return length;
}

uint16_t error_prepend(amplane_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const uint16_t length = prepend(error, format, arguments);
    va_end(arguments);
    return length;
}

void rethrow_in(const amplane_error *error, const char *format, ...) {
    amplane_error longer = *error;
    error_prepend(&longer, ": ");
    va_list arguments;
    va_start(arguments, format);
    prepend(&longer, format, arguments);
    va_end(arguments);
    rethrow(&longer);
}
