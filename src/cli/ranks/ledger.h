/* A file through which ranks share out tasks and hand in results, under POSIX locks.
 *
 * srun offers its tasks no way to talk. Nor does it, or MPICH's mpiexec, promise that all run this
 * command: scripts under them often give each rank files of its own. So a rank takes the next task
 * that nobody has taken, and no result depends on another rank's turning up. */
#ifndef AMPLANE_CLI_RANKS_LEDGER_H
#define AMPLANE_CLI_RANKS_LEDGER_H

#include "cli/job.h"
#include "text/text.h"

typedef struct Ledger Ledger;

/* FNV-1a. */
uint64_t checksum(uint64_t seed, const char *bytes, size_t size);

/* A hidden file in `folder`, which has its slash. */
const char *ledger_path(Arena *arena, const char *folder, Text name);

/* Rank 0 becomes the leader, as does another rank that has waited a few seconds for one in vain.
 * Warns and returns null if the file cannot be created or locked. The leader removes it when the
 * job ends. */
Ledger *ledger_join(CliJob *job, const char *path, int rank, int rank_count, size_t task_count);

/* Hands in the result of the last task, if there was one, and takes another. False if none is left.
 */
bool ledger_next(Ledger *ledger, Text result, size_t *task);

/* On the leader, waits for the ranks that are at work, and gives all that was handed in, end to
 * end. On the others, waits for the leader's job to end, and returns false. */
bool ledger_collect(Ledger *ledger, Text *results);

/* Ranks that work together throughout each take one task as their seat, straight after joining. The
 * leader has seat 0. False if none is left. Others must wait until the next of these calls. */
bool ledger_sit(Ledger *ledger, size_t *task);

/* On the leader, waits for the ranks to come, closes the list and returns how many have a seat. On
 * the others, returns how many may. */
size_t ledger_begin(Ledger *ledger);

/* Waits for the leader's job to end. */
void ledger_await_leader(const Ledger *ledger);

/* Whether another rank has that seat, and is alive. */
bool ledger_is_seated(const Ledger *ledger, size_t seat);

#endif
