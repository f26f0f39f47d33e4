#include "generator/production/pipeline.h"

#include "generator/production/crew.h"

#include <stdlib.h>
#include <time.h>

typedef struct {
    uint64_t order;
    Record *record;
} Ticket;

/* A place for a round. It keeps its memory for the next. */
typedef struct {
    pthread_mutex_t lock; /* for the arena and the records, while errands come in */
    Arena arena;
    ARRAY(Record) records;
    ARRAY(Ticket) tickets;

    uint64_t number, passed;
    int claims; /* its errands under way, and one more until all are dealt */
    bool is_shuffled;
} OpenRound;

typedef struct {
    Parcel parcel;
    Delivery delivery;
    bool is_ready;
} Berth;

/* Rounds and parcels are counted from the campaign's first, and have their places in two rings. */
typedef struct {
    Generation *generation;
    const RoundPlan *plan;
    Campaign campaign;
    Deliver deliver;
    void *context;
    OpenRound *rounds;
    Berth *berths;
    Press *presses;
    size_t round_places, berth_places, parcel_size;

    pthread_mutex_t lock;
    pthread_cond_t has_changed;
    uint64_t rounds_dealt, rounds_cut, rounds_delivered;
    size_t bundle;  /* of the round that is being dealt */
    uint64_t pages; /* of that bundle, so far */
    bool is_dealing;
    uint64_t parcels_cut, parcels_delivered, events_cut;
    size_t tickets_cut; /* of the round that is being cut */
    bool is_over;
} Pipeline;

/* One thread at the pipeline. Each step below is called with the lock held, and returns whether it
 * found something to do. It lets go of the lock for that. */
typedef struct {
    Pipeline *line;
    Hand *hand;
    OpenRound *round; /* of its errand */
    bool has_lock;
} Stand;

static void take_lock(Stand *stand) {
    pthread_mutex_lock(&stand->line->lock);
    stand->has_lock = true;
}

static void drop_lock(Stand *stand) {
    stand->has_lock = false;
    pthread_mutex_unlock(&stand->line->lock);
}

static int compare_tickets(const void *first, const void *second) {
    const Ticket *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static void shuffle(OpenRound *round) {
    round->tickets.count = 0;
    FOR_EACH (record, round->records)
        APPEND(&round->arena, round->tickets, (Ticket){record->order, record});
    if (round->tickets.count > 1)
        qsort(round->tickets.items, round->tickets.count, sizeof(Ticket), compare_tickets);
}

static void hand_in(void *context) {
    const Stand *stand = context;
    FOR_EACH (record, stand->hand->worker->records)
        APPEND(&stand->round->arena, stand->round->records, *record);
}

/* False if the round has none left. */
static bool deal_errand(Pipeline *line, const OpenRound *round, Errand *errand) {
    const Generation *generation = line->generation;
    const RoundPlan *plan = line->plan;
    for (; line->bundle < generation->bundles.count; line->bundle++, line->pages = 0) {
        const Ration *ration = &plan->rations[line->bundle];
        uint64_t first = first_page_of(ration, round->number) + line->pages;
        uint64_t left = first_page_of(ration, round->number + 1) - first;
        if (left == 0)
            continue;
        uint64_t most = errand_pages(generation, &generation->bundles.items[line->bundle]);
        uint64_t errands = (left + most - 1) / most;
        *errand =
            (Errand){plan->goal,   plan->stage, line->bundle, first, (left + errands - 1) / errands,
                     ration->scale};
        line->pages += errand->pages;
        return true;
    }
    return false;
}

static bool run_errand(Stand *stand) {
    Pipeline *line = stand->line;
    if (!stand->hand->worker || line->rounds_dealt == line->campaign.count ||
        line->rounds_dealt == line->rounds_delivered + line->round_places)
        return false;
    OpenRound *round = stand->round = &line->rounds[line->rounds_dealt % line->round_places];
    if (!line->is_dealing) {
        round->number = line->campaign.first + line->rounds_dealt * line->campaign.stride;
        round->passed = round->records.count = line->bundle = line->pages = 0;
        round->claims = 1;
    }
    Errand errand;
    if ((line->is_dealing = deal_errand(line, round, &errand))) {
        round->claims++;
        drop_lock(stand);
        size_t passed = crew_run_errand(line->generation->crew, stand->hand, &errand);
        with_lock(&round->lock, hand_in, stand);
        take_lock(stand);
        round->passed += passed;
    } else {
        line->rounds_dealt++;
    }
    if (--round->claims == 0) {
        drop_lock(stand);
        shuffle(round);
        take_lock(stand);
        round->is_shuffled = true;
        pthread_cond_broadcast(&line->has_changed);
    }
    return true;
}

static bool make_parcel(Stand *stand) {
    Pipeline *line = stand->line;
    OpenRound *round = &line->rounds[line->rounds_cut % line->round_places];
    uint64_t wanted = line->campaign.most_events - line->events_cut;
    if (!round->is_shuffled || wanted == 0 ||
        line->parcels_cut == line->parcels_delivered + line->berth_places)
        return false;
    size_t first = line->tickets_cut, left = round->tickets.count - first;
    left = left < wanted ? left : wanted;
    size_t count = left < line->parcel_size ? left : line->parcel_size;
    Berth *berth = &line->berths[line->parcels_cut++ % line->berth_places];
    berth->delivery = (Delivery){round->number, round->tickets.count, round->passed,
                                 first == 0,    count == left,        &berth->parcel};
    line->events_cut += count;
    line->tickets_cut += count;
    if (count == left) {
        round->is_shuffled = false;
        line->tickets_cut = 0;
        line->rounds_cut++;
    }
    if (count == wanted) /* no further errand is of use */
        line->campaign.count = line->rounds_dealt = line->rounds_cut;
    drop_lock(stand);

    Record *records[WEIGHTS_BLOCK];
    for (size_t row = 0; row < count; row++)
        records[row] = round->tickets.items[first + row].record;
    parcel_make(&berth->parcel, &line->presses[stand->hand->number], records, count);
    take_lock(stand);
    berth->is_ready = true;
    pthread_cond_broadcast(&line->has_changed);
    return true;
}

static bool deliver_parcel(Stand *stand) {
    Pipeline *line = stand->line;
    Berth *berth = &line->berths[line->parcels_delivered % line->berth_places];
    if (stand->hand->number > 0 || !berth->is_ready)
        return false;
    drop_lock(stand);
    bool goes_on = line->deliver(line->context, &berth->delivery);
    take_lock(stand);
    berth->is_ready = false;
    line->parcels_delivered++;
    line->rounds_delivered += berth->delivery.is_last;
    line->is_over |= !goes_on || line->rounds_delivered == line->campaign.count;
    pthread_cond_broadcast(&line->has_changed);
    return true;
}

/* It wakes now and then, since only the caller's thread may ask for an interruption. */
static void await_change(Stand *stand) {
    enum { NANOSECONDS = 1000000000, PATIENCE = NANOSECONDS / 10 };
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + PATIENCE) / NANOSECONDS;
    until.tv_nsec = (until.tv_nsec + PATIENCE) % NANOSECONDS;
    if (pthread_cond_timedwait(&stand->line->has_changed, &stand->line->lock, &until) == 0)
        return;
    drop_lock(stand);
    if (generation_is_stopped(stand->line->generation))
        fail(AMPLANE_ERROR_INTERRUPTED, "interrupted");
    take_lock(stand);
}

