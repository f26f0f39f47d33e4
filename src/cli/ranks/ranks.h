/* Sharing work among the processes that mpirun, mpiexec or srun has started with one command. */
#ifndef AMPLANE_CLI_RANKS_RANKS_H
#define AMPLANE_CLI_RANKS_RANKS_H

#include "cli/job.h"
#include "text/text.h"

/* As the launcher tells them. Without one, this is rank 0 of 1. */
typedef struct {
    int rank, count;
    int local_rank, local_count; /* among those on this machine */
    bool has_open_mpi;
} Ranks;

Ranks ranks_find(void);

/* Where no flag says otherwise, the ranks of one machine divide its cores and take its GPUs in
 * turn. */
void ranks_share_machine(Ranks ranks, const CliRequest *request, amplane_options *options);

/* Numbered tasks, of which any rank may do any. Each yields some bytes. */
typedef struct {
    size_t count;
    Text (*run)(void *context, size_t task); /* its result is copied before the next call */
    void *context;
    Text name;          /* the same on all ranks that have these tasks, and on no other */
    const char *folder; /* one that they all can write to, with its slash */
} Tasks;

/* Returns when all tasks are done: on one rank with the result of each, and elsewhere with null.
 * That rank does task 0, and is rank 0 if that takes part, so it has the standard input.
 * A job calls this once. */
const Text *ranks_share(CliJob *job, Ranks ranks, const Tasks *tasks);

#endif
