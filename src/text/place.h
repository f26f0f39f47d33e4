/* Failures that say where: in which line of which file, and in which event. */
#ifndef AMPLANE_TEXT_PLACE_H
#define AMPLANE_TEXT_PLACE_H

#include "support/failure.h"

typedef struct {
    const char *file;
    size_t line;
} Place;

static inline Place place_in(const char *file, size_t line) {
    return (Place){file, line};
}

/* The fields of an error. Zero stands for none, but a status of zero for AMPLANE_ERROR_INPUT. */
typedef struct {
    amplane_status status;
    Place place;
    uint64_t event;
    amplane_remedy remedy;
} Fault;

/* Fails with "FILE:LINE: event N: cause", or with those parts of it that the fault has. */
PRINTF_LIKE(2, 3) _Noreturn void fail_with(Fault fault, const char *format, ...);

#define fail_at(where, code, ...)                                                                  \
    fail_with((Fault){.status = (code), .place = (where)}, __VA_ARGS__)

/* Fails with `error`, met at the fault's place and event. These stand in for an event's number
 * within a batch. The error keeps a place of its own, and what the fault leaves zero. */
_Noreturn void rethrow_with(Fault fault, const amplane_error *error);

#endif
