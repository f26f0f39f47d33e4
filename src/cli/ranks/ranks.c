#include "cli/ranks/ranks.h"

#include "cli/ranks/ledger.h"
#include "cli/ranks/open_mpi.h"
#include "support/cores.h"
#include "support/integers.h"

#include <lanes/device.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int variable(const char *name) {
    const char *text = getenv(name);
    const long value = text ? strtol(text, NULL, 10) : -1;
    return value < 0 || value > INT32_MAX ? -1 : (int)value;
}

/* MPI's launchers come first, because in a Slurm job they start their own helpers with srun. A
 * batch script has SLURM_PROCID and SLURM_NTASKS too, but only a step has SLURM_STEP_NUM_TASKS. */
Ranks ranks_find(void) {
    static const struct {
        const char *rank, *count, *local_rank, *local_count;
    } launchers[] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK",
         "OMPI_COMM_WORLD_LOCAL_SIZE"},
        {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE"}};
    for (size_t k = 0; k < COUNT_OF(launchers); k++) {
        const int rank = variable(launchers[k].rank), count = variable(launchers[k].count);
        if (rank < 0 || rank >= count)
            continue;
        /* srun with PMI names its ranks as MPICH does. Its "4(x2),3" is read as 4. */
        const size_t local = getenv(launchers[k].local_rank) ? k : COUNT_OF(launchers) - 1;
        return (Ranks){rank, count, larger(variable(launchers[local].local_rank), 0),
                       larger(variable(launchers[local].local_count), 1), k == 0 && count > 1};
    }
    return (Ranks){.count = 1, .local_count = 1};
}

void ranks_share_machine(Ranks ranks, const CliRequest *request, amplane_options *options) {
    const int cores = larger((int)sysconf(_SC_NPROCESSORS_ONLN) / ranks.local_count, 1);
    if (!request->threads && cores < usable_cores())
        options->threads = cores;
    const bool may_use_gpu =
        options->backend == AMPLANE_BACKEND_AUTO || options->backend == AMPLANE_BACKEND_CUDA;
    if (request->device == NO_COUNT && may_use_gpu && ranks.local_rank > 0)
        options->device = ranks.local_rank % larger(lanes_device_count(), 1);
}

/* Results travel as a run of these, each followed by its bytes. */
typedef struct {
    uint64_t task, size, checksum;
} ResultHead;

static void run_and_pack(Arena *arena, const Tasks *tasks, size_t task, Text *parcels) {
    const Text result = tasks->run(tasks->context, task);
    const ResultHead parcel = {task, result.count, checksum(task, result.items, result.count)};
    text_add(arena, parcels, (const char *)&parcel, (const char *)(&parcel + 1));
    if (result.count > 0)
        text_add(arena, parcels, result.items, result.items + result.count);
}

/* Stops at a parcel that is torn, as a rank that was killed may leave it. */
static void unpack(Text parcels, size_t task_count, Text *results) {
    ResultHead parcel;
    for (size_t at = 0; parcels.count - at >= sizeof parcel; at += parcel.size) {
        memcpy(&parcel, parcels.items + at, sizeof parcel);
        at += sizeof parcel;
        if (parcel.task >= task_count || parcel.size > parcels.count - at ||
            parcel.checksum != checksum(parcel.task, parcels.items + at, parcel.size))
            return;
        results[parcel.task] = (Text){.items = parcels.items + at, .count = parcel.size};
    }
}

/* Each of these returns whether this rank is the one that gets the parcels. */

static bool share_by_mpi(CliJob *job, Ranks ranks, const Tasks *tasks, Text *parcels) {
    const OpenMpi *mpi = open_mpi_join(job);
    if (!open_mpi_agree(&job->arena, mpi, checksum(0, tasks->name.items, tasks->name.count)))
        fail(AMPLANE_ERROR_ARGUMENT, "under mpirun, all ranks must be given the same files");
    for (size_t task = (size_t)ranks.rank; task < tasks->count; task += (size_t)ranks.count)
        run_and_pack(&job->arena, tasks, task, parcels);
    *parcels = open_mpi_gather(&job->arena, mpi, *parcels);
    return ranks.rank == 0;
}

static bool share_by_ledger(CliJob *job, Ranks ranks, const Tasks *tasks, Text *parcels) {
    const char *path = ledger_path(&job->arena, tasks->folder, tasks->name);
    Ledger *ledger = ledger_join(job, path, ranks.rank, ranks.count, tasks->count);
    if (!ledger)
        return true;
    for (size_t task; ledger_next(ledger, *parcels, &task);) {
        parcels->count = 0;
        run_and_pack(&job->arena, tasks, task, parcels);
    }
    return ledger_collect(ledger, parcels);
}

const Text *ranks_share(CliJob *job, Ranks ranks, const Tasks *tasks) {
    Text parcels = {0};
    if (ranks.count > 1 &&
        !(ranks.has_open_mpi ? share_by_mpi : share_by_ledger)(job, ranks, tasks, &parcels))
        return NULL;

    /* What is left is the task of a rank that died, or all of them if there is no other rank. */
    Text *results = NEW(&job->arena, Text, tasks->count), rest = {0};
    unpack(parcels, tasks->count, results);
    for (size_t task = 0; task < tasks->count; task++)
        if (!results[task].items)
            run_and_pack(&job->arena, tasks, task, &rest);
    unpack(rest, tasks->count, results);
    return results;
}
