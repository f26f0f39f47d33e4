#include "generator/production/stints.h"

#include <time.h>

typedef struct {
    Generation *generation;
    const Pass *pass;
    Stints stints;
    uint64_t parts; /* a thread takes no more than one of so many of what is left */

    pthread_mutex_t lock;
    size_t next;           /* stint */
    uint64_t taken;        /* of its pages */
    uint64_t dealt, total; /* pages */
    atomic_uint_least64_t done;
} Roster;

/* Long runs of pages first keep threads in different bundles, off each other's books, and short
 * ones last let all end together. Returns null if none are left. */
static Stint *take_pages(Roster *roster, uint64_t *first, uint64_t *count) {
    pthread_mutex_lock(&roster->lock);
    Stint *stint = roster->next < roster->stints.count ? &roster->stints.items[roster->next] : NULL;
    if (stint) {
        const Generation *generation = roster->generation;
        uint64_t fewest =
            1 + errand_pages(generation, &generation->bundles.items[stint->bundle]) / 8;
        uint64_t part = fewest + (roster->total - roster->dealt) / roster->parts;
        uint64_t left = stint->pages - roster->taken;
        *first = stint->first_page + roster->taken;
        *count = left < part + fewest ? left : part;
        roster->dealt += *count;
        roster->taken = *count == left ? 0 : roster->taken + *count;
        roster->next += *count == left;
    }
    pthread_mutex_unlock(&roster->lock);
    return stint;
}

static void report_share(Roster *roster) {
    const Pass *pass = roster->pass;
    double done = (double)atomic_load(&roster->done) / (double)roster->total;
    generation_report(roster->generation, pass->phase,
                      pass->progress_before +
                          done * (pass->progress_after - pass->progress_before));
}

/* A caller that drives no kernels still hears of interruptions, and tells of the progress. */
static void watch(Roster *roster) {
    enum { NANOSECONDS = 200000 };
    while (atomic_load(&roster->done) < roster->total) {
        if (generation_is_stopped(roster->generation))
            fail(AMPLANE_ERROR_INTERRUPTED, "interrupted");
        report_share(roster);
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS}, NULL);
    }
}

static void work(void *context, Hand *hand) {
    Roster *roster = context;
    Generation *generation = roster->generation;
    Errand errand = {.goal = roster->pass->goal, .stage = roster->pass->stage};
    uint64_t left;
    for (Stint *stint; hand->worker && (stint = take_pages(roster, &errand.first_page, &left));) {
        errand.bundle = stint->bundle;
        uint64_t most = errand_pages(generation, &generation->bundles.items[errand.bundle]);
        for (; left > 0; left -= errand.pages, errand.first_page += errand.pages) {
            if (hand->number == 0)
                report_share(roster);
            errand.pages = left < most ? left : most;
            size_t passed = crew_run_errand(generation->crew, hand, &errand);
            __atomic_fetch_add(&stint->passed, passed, __ATOMIC_RELAXED);
            atomic_fetch_add(&roster->done, errand.pages);
        }
    }
    if (hand->number == 0 && !hand->worker)
        watch(roster);
}

void stints_run(Generation *generation, const Pass *pass, Stints stints) {
    enum { PARTS_A_THREAD = 4 }; /* pages differ in cost */
    uint64_t drivers = (uint64_t)crew_drivers(generation->crew);
    Roster roster = {generation, pass, stints, drivers == 1 ? 1 : PARTS_A_THREAD * drivers,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    FOR_EACH (stint, stints)
        roster.total += stint->pages;
    if (roster.total > 0)
        crew_run(generation->crew, work, &roster);
}
