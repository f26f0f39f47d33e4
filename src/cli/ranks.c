/* Open MPI is loaded only under mpirun, so that one binary starts at once on every machine and
 * building needs no MPI. The types below are those of its binary interface 40 (releases 3 to 5), in
 * which a handle is the address of an object in the library. An MPI error ends all ranks. */
#include "cli/ranks.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef void *Handle;

struct Mpi {
    Handle world, byte;
    int (*init)(int *count, char ***words);
    int (*finalize)(void);
    int (*rank)(Handle group, int *rank);
    int (*size)(Handle group, int *size);
    int (*allgather)(const void *own, int size, Handle type, void *all, int size_each,
                     Handle all_type, Handle group);
    int (*gatherv)(const void *own, int size, Handle type, void *all, const int *sizes,
                   const int *offsets, Handle all_type, int root, Handle group);
};

/* `member` is a pointer to a function or to an object, which POSIX stores alike. */
static void look_up(void *library, const char *name, void *member) {
    void *address = library ? dlsym(library, name) : NULL;
    if (!address)
        fail(AMPLANE_ERROR_UNSUPPORTED, "started by mpirun, but Open MPI does not load: %s",
             dlerror());
    memcpy(member, &address, sizeof address);
}

static void finalize(void *mpi) {
    ((Mpi *)mpi)->finalize();
}

Ranks ranks_join(Job *job) {
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    if (!size || strcmp(size, "1") == 0)
        return (Ranks){.count = 1};

    Mpi *mpi = NEW(&job->arena, Mpi, 1);
    void *library = dlopen("libmpi.so.40", RTLD_NOW | RTLD_GLOBAL); /* its plugins need it global */
    look_up(library, "ompi_mpi_comm_world", &mpi->world);
    look_up(library, "ompi_mpi_byte", &mpi->byte);
    look_up(library, "MPI_Init", &mpi->init);
    look_up(library, "MPI_Finalize", &mpi->finalize);
    look_up(library, "MPI_Comm_rank", &mpi->rank);
    look_up(library, "MPI_Comm_size", &mpi->size);
    look_up(library, "MPI_Allgather", &mpi->allgather);
    look_up(library, "MPI_Gatherv", &mpi->gatherv);

    Ranks ranks = {.mpi = mpi};
    mpi->init(NULL, NULL);
    job_defer(job, finalize, mpi);
    mpi->rank(mpi->world, &ranks.rank);
    mpi->size(mpi->world, &ranks.count);
    return ranks;
}

static const size_t *exchange(Job *job, Ranks ranks, size_t value) {
    const Mpi *mpi = ranks.mpi;
    size_t *all = NEW(&job->arena, size_t, (size_t)ranks.count);
    mpi->allgather(&value, sizeof value, mpi->byte, all, sizeof value, mpi->byte, mpi->world);
    return all;
}

bool ranks_agree(Job *job, Ranks ranks, size_t value) {
    const size_t *all = ranks.mpi ? exchange(job, ranks, value) : &value;
    for (int rank = 0; rank < ranks.count; rank++)
        if (all[rank] != value)
            return false;
    return true;
}

Text ranks_gather(Job *job, Ranks ranks, Text own) {
    const Mpi *mpi = ranks.mpi;
    if (!mpi)
        return own;
    size_t count = (size_t)ranks.count, total = 0;
    const size_t *all_sizes = exchange(job, ranks, own.count);
    int *sizes = NEW(&job->arena, int, count), *offsets = NEW(&job->arena, int, count);
    for (size_t rank = 0; rank < count; rank++) {
        sizes[rank] = (int)all_sizes[rank];
        offsets[rank] = (int)total;
        total += all_sizes[rank];
    }
    if (total > INT_MAX)
        fail(AMPLANE_ERROR_LIMIT, "the summaries of all files pass the limit of 2 GB");

    Text all = {.count = ranks.rank == 0 ? total : 0};
    all.items = NEW(&job->arena, char, all.capacity = all.count + 1);
    mpi->gatherv(own.items, (int)own.count, mpi->byte, all.items, sizes, offsets, mpi->byte, 0,
                 mpi->world);
    return all;
}
