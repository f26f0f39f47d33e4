#include "generator/pass.h"

#include <lanes/device.h>

typedef struct {
    Generation *generation;
    const Pass *pass;
    pthread_mutex_t lock, cut_lock;
    size_t bundle;         /* that the next errand is of */
    uint64_t taken;        /* of its pages */
    uint64_t done, total;  /* pages */
    amplane_error failure; /* the first */
} Roster;

typedef struct {
    Roster *roster;
    Worker *worker;
    pthread_t thread;
    bool is_started;
} Shift;

int generation_is_stopped(void *context) {
    Generation *generation = context;
    const amplane_options *engine = &generation->engine;
    if (engine->is_interrupted && pthread_equal(pthread_self(), generation->caller) &&
        engine->is_interrupted(engine->context))
        atomic_store(&generation->is_stopped, true);
    return atomic_load(&generation->is_stopped);
}

void stage_begin(Generation *generation) {
    FOR_EACH (bundle, generation->bundles) {
        bundle->next_page = 0;
        book_clear(&bundle->book, &generation->store);
    }
}

/* Books the last errand, and gives the next. False if there is none. */
static bool exchange_errand(Roster *roster, Errand *errand, size_t passed, double *progress) {
    const Generation *generation = roster->generation;
    const Pass *pass = roster->pass;
    pthread_mutex_lock(&roster->lock);
    pass->quotas[errand->bundle].passed += passed;
    roster->done += errand->pages;
    *progress = (double)roster->done / (double)roster->total;
    while (roster->bundle < generation->bundles.count &&
           roster->taken == pass->quotas[roster->bundle].pages) {
        roster->bundle++;
        roster->taken = 0;
    }
    bool has_errand = roster->bundle < generation->bundles.count;
    if (has_errand) {
        const Bundle *bundle = &generation->bundles.items[roster->bundle];
        const Quota *quota = &pass->quotas[roster->bundle];
        uint64_t left = quota->pages - roster->taken, most = errand_pages(generation, bundle);
        *errand = (Errand){pass->goal,
                           pass->stage,
                           roster->bundle,
                           bundle->next_page + roster->taken,
                           left < most ? left : most,
                           quota->scale};
        roster->taken += errand->pages;
    }
    pthread_mutex_unlock(&roster->lock);
    return has_errand;
}

static void report_share(const Roster *roster, double progress) {
    const amplane_generator_options *options = &roster->generation->options;
    const Pass *pass = roster->pass;
    double share =
        pass->progress_before + progress * (pass->progress_after - pass->progress_before);
    if (options->on_progress && pass->goal != GOAL_POINTS &&
        options->on_progress(options->context, pass->phase, fmin(share, 1)) != 0)
        fail(AMPLANE_ERROR_INPUT, "a callback stopped the work");
}

static void work(void *context) {
    const Shift *shift = context;
    Generation *generation = shift->roster->generation;
    bool is_caller = shift->worker == generation->workers;
    if (!is_caller && generation->store.target == LANES_CUDA)
        check_lanes(lanes_device_set(generation->engine.device));
    Errand errand = {0};
    double progress;
    for (size_t passed = 0; exchange_errand(shift->roster, &errand, passed, &progress);) {
        if (generation_is_stopped(generation))
            fail(AMPLANE_ERROR_INTERRUPTED, "interrupted");
        if (is_caller)
            report_share(shift->roster, progress);
        passed = worker_run(shift->worker, &errand, &shift->roster->cut_lock);
    }
}

/* A failure stops the others, which then report an interruption. */
static void *run_shift(void *context) {
    Shift *shift = context;
    Roster *roster = shift->roster;
    amplane_error error;
    if (attempt(work, shift, &error) != AMPLANE_OK) {
        pthread_mutex_lock(&roster->lock);
        if (roster->failure.status == AMPLANE_OK)
            roster->failure = error;
        pthread_mutex_unlock(&roster->lock);
        atomic_store(&roster->generation->is_stopped, true);
    }
    return NULL;
}

void pass_run(Generation *generation, const Pass *pass) {
    Roster roster = {generation, pass, PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER,
                     .failure.status = AMPLANE_OK};
    uint64_t errands = 0;
    for (size_t index = 0; index < generation->bundles.count; index++) {
        uint64_t most = errand_pages(generation, &generation->bundles.items[index]);
        roster.total += pass->quotas[index].pages;
        errands += (pass->quotas[index].pages + most - 1) / most;
    }
    int threads = errands < (uint64_t)generation->threads ? (int)errands : generation->threads;
    for (int index = 0; index < generation->threads; index++) {
        if (index < threads && !generation->workers[index].generation)
            worker_open(&generation->workers[index], generation);
        generation->workers[index].records.count = 0;
    }

    /* Work that is left by a thread which cannot start falls to the rest. */
    Shift *shifts = NEW(&generation->scratch, Shift, (size_t)threads);
    for (int index = threads; index-- > 0;) {
        Shift *shift = &shifts[index];
        *shift = (Shift){.roster = &roster, .worker = &generation->workers[index]};
        if (index > 0)
            shift->is_started = pthread_create(&shift->thread, NULL, run_shift, shift) == 0;
        else
            run_shift(shift);
    }
    for (int index = 1; index < threads; index++)
        if (shifts[index].is_started)
            pthread_join(shifts[index].thread, NULL);
    if (roster.failure.status != AMPLANE_OK)
        rethrow(&roster.failure);
    for (size_t index = 0; index < generation->bundles.count; index++)
        generation->bundles.items[index].next_page += pass->quotas[index].pages;
}

void workers_close(Generation *generation) {
    for (int index = 0; generation->workers && index < generation->threads; index++)
        worker_close(&generation->workers[index]);
}
