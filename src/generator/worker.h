/* One thread's tables, and what it makes of the trials of an errand. */
#ifndef AMPLANE_GENERATOR_WORKER_H
#define AMPLANE_GENERATOR_WORKER_H

#include "generator/generation.h"
#include "generator/records.h"
#include "generator/surrogate/fit.h"

typedef enum {
    GOAL_TRAINING,    /* tally the weights, with what the grids learn from */
    GOAL_INTEGRATION, /* tally them */
    GOAL_EVENTS,      /* record the accepted points */
    GOAL_POINTS,      /* record all, without |M|² */
    GOAL_EXAMPLES     /* list all, for a surrogate */
} Goal;

typedef struct {
    Goal goal;
    uint32_t stage;
    size_t bundle;
    uint64_t first_page, pages;
    double scale; /* of an event's chance to be kept, or of a point's weight and volume */
} Errand;

/* All zero can be closed. */
struct Worker {
    Generation *generation;
    Arena arena;
    lanes_stream stream;
    TrialTable trials;
    PointTable points, accepted, host;
    double *wide_rows;                        /* for each point's helicities, or its diagrams */
    EventHistory *histories, *host_histories; /* null where events need none */
    const int32_t *zeros;
    uint8_t *verdicts, *host_verdicts;
    RecordArrays for_cut;

    ARRAY(Record) records; /* of the latest errand */
    Examples examples;
};

void worker_open(Worker *worker, Generation *generation);
void worker_close(Worker *worker);

/* The most that its tables hold at once, and that one errand may have. */
uint64_t batch_pages(const Generation *generation, const Bundle *bundle);
uint64_t errand_pages(const Generation *generation, const Bundle *bundle);

/* Returns how many of its points passed the cuts and the sieve. The user's cut is called under
 * `lock`. */
size_t worker_run(Worker *worker, const Errand *errand, pthread_mutex_t *lock);

/* Of any bundle. */
int most_legs(const Generation *generation);

#endif
