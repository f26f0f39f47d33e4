/* The ranks of Open MPI's mpirun. All must make these calls, in the same order. */
#ifndef AMPLANE_CLI_RANKS_OPEN_MPI_H
#define AMPLANE_CLI_RANKS_OPEN_MPI_H

#include "cli/job.h"
#include "text/text.h"

typedef struct OpenMpi OpenMpi;

/* MPI ends with the job. */
const OpenMpi *open_mpi_join(CliJob *job);

/* Whether all ranks have the same `value`. */
bool open_mpi_agree(Arena *arena, const OpenMpi *mpi, uint64_t value);

/* On rank 0 the bytes of all ranks, one after the other; elsewhere nothing. */
Text open_mpi_gather(Arena *arena, const OpenMpi *mpi, Text own);

#endif
