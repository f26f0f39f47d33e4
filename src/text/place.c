#include "text/place.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void fail_with(Fault fault, const char *format, ...) {
    amplane_error error = {.status = AMPLANE_ERROR_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    rethrow_with(fault, &error);
}

void rethrow_with(Fault fault, const amplane_error *error) {
    amplane_error e = *error;
    if (e.event && !e.line)
        report(&e, error->status, "%s", error->message + error->cause_start);
    e.status = fault.status ? fault.status : error->status;
    e.remedy = fault.remedy ? fault.remedy : error->remedy;
    if (fault.event && !e.event) {
        error_prepend(&e, "event %" PRIu64 ": ", fault.event);
        e.event = fault.event;
    }
    if (fault.place.file) {
        error_prepend(&e, ":%zu: ", fault.place.line);
        const uint16_t length = error_prepend(&e, "%s", fault.place.file);
        if (!e.line) {
            e.line = fault.place.line;
            e.file_start = 0;
            e.file_length = length;
        }
    }
    rethrow(&e);
}
