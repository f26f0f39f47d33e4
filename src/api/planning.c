#include "api/planning.h"

#include "amplitude/helicities.h"
#include "amplitude/likeness.h"
#include "support/cores.h"
#include "support/integers.h"
#include "support/threads.h"

/* Each thread may take PLANNING_BYTES, and has a few plans or is not worth starting. */
enum { MOST_PLANNING_THREADS = 16, PLANS_PER_THREAD = 4 };

/* The caller holds the family's lock for all threads. */
typedef struct Planning {
    Family *family;
    const Point *point;
    PlanEntry **entries;
    int threads;
    amplane_status (*task)(struct Planning *, size_t diagrams, Interruption, amplane_error *);
    atomic_size_t next;
    atomic_bool is_stopped; /* by the caller's interruption, which only its thread may ask */

    pthread_mutex_t lock; /* guards the family's arena, its list of programs, and what follows */
    size_t failed;        /* the first set of diagrams that did, so that threads change nothing */
    amplane_error error;
} Planning;

typedef struct {
    Planning *planning;
    size_t diagrams;
    Arena scratch[2];
    Arena made; /* until an entry has it */
    const Plan *plan;
    const int8_t *helicities;
} Planner;

static void make_plan(void *context) {
    Planner *planner = context;
    Family *family = planner->planning->family;
    const Plan *plan =
        plan_build(&planner->made, planner->scratch, &family->set.diagrams.items[planner->diagrams],
                   planner->planning->point, family->plan_options);
    const int rows = helicity_count(plan);
    int8_t *table = NEW(&planner->made, int8_t, (size_t)rows * (size_t)plan->leg_count);
    for (int row = 0; row < rows; row++)
        helicities_of_row(plan, row, table + (ptrdiff_t)row * plan->leg_count);
    planner->plan = plan;
    planner->helicities = table;
    family_count_kept(family, planner->made.size);
}

static void add_entry(void *context) {
    Planner *planner = context;
    Family *family = planner->planning->family;
    PlanEntry *entry = NEW(&family->arena, PlanEntry, 1);
    Programs *programs = family->programs;
    while (programs && !plans_are_alike(programs->plan, planner->plan))
        programs = programs->next;
    if (!programs) {
        programs = NEW(&family->arena, Programs, 1);
        *programs = (Programs){family->programs, planner->plan, .arena = kept_arena()};
        pthread_mutex_init(&programs->lock, NULL);
        family->programs = programs;
    }
    *entry = (PlanEntry){family->plans[planner->diagrams], planner->plan, planner->helicities,
                         planner->made, .programs = programs};
    planner->made = kept_arena();
    planner->planning->entries[planner->diagrams] = family->plans[planner->diagrams] = entry;
}

static amplane_status plan_one(Planning *planning, size_t diagrams, Interruption interruption,
                               amplane_error *error) {
    PlanEntry **entry = &planning->entries[diagrams];
    *entry = planning->family->plans[diagrams];
    while (*entry && !plan_serves((*entry)->plan, planning->point))
        *entry = (*entry)->next;
    if (*entry)
        return AMPLANE_OK;
    Planner planner = {planning,
                       diagrams,
                       {scratch_arena(interruption), scratch_arena(interruption)},
                       .made = kept_arena()};
    amplane_status status = attempt(make_plan, &planner, error);
    arena_clear(&planner.scratch[0]);
    arena_clear(&planner.scratch[1]);
    pthread_mutex_lock(&planning->lock);
    if (status == AMPLANE_OK)
        status = attempt(add_entry, &planner, error);
    pthread_mutex_unlock(&planning->lock);
    arena_clear(&planner.made);
    return status;
}

/* Plans that only share a program leave it to the first, so that no thread waits for another. */
static amplane_status compile_one(Planning *planning, size_t diagrams, Interruption interruption,
                                  amplane_error *error) {
    const PlanEntry *entry = planning->entries[diagrams];
    if (planning->threads > 1 && entry->plan != entry->programs->plan)
        return AMPLANE_OK;
    return family_prepare(planning->family, entry->programs, 0, interruption, error);
}

static int is_stopped(void *planning) {
    return atomic_load(&((Planning *)planning)->is_stopped);
}

static void take_turns(void *context, bool is_caller) {
    Planning *planning = context;
    const size_t count = planning->family->set.diagrams.count;
    const Interruption interruption =
        is_caller ? planning->family->backend.interruption : (Interruption){is_stopped, planning};
    for (size_t k; (k = atomic_fetch_add(&planning->next, 1)) < count;) {
        amplane_error error;
        if (planning->task(planning, k, interruption, &error) == AMPLANE_OK)
            continue;
        atomic_store(&planning->next, count);
        if (error.status == AMPLANE_ERROR_INTERRUPTED)
            atomic_store(&planning->is_stopped, true);
        pthread_mutex_lock(&planning->lock);
        if (k < planning->failed) {
            planning->failed = k;
            planning->error = error;
        }
        pthread_mutex_unlock(&planning->lock);
    }
}

static int thread_count(const Family *family) {
    const amplane_options *options = &family->options;
    int64_t threads = options->planning_threads ? options->planning_threads : options->threads;
    const int useful =
        smaller((int)(family->set.diagrams.count / PLANS_PER_THREAD), MOST_PLANNING_THREADS);
    if (family->programs || useful <= 1)
        return 1;
    threads = threads == AMPLANE_ALL_CORES ? usable_cores() : threads;
    return threads < useful ? (int)threads : useful;
}

PlanEntry **family_plans(Family *family, Arena *arena, const Point *point) {
    const size_t count = family->set.diagrams.count;
    Planning planning = {
        family,   point,          NEW(arena, PlanEntry *, count), thread_count(family),
        plan_one, .failed = count};
    pthread_mutex_init(&planning.lock, NULL);
    threads_run(planning.threads, take_turns, &planning);
    planning.task = compile_one;
    atomic_store(&planning.next, planning.failed < count ? count : 0);
    threads_run(planning.threads, take_turns, &planning);
    pthread_mutex_destroy(&planning.lock);
    if (planning.failed < count)
        rethrow(&planning.error);
    return planning.entries;
}
