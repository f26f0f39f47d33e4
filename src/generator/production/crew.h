/* The generator's threads. They start when first needed and last for one call of the interface,
 * which makes them safe across fork(). Faults call fail(). */
#ifndef AMPLANE_GENERATOR_PRODUCTION_CREW_H
#define AMPLANE_GENERATOR_PRODUCTION_CREW_H

#include "generator/worker.h"

/* One thread. Number 0 is the caller's. */
typedef struct {
    int number;
    Worker *worker; /* null if it drives no kernels, as most do not beside a GPU */
    Arena kept;     /* for results that outlast a task, until crew_forget() */
} Hand;

Crew *crew_create(Generation *generation);

/* How many threads there are, and how many of them drive kernels. This starts them. */
int crew_size(Crew *crew);
int crew_drivers(Crew *crew);

/* Calls work() on every thread. A failure sets the generation's `is_stopped`, and the first is
 * passed on once all have returned. */
void crew_run(Crew *crew, void (*work)(void *context, Hand *hand), void *context);

/* Calls task() once for each index below `count`, with an empty arena. */
void crew_for_each(Crew *crew, size_t count,
                   void (*task)(void *context, size_t index, Hand *hand, Arena *scratch),
                   void *context);

/* worker_run() on this hand's worker, which is opened first if need be. */
size_t crew_run_errand(Crew *crew, Hand *hand, const Errand *errand);

void crew_forget(Crew *crew);

/* These take null. The first ends the threads, and the second frees the workers. */
void crew_dismiss(Crew *crew);
void crew_close(Crew *crew);

/* Calls work() with the lock held, and lets go of it also if that fails. */
void with_lock(pthread_mutex_t *lock, void (*work)(void *context), void *context);

/* For amplane_options.is_interrupted, from any of the threads. */
int generation_is_stopped(void *generation);

#endif
