/* Open MPI is loaded only under mpirun, so that one binary starts at once on every machine and
 * building needs no MPI. The types below are those of its binary interface 40 (releases 3 to 5), in
 * which a handle is the address of an object in the library. An MPI error ends all ranks. */
#include "cli/ranks/open_mpi.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>

typedef void *Handle;

struct OpenMpi {
    int own_rank, rank_count;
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
    ((OpenMpi *)mpi)->finalize();
}

const OpenMpi *open_mpi_join(CliJob *job) {
    OpenMpi *mpi = NEW(&job->arena, OpenMpi, 1);
    void *library = dlopen("libmpi.so.40", RTLD_NOW | RTLD_GLOBAL); /* its plugins need it global */
    look_up(library, "ompi_mpi_comm_world", &mpi->world);
    look_up(library, "ompi_mpi_byte", &mpi->byte);
    look_up(library, "MPI_Init", &mpi->init);
    look_up(library, "MPI_Finalize", &mpi->finalize);
    look_up(library, "MPI_Comm_rank", &mpi->rank);
    look_up(library, "MPI_Comm_size", &mpi->size);
    look_up(library, "MPI_Allgather", &mpi->allgather);
    look_up(library, "MPI_Gatherv", &mpi->gatherv);

    mpi->init(NULL, NULL);
    job_defer(job, finalize, mpi);
    mpi->rank(mpi->world, &mpi->own_rank);
    mpi->size(mpi->world, &mpi->rank_count);
    return mpi;
}

static const uint64_t *exchange(Arena *arena, const OpenMpi *mpi, uint64_t value) {
    uint64_t *all = NEW(arena, uint64_t, (size_t)mpi->rank_count);
    mpi->allgather(&value, sizeof value, mpi->byte, all, sizeof value, mpi->byte, mpi->world);
    return all;
}

bool open_mpi_agree(Arena *arena, const OpenMpi *mpi, uint64_t value) {
    const uint64_t *all = exchange(arena, mpi, value);
    for (int rank = 0; rank < mpi->rank_count; rank++)
        if (all[rank] != value)
            return false;
    return true;
}

Text open_mpi_gather(Arena *arena, const OpenMpi *mpi, Text own) {
    size_t count = (size_t)mpi->rank_count, total = 0;
    const uint64_t *all_sizes = exchange(arena, mpi, own.count);
    int *sizes = NEW(arena, int, count), *offsets = NEW(arena, int, count);
    for (size_t rank = 0; rank < count; rank++) {
        sizes[rank] = (int)all_sizes[rank];
        offsets[rank] = (int)total;
        total += all_sizes[rank];
    }
    if (total > INT_MAX)
        fail(AMPLANE_ERROR_LIMIT, "the summaries of all files pass the limit of 2 GB");

    Text all = {.count = mpi->own_rank == 0 ? total : 0};
    all.items = NEW(arena, char, all.capacity = all.count + 1);
    mpi->gatherv(own.items, (int)own.count, mpi->byte, all.items, sizes, offsets, mpi->byte, 0,
                 mpi->world);
    return all;
}