/* Later stages go first, which keeps records in the caches. But a GPU's drivers keep it busy. */
static void work_at(void *context) {
    Stand *stand = context;
    bool drives_first = stand->line->generation->store.target == LANES_CUDA;
    take_lock(stand);
    while (!stand->line->is_over)
        if (!deliver_parcel(stand) && !(drives_first && run_errand(stand)) && !make_parcel(stand) &&
            !run_errand(stand))
            await_change(stand);
}

static void join_line(void *context, Hand *hand) {
    Stand stand = {.line = context, .hand = hand};
    amplane_error error;
    amplane_status status = attempt(work_at, &stand, &error);
    if (!stand.has_lock)
        take_lock(&stand);
    stand.line->is_over = true;
    pthread_cond_broadcast(&stand.line->has_changed);
    drop_lock(&stand);
    if (status != AMPLANE_OK)
        rethrow(&error);
}

static void run_line(void *line) {
    crew_run(((Pipeline *)line)->generation->crew, join_line, line);
}

void pipeline_run(Generation *generation, const RoundPlan *plan, Campaign campaign, Deliver deliver,
                  void *context) {
    if (campaign.count == 0)
        return;
    size_t threads = (size_t)crew_size(generation->crew);
    Pipeline line = {generation,
                     plan,
                     campaign,
                     deliver,
                     context,
                     .round_places =
                         threads == 1 ? 1 : 3 + (size_t)crew_drivers(generation->crew) / 2,
                     .berth_places = 3 * threads - 2,
                     .parcel_size = parcel_capacity(generation),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_changed = PTHREAD_COND_INITIALIZER};
    line.rounds = NEW(&generation->scratch, OpenRound, line.round_places);
    line.berths = NEW(&generation->scratch, Berth, line.berth_places);
    line.presses = NEW(&generation->scratch, Press, threads);
    for (size_t place = 0; place < line.round_places; place++)
        line.rounds[place] = (OpenRound){.lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t thread = 0; thread < threads; thread++)
        line.presses[thread] =
            (Press){generation, campaign.form, .weight_factor = campaign.weight_factor};

    amplane_error error;
    amplane_status status = attempt(run_line, &line, &error);
    for (size_t place = 0; place < line.round_places; place++)
        arena_clear(&line.rounds[place].arena);
    for (size_t place = 0; place < line.berth_places; place++)
        arena_clear(&line.berths[place].parcel.arena);
    for (size_t thread = 0; thread < threads; thread++)
        press_close(&line.presses[thread]);
    if (status != AMPLANE_OK)
        rethrow(&error);
}
