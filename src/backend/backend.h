/* Runs programs on batches, on the CPU or on a GPU. Any number of threads may share a back end. */
#ifndef AMPLANE_BACKEND_BACKEND_H
#define AMPLANE_BACKEND_BACKEND_H

#include "backend/workspace.h"
#include "program/recipe.h"
#include "support/failure.h"

typedef struct {
    lanes_target target;
    int threads, device;
    amplane_off_shell off_shell;
    Interruption interruption;
    lanes_device_info gpu;
    lanes_context context;
    WorkspacePool workspaces;
} Backend;

/* A program where the back end can reach it, and the shape of its teams. */
typedef struct {
    Program program;
    Recipe recipe;
    const lanes_kernel *kernel;
    lanes_config config;  /* `teams` is as many as run at once */
    size_t scratch_bytes; /* a team */
    bool scratch_is_global;
    lanes_buffer copy;
} Loaded;

/* A loaded program with one parameter point. */
typedef struct {
    const Loaded *loaded;
    const double *numbers;
    Resonances resonances;
    lanes_buffer copy;
} Routine;

/* In single precision, `rescue` is the same routine in double; otherwise it is null. */
typedef struct {
    const Routine *main, *rescue;
    bool is_plain;       /* the batch wants `values` and nothing else */
    size_t forms_offset; /* in the batch, of the array for the program's quadratic forms; or 0 */
} Routines;

/* Resolves the back end and the thread count in `options`. */
amplane_status backend_open(Backend *backend, amplane_options *options, amplane_error *error);
void backend_close(Backend *backend);

/* Tells what a recipe would take. `effort` is for the last recipe that `footprint` had, with any
 * team. */
typedef struct {
    Footprint (*footprint)(void *context, Recipe recipe);
    Effort (*effort)(void *context, int warps, int groups_per_warp);
    void *context;
} Gauge;

Recipe backend_recipe(const Backend *backend, unsigned wanted, bool is_single, Gauge gauge);

/* Each keeps a pointer to its argument. Free the results' `copy` when done. In memory, the `count`
 * numbers are followed by the resonances. */
amplane_status backend_load(const Backend *backend, const Program *program, Recipe recipe,
                            Loaded *loaded, amplane_error *error);
amplane_status backend_bind(const Backend *backend, const Loaded *loaded, const double *numbers,
                            size_t count, int resonance_count, Routine *routine,
                            amplane_error *error);
void backend_free(const Backend *backend, lanes_buffer *copy);

/* The batch is not mixed, and has its strides set. */
amplane_status backend_run(Backend *backend, Routines routines, const amplane_batch *batch,
                           amplane_error *error);

/* Events that go to a GPU together. */
typedef struct {
    Routines routines;
    size_t first, count;
} GpuChunk;

/* Work for a GPU on arrays in host memory. Any thread may call its functions. */
typedef struct {
    const amplane_batch *batch; /* tells which arrays there are */
    size_t chunk_count;
    double bytes, operations; /* of all chunks */
    GpuChunk (*chunk)(const void *context, size_t index);

    /* These fill the inputs of a dense batch in pinned memory, and take its outputs. The first may
     * change its strides. */
    void (*pack)(const void *context, GpuChunk chunk, amplane_batch *staged);
    void (*unpack)(const void *context, GpuChunk chunk, const amplane_batch *staged);
    const void *context;
} Shipment;

/* The events of a chunk, in a shipment of so many. */
size_t backend_chunk_size(const Loaded *loaded, size_t events, size_t bytes_per_event);

amplane_status backend_ship(Backend *backend, const Shipment *shipment, amplane_error *error);

#endif
