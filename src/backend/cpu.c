/* Programs on a CPU. Threads take chunks as they finish. */
#include "backend/targets.h"
#include "support/threads.h"

#include <fenv.h>

/* Starting a thread costs about as much as a tenth of this many operations. */
static const double OPERATIONS_PER_THREAD = 5e6;

/* A chunk's rescued events should fill some pages. */
enum { LARGEST_CHUNK = 8192 };

/* A fraction of a second, after which an interruption is noticed. */
static const double MOST_OPERATIONS_A_CHUNK = 2e9;

typedef struct {
    Backend *backend;
    Routines routines;
    const amplane_batch *batch;
    size_t page, largest_chunk; /* events */
    int threads;
    atomic_size_t next;
    atomic_int status;
} SharedWork;

static void run_task(const SharedWork *work, const Routine *routine, size_t first, size_t count,
                     const RescueList *rescue, void *scratch) {
    Task task;
    task_start(&task, work->backend, work->routines, routine, work->batch);
    task.first = first;
    task.count = (uint32_t)count;
    task.rescue = *rescue;
    routine->loaded->kernel->variant[work->backend->target]->run(&task, 0, 1, scratch);
}

/* A quarter of a thread's share of what is left, in whole pages, so that threads end together. */
static size_t chunk_from(const SharedWork *work, size_t first) {
    size_t left = work->batch->count - first, chunk = left;
    if (work->threads > 1)
        chunk = (left / (4 * (size_t)work->threads * work->page) + 1) * work->page;
    chunk = chunk < left ? chunk : left;
    return chunk < work->largest_chunk ? chunk : work->largest_chunk;
}

/* Returns its size, or 0 when the batch is done. */
static size_t take_chunk(SharedWork *work, size_t *first) {
    size_t count;
    *first = atomic_load(&work->next);
    do
        count = chunk_from(work, *first);
    while (count && !atomic_compare_exchange_weak(&work->next, first, *first + count));
    return count;
}

static lanes_status run_chunks(SharedWork *work, Station *station, bool is_caller) {
    Routines routines = work->routines;
    RescueList rescue = {0};
    lanes_status status =
        buffer_reserve(&station->scratch, LANES_HOST, routines.main->loaded->scratch_bytes);
    if (status == LANES_OK && routines.rescue)
        status =
            buffer_reserve(&station->scratch, LANES_HOST, routines.rescue->loaded->scratch_bytes);
    if (status == LANES_OK && routines.rescue)
        status = station_rescue_list(station, LANES_HOST, LARGEST_CHUNK, &rescue);
    for (size_t first, count; status == LANES_OK && (count = take_chunk(work, &first));) {
        if (is_caller && is_interrupted(work->backend->interruption)) {
            atomic_store(&work->next, work->batch->count);
            return RUN_INTERRUPTED;
        }
        if (rescue.count)
            *rescue.count = 0;
        run_task(work, routines.main, first, count, &rescue, station->scratch.data);
        if (rescue.count && *rescue.count)
            run_task(work, routines.rescue, first, count, &rescue, station->scratch.data);
    }
    return status;
}

static void run_thread(void *context, bool is_caller) {
    SharedWork *work = context;
    Workspace *workspace = pool_take(&work->backend->workspaces);
    lanes_status status =
        workspace ? run_chunks(work, workspace->stations, is_caller) : LANES_ERROR_MEMORY;
    if (status != LANES_OK)
        atomic_store(&work->status, status);
    if (workspace)
        pool_return(&work->backend->workspaces, workspace);
}

static int thread_count(const SharedWork *work) {
    size_t events = work->batch->count, pages = (events + work->page - 1) / work->page;
    double worthwhile =
        work->routines.main->loaded->program.operations * (double)events / OPERATIONS_PER_THREAD;
    int threads = pages < (size_t)work->backend->threads ? (int)pages : work->backend->threads;
    return worthwhile >= threads ? threads : worthwhile > 1 ? (int)worthwhile : 1;
}

lanes_status cpu_run(Backend *backend, Routines routines, const amplane_batch *batch) {
    SharedWork work = {backend, routines, batch, .threads = 1,
                       .page = routines.main->loaded->kernel->variant[backend->target]->width};
    double page_operations = routines.main->loaded->program.operations * (double)work.page;
    work.largest_chunk = LARGEST_CHUNK;
    if (backend->interruption.is_wanted &&
        page_operations * LARGEST_CHUNK > MOST_OPERATIONS_A_CHUNK * (double)work.page)
        work.largest_chunk = (size_t)ceil(MOST_OPERATIONS_A_CHUNK / page_operations) * work.page;
    if (backend->threads > 1)
        work.threads = thread_count(&work);

    /* Bad events and single precision may raise exceptions that the caller must not see. */
    bool is_quiet =
        routines.rescue || batch->event_status || backend->off_shell == AMPLANE_OFF_SHELL_PROJECT;
    fenv_t callers;
    if (is_quiet)
        feholdexcept(&callers);
    threads_run(work.threads, run_thread, &work);
    if (is_quiet)
        fesetenv(&callers);
    return atomic_load(&work.status);
}
