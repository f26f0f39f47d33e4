/* A batch of events in the command's own arrays, and random ones to fill it with. */
#ifndef AMPLANE_CLI_EVENTS_H
#define AMPLANE_CLI_EVENTS_H

#include "cli/job.h"
#include "kinematics/rambo.h"

typedef struct {
    size_t count, capacity;
    int legs;              /* of the largest subprocess */
    double *momenta;       /* [capacity][legs][4] */
    int32_t *pdg;          /* [capacity][legs], padded with 0 */
    int32_t *subprocesses; /* of random events; else null */
    double *values;
    bool is_mixed; /* whether `pdg` counts */
} EventArrays;

EventArrays events_create(CliJob *job, Subprocesses subprocesses, size_t capacity, bool are_random);
amplane_batch events_batch(const EventArrays *events);

/* Event number i is of subprocess i modulo their count. */
typedef struct {
    Subprocesses subprocesses;
    double *energies; /* one for each subprocess */
    Random random;
    size_t next_subprocess;
} RandomEvents;

/* Follows --energy and --seed. */
RandomEvents random_events_create(CliJob *job, Subprocesses subprocesses);
void random_events_fill(RandomEvents *generator, EventArrays *events, size_t count);

#endif
