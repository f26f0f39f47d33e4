/* The ranks of an MPI program share one generator. Usage: mpirun -n N mpi_generate [OUTPUT] */
#include <amplane/generate.h>

#include <mpi.h>
#include <stdio.h>

static int send_bytes(void *group, int32_t to, const void *bytes, size_t size) {
    return MPI_Send(bytes, (int)size, MPI_BYTE, to, 0, *(MPI_Comm *)group);
}

static int receive_bytes(void *group, int32_t from, void *bytes, size_t size) {
    return MPI_Recv(bytes, (int)size, MPI_BYTE, from, 0, *(MPI_Comm *)group, MPI_STATUS_IGNORE);
}

int main(int count, char **words) {
    /* A communicator of its own keeps the generator's messages apart from the program's. */
    MPI_Comm group;
    int level, rank, rank_count;
    MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_dup(MPI_COMM_WORLD, &group);
    MPI_Comm_rank(group, &rank);
    MPI_Comm_size(group, &rank_count);

    const amplane_ranks ranks = {sizeof ranks, rank, rank_count, &group, send_bytes, receive_bytes};
    const amplane_generator_options options = {
        .size = sizeof options, .events = 20000, .seed = 1, .ranks = &ranks};
    amplane_generator_result result = {.size = sizeof result};
    amplane_model *model = NULL;
    amplane_generator *generator = NULL;
    amplane_error error;
    if (amplane_model_load("sm", &model, &error) ||
        amplane_generator_create(model, "e+ e- > mu+ mu- a", &options, &generator, &error) ||
        amplane_generator_write(generator, count > 1 ? words[1] : "/dev/null", &error) ||
        amplane_generator_integrate(generator, &result, &error)) {
        fprintf(stderr, "%s\n", error.message);
        MPI_Abort(group, 1);
    }
    if (rank == 0)
        printf("%.5f +- %.5f pb, and %.0f events from %d ranks\n", result.cross_section,
               result.error, (double)result.events, rank_count);
    amplane_generator_free(generator);
    amplane_model_free(model);
    MPI_Finalize();
    return 0;
}
