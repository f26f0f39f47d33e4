#include "generator/sampling.h"

#include "generator/integration.h"
#include "generator/pass.h"
#include "generator/training.h"

#include <stdlib.h>

/* A page is of one channel, so a round needs many even for a few events. */
enum { CPU_ROUND = 1 << 13, GPU_ROUND = 1 << 16, FEWEST_TRIALS = 1 << 13, BLOCK_EVENTS = 1 << 10 };

typedef struct {
    uint64_t order;
    Record *record;
} Ticket;

typedef ARRAY(Ticket) Tickets;

static double round_size(const Generation *generation) {
    return generation->store.target == LANES_CUDA ? GPU_ROUND : CPU_ROUND;
}

static int compare_tickets(const void *first, const void *second) {
    const Ticket *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static Tickets shuffle_records(Generation *generation) {
    Tickets tickets = {0};
    for (int index = 0; index < generation->threads; index++)
        FOR_EACH (record, generation->workers[index].records)
            APPEND(&generation->scratch, tickets, (Ticket){record->order, record});
    if (tickets.count > 1)
        qsort(tickets.items, tickets.count, sizeof(Ticket), compare_tickets);
    return tickets;
}

static void hand_on(Generation *generation, Tickets tickets, Detail detail, Recipient recipient) {
    RecordArrays arrays = arrays_create(&generation->scratch, BLOCK_EVENTS, most_legs(generation),
                                        generation->bundles.items->description.maps.initial_legs);
    for (size_t first = 0, count; first < tickets.count; first += count) {
        count = tickets.count - first < BLOCK_EVENTS ? tickets.count - first : BLOCK_EVENTS;
        for (size_t row = 0; row < count; row++)
            arrays_put(&arrays, row, tickets.items[first + row].record);
        amplane_events events = arrays_view(&arrays, count, detail);
        if (recipient.handler(recipient.context, &events) != 0)
            fail(AMPLANE_ERROR_INPUT, "a callback stopped the work");
    }
    arena_clear(&generation->scratch);
}

/* Whole pages would give a small bundle too much, so its events are thinned. */
static Quota *share_trials(Generation *generation, double trials) {
    Quota *quotas = NEW(&generation->scratch, Quota, generation->bundles.count);
    for (size_t index = 0; index < generation->bundles.count; index++) {
        double own = trials * generation->bundles.items[index].share;
        quotas[index].pages = pages_for(own);
        quotas[index].scale = own / (double)(quotas[index].pages * PAGE_POINTS);
    }
    return quotas;
}

void sample_events(Generation *generation, Recipient recipient) {
    generation_integrate(generation);
    stage_begin(generation);
    amplane_generator_result *result = &generation->result;
    result->events = result->negative_events = result->overweight_events = 0;
    double wanted = (double)result->wanted_events, accepted = 0, evaluated = 0, total = 0;
    while (result->events < result->wanted_events) {
        double made = (double)result->events, left = wanted - made;
        double events = fmin(left + 2 * sqrt(left), round_size(generation));
        double trials = fmax(events * generation->maximum / result->event_weight, FEWEST_TRIALS);
        Quota *quotas = share_trials(generation, trials);
        pass_run(generation, &(Pass){GOAL_EVENTS, STAGE_EVENTS, quotas, AMPLANE_PHASE_GENERATING,
                                     made / wanted, (made + fmin(events, left)) / wanted});
        for (size_t index = 0; index < generation->bundles.count; index++)
            evaluated += (double)quotas[index].passed;

        Tickets tickets = shuffle_records(generation);
        accepted += (double)tickets.count;
        tickets.count = (double)tickets.count < left ? tickets.count : (size_t)left;
        FOR_EACH (ticket, tickets) {
            double *weight = &ticket->record->weight;
            result->events++;
            result->negative_events += *weight < 0;
            result->overweight_events += fabs(*weight) > 1;
            total += fabs(*weight);
            *weight *= result->event_weight;
        }
        if (result->events > 0) {
            result->efficiency = accepted / evaluated;
            result->overweight = 1 - (double)result->events / total;
        }
        hand_on(generation, tickets, DETAIL_EVENT, recipient);
    }
}

void sample_points(Generation *generation, uint64_t trials, uint32_t stream, Recipient recipient) {
    generation_train(generation);
    stage_begin(generation);
    double rounds = ceil((double)trials / round_size(generation));
    for (uint64_t round = 0; round < (uint64_t)rounds; round++) {
        Quota *quotas = share_trials(generation, (double)trials / rounds);
        for (size_t index = 0; index < generation->bundles.count; index++)
            quotas[index].scale = 1 / (rounds * (double)(quotas[index].pages * PAGE_POINTS));
        pass_run(
            generation,
            &(Pass){.goal = GOAL_POINTS, .stage = STAGE_USERS_POINTS + stream, .quotas = quotas});
        hand_on(generation, shuffle_records(generation), DETAIL_POINT, recipient);
    }
}
