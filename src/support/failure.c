#include "support/failure.h"

#include <fenv.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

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
        error->status = status;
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

void fail(amplane_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(innermost->error, status, format, arguments);
    va_end(arguments);
    innermost->status = status;
    longjmp(innermost->exit, 1);
}
