/* Threads live for one call, so none is missed after a fork. They take chunks as they finish. */
#include "backend/targets.h"

#include <fenv.h>
#include <pthread.h>

/* Starting a thread costs about as much as a tenth of this many operations. */
static const double OPERATIONS_PER_THREAD = 5e6;

/* A chunk's rescued events should fill some pages, and the last chunk end soon after the others. */
enum { LARGEST_CHUNK = 8192, CHUNKS_PER_THREAD = 8, MAX_WIDTH = 16 };

typedef struct {
    Backend *backend;
    Job job;
    const amplane_batch *batch;
    size_t chunk;
    atomic_size_t next;
    atomic_int status;
} Work;

static void run_task(const Work *work, const Routine *routine, size_t first, size_t count,
                     const RescueList *rescue, void *scratch) {
    Task task = task_of(work->backend, routine, work->batch);
    task.first = first;
    task.count = (uint32_t)count;
    task.rescue = *rescue;
    routine->loaded->kernel->variant[work->backend->target]->run(&task, 0, 1, scratch);
}

static lanes_status run_chunks(Work *work, Channel *channel) {
    Job job = work->job;
    RescueList rescue = {0};
    lanes_status status =
        buffer_reserve(&channel->scratch, LANES_HOST, job.main->loaded->scratch_bytes);
    if (status == LANES_OK && job.rescue)
        status = buffer_reserve(&channel->scratch, LANES_HOST, job.rescue->loaded->scratch_bytes);
    if (status == LANES_OK && job.rescue)
        status = channel_rescue_list(channel, LANES_HOST, LARGEST_CHUNK, &rescue);
    for (size_t first; status == LANES_OK &&
                       (first = atomic_fetch_add(&work->next, work->chunk)) < work->batch->count;) {
        size_t left = work->batch->count - first, count = left < work->chunk ? left : work->chunk;
        if (rescue.count)
            *rescue.count = 0;
        run_task(work, job.main, first, count, &rescue, channel->scratch.data);
        if (rescue.count && *rescue.count)
            run_task(work, job.rescue, first, count, &rescue, channel->scratch.data);
    }
    return status;
}

static void *run_thread(void *context) {
    Work *work = context;
    Workspace *workspace = pool_take(&work->backend->workspaces);
    lanes_status status = workspace ? run_chunks(work, workspace->channels) : LANES_ERROR_MEMORY;
    if (status != LANES_OK)
        atomic_store(&work->status, status);
    if (workspace)
        pool_return(&work->backend->workspaces, workspace);
    return NULL;
}

typedef struct {
    Work *work;
    int threads;
} Crew;

/* Threads start each other, as a tree. Work left by one that cannot start falls to the rest. */
static void *run_crew(void *context) {
    Crew crew = *(Crew *)context;
    if (crew.threads == 1)
        return run_thread(crew.work);
    Crew others = {crew.work, crew.threads / 2}, own = {crew.work, crew.threads - others.threads};
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, run_crew, &others) == 0;
    run_crew(&own);
    if (started)
        pthread_join(thread, NULL);
    return NULL;
}

static int thread_count(const Backend *backend, Job job, size_t events) {
    double worthwhile =
        job.main->loaded->program.operations * (double)events / OPERATIONS_PER_THREAD;
    size_t pages = (events + MAX_WIDTH - 1) / MAX_WIDTH;
    int threads = pages < (size_t)backend->threads ? (int)pages : backend->threads;
    return worthwhile >= threads ? threads : worthwhile > 1 ? (int)worthwhile : 1;
}

lanes_status cpu_run(Backend *backend, Job job, const amplane_batch *batch) {
    Work work = {backend, job, batch, .chunk = LARGEST_CHUNK};
    Crew crew = {&work, backend->threads > 1 ? thread_count(backend, job, batch->count) : 1};
    size_t share =
        batch->count / ((size_t)crew.threads * CHUNKS_PER_THREAD * MAX_WIDTH) * MAX_WIDTH;
    if (crew.threads > 1 && share < LARGEST_CHUNK)
        work.chunk = share ? share : MAX_WIDTH;

    /* Bad events and the single-precision pass may raise exceptions that the caller must not see.
     */
    bool is_quiet =
        job.rescue || batch->event_status || backend->off_shell == AMPLANE_OFF_SHELL_PROJECT;
    fenv_t callers;
    if (is_quiet)
        feholdexcept(&callers);
    run_crew(&crew);
    if (is_quiet)
        fesetenv(&callers);
    return atomic_load(&work.status);
}
