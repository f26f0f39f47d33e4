/* The processes that Open MPI's mpirun has started; without it, this one alone. */
#ifndef AMPLANE_CLI_RANKS_H
#define AMPLANE_CLI_RANKS_H

#include "cli/job.h"
#include "text/text.h"

typedef struct Mpi Mpi;

typedef struct {
    int rank, count;
    Mpi *mpi; /* null if there is one rank */
} Ranks;

/* All ranks must call these, in the same order. MPI ends with the job. */
Ranks ranks_join(Job *job);

/* On rank 0 the bytes of all ranks, one after the other; elsewhere nothing. */
Text ranks_gather(Job *job, Ranks ranks, Text own);

/* Whether all ranks have the same `value`. */
bool ranks_agree(Job *job, Ranks ranks, size_t value);

#endif
