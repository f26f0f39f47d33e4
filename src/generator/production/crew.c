#include "generator/production/crew.h"

#include <lanes/device.h>

/* More only wait for each other, since one stream nearly fills a GPU. */
enum { MOST_GPU_DRIVERS = 4 };

typedef struct {
    Hand hand;
    Crew *crew;
    pthread_t thread;
    uint64_t shifts_done;
} CrewThread;

struct Crew {
    Generation *generation;
    CrewThread *members;
    Worker *workers;
    int size, drivers; /* 0 between calls */
    pthread_mutex_t store_lock, cut_lock;

    pthread_mutex_t lock; /* for all that follows */
    pthread_cond_t has_begun, has_ended;
    uint64_t shifts;
    void (*work)(void *context, Hand *hand); /* of the latest shift; null sends them home */
    void *context;
    int busy;
    amplane_error failure; /* the first */
};

int generation_is_stopped(void *context) {
    Generation *generation = context;
    const amplane_options *engine = &generation->engine;
    if (engine->is_interrupted && pthread_equal(pthread_self(), generation->caller) &&
        engine->is_interrupted(engine->context))
        atomic_store(&generation->is_stopped, true);
    return atomic_load(&generation->is_stopped);
}

void with_lock(pthread_mutex_t *lock, void (*work)(void *context), void *context) {
    amplane_error error;
    pthread_mutex_lock(lock);
    amplane_status status = attempt(work, context, &error);
    pthread_mutex_unlock(lock);
    if (status != AMPLANE_OK)
        rethrow(&error);
}

Crew *crew_create(Generation *generation) {
    Crew *crew = NEW(&generation->arena, Crew, 1);
    *crew = (Crew){.generation = generation,
                   .members = NEW(&generation->arena, CrewThread, (size_t)generation->threads),
                   .workers = NEW(&generation->arena, Worker, (size_t)generation->threads),
                   .store_lock = PTHREAD_MUTEX_INITIALIZER,
                   .cut_lock = PTHREAD_MUTEX_INITIALIZER,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .has_begun = PTHREAD_COND_INITIALIZER,
                   .has_ended = PTHREAD_COND_INITIALIZER};
    return crew;
}

static void do_work(void *context) {
    CrewThread *member = context;
    const Crew *crew = member->crew;
    if (member->hand.number > 0 && crew->generation->store.target == LANES_CUDA)
        check_lanes(lanes_device_set(crew->generation->engine.device));
    crew->work(crew->context, &member->hand);
}

/* Returns with the lock held. A failure stops the others, which then report an interruption. */
static void work_shift(CrewThread *member) {
    Crew *crew = member->crew;
    amplane_error error;
    amplane_status status = attempt(do_work, member, &error);
    pthread_mutex_lock(&crew->lock);
    if (status != AMPLANE_OK && crew->failure.status == AMPLANE_OK) {
        crew->failure = error;
        atomic_store(&crew->generation->is_stopped, true);
    }
    if (--crew->busy == 0)
        pthread_cond_signal(&crew->has_ended);
}

static void *work_shifts(void *context) {
    CrewThread *member = context;
    Crew *crew = member->crew;
    pthread_mutex_lock(&crew->lock);
    for (;; member->shifts_done++) {
        while (member->shifts_done == crew->shifts)
            pthread_cond_wait(&crew->has_begun, &crew->lock);
        pthread_mutex_unlock(&crew->lock);
        if (!crew->work)
            return NULL;
        work_shift(member);
    }
}

/* The work of a thread that cannot start falls to the rest. The last ones drive a GPU, which leaves
 * the caller free to hand on the events. */
int crew_size(Crew *crew) {
    if (crew->size > 0)
        return crew->size;
    crew->shifts = 0;
    for (; crew->size < crew->generation->threads; crew->size++) {
        CrewThread *member = &crew->members[crew->size];
        *member = (CrewThread){.hand.number = crew->size, .crew = crew};
        if (crew->size > 0 && pthread_create(&member->thread, NULL, work_shifts, member) != 0)
            break;
    }
    bool is_limited = crew->generation->store.target == LANES_CUDA && crew->size > MOST_GPU_DRIVERS;
    crew->drivers = is_limited ? MOST_GPU_DRIVERS : crew->size;
    for (int driver = 0; driver < crew->drivers; driver++)
        crew->members[crew->size - crew->drivers + driver].hand.worker = &crew->workers[driver];
    return crew->size;
}

int crew_drivers(Crew *crew) {
    crew_size(crew);
    return crew->drivers;
}

static void begin_shift(Crew *crew, void (*work)(void *context, Hand *hand), void *context) {
    pthread_mutex_lock(&crew->lock);
    crew->work = work;
    crew->context = context;
    crew->busy = crew->size;
    crew->failure.status = AMPLANE_OK;
    crew->shifts++;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->has_begun);
}

void crew_run(Crew *crew, void (*work)(void *context, Hand *hand), void *context) {
    crew_size(crew);
    begin_shift(crew, work, context);
    work_shift(crew->members);
    while (crew->busy > 0)
        pthread_cond_wait(&crew->has_ended, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    if (crew->failure.status != AMPLANE_OK)
        rethrow(&crew->failure);
}

typedef struct {
    void (*task)(void *context, size_t index, Hand *hand, Arena *scratch);
    void *context;
    size_t count;
    atomic_size_t next;
} Chores;

typedef struct {
    Chores *chores;
    Hand *hand;
    size_t index;
    Arena scratch;
} Chore;

static void do_chore(void *context) {
    Chore *chore = context;
    chore->chores->task(chore->chores->context, chore->index, chore->hand, &chore->scratch);
}

static void do_chores(void *context, Hand *hand) {
    Chore chore = {.chores = context, .hand = hand};
    while ((chore.index = atomic_fetch_add(&chore.chores->next, 1)) < chore.chores->count) {
        amplane_error error;
        amplane_status status = attempt(do_chore, &chore, &error);
        arena_clear(&chore.scratch);
        if (status != AMPLANE_OK)
            rethrow(&error);
    }
}

void crew_for_each(Crew *crew, size_t count,
                   void (*task)(void *context, size_t index, Hand *hand, Arena *scratch),
                   void *context) {
    crew_run(crew, do_chores, &(Chores){task, context, count, 0});
}

static void open_worker(void *worker) {
    worker_open(worker, ((Worker *)worker)->generation);
}

size_t crew_run_errand(Crew *crew, Hand *hand, const Errand *errand) {
    if (generation_is_stopped(crew->generation))
        fail(AMPLANE_ERROR_INTERRUPTED, "interrupted");
    if (!hand->worker->generation) {
        hand->worker->generation = crew->generation;
        with_lock(&crew->store_lock, open_worker, hand->worker);
    }
    hand->worker->records.count = 0;
    return worker_run(hand->worker, errand, &crew->cut_lock);
}

void crew_forget(Crew *crew) {
    for (int index = 0; index < crew->size; index++)
        arena_clear(&crew->members[index].hand.kept);
}

void crew_dismiss(Crew *crew) {
    if (!crew)
        return;
    begin_shift(crew, NULL, NULL);
    for (int index = 1; index < crew->size; index++)
        pthread_join(crew->members[index].thread, NULL);
    crew_forget(crew);
    crew->size = crew->drivers = 0;
}

void crew_close(Crew *crew) {
    for (int index = 0; crew && index < crew->generation->threads; index++)
        worker_close(&crew->workers[index]);
}
