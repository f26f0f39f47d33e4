#include "api/sorting.h"

#include "api/evaluate.h"
#include "support/threads.h"

#include <string.h>

enum { STRETCH = 4096, STRETCHES_PER_THREAD = 4, RECENT_BITS = 12 };

typedef struct {
    const ProcessSet *set;
    const amplane_batch *batch;
    SortedBlock block;
    atomic_size_t next;
} TicketOffice;

static const int32_t *codes_of(const amplane_batch *batch, size_t event) {
    return batch->pdg + event * (size_t)batch->legs;
}

static size_t hash_of(const amplane_batch *batch, size_t event) {
    uint64_t hash = 0;
    for (int leg = 0; leg < batch->legs; leg++)
        hash = hash * 67 + (uint32_t)codes_of(batch, event)[leg];
    return hash * 0x9e3779b97f4a7c15u >> (64 - RECENT_BITS); /* 2^64 / golden ratio */
}

static bool are_alike(const amplane_batch *batch, size_t a, size_t b) {
    size_t bytes = (size_t)batch->legs * sizeof *batch->pdg;
    return memcmp(codes_of(batch, a), codes_of(batch, b), bytes) == 0 &&
           (!batch->subprocesses || batch->subprocesses[a] == batch->subprocesses[b]);
}

static EventTicket ticket_of(const ProcessSet *set, const amplane_batch *batch, size_t event) {
    int32_t order[MAX_LEGS];
    int legs = unpadded_legs(codes_of(batch, event), batch->legs);
    Match match =
        process_set_match(set, codes_of(batch, event), legs, chosen_member(batch, event), order);
    EventTicket ticket = {.member = is_settled(match) ? match.member : NO_MEMBER};
    for (int leg = 0; is_settled(match) && leg < legs; leg++)
        ticket.order[leg] = (uint8_t)order[leg];
    return ticket;
}

/* Rows of codes recur, so most events copy the ticket of an earlier one. */
static void issue_tickets(void *context, bool is_caller) {
    (void)is_caller;
    TicketOffice *office = context;
    const amplane_batch *batch = office->batch;
    SortedBlock block = office->block;
    uint32_t recent[1 << RECENT_BITS] = {0}; /* by hash: an event + 1 */
    for (size_t start; (start = atomic_fetch_add(&office->next, STRETCH)) < block.count;)
        for (size_t k = start; k < start + STRETCH && k < block.count; k++) {
            uint32_t *known = &recent[hash_of(batch, block.first + k)];
            if (*known && are_alike(batch, block.first + *known - 1, block.first + k)) {
                block.tickets[k] = block.tickets[*known - 1];
            } else {
                block.tickets[k] = ticket_of(office->set, batch, block.first + k);
                *known = (uint32_t)k + 1;
            }
        }
}

static size_t plan_of(const ProcessSet *set, const EventTicket *ticket) {
    return ticket->member == NO_MEMBER ? set->diagrams.count
                                       : (size_t)set->members.items[ticket->member].diagrams;
}

void sort_block(const ProcessSet *set, const amplane_batch *batch, int threads, SortedBlock block) {
    size_t worthwhile = block.count / STRETCH / STRETCHES_PER_THREAD;
    threads_run(worthwhile < (size_t)threads ? (int)worthwhile : threads, issue_tickets,
                &(TicketOffice){.set = set, .batch = batch, .block = block});

    memset(block.ends, 0, (set->diagrams.count + 1) * sizeof *block.ends);
    for (size_t k = 0; k < block.count; k++)
        block.ends[plan_of(set, &block.tickets[k])]++;
    for (uint32_t plan = 0, start = 0; plan <= set->diagrams.count; plan++) {
        uint32_t count = block.ends[plan];
        block.ends[plan] = start;
        start += count;
    }
    for (size_t k = 0; k < block.count; k++)
        block.events[block.ends[plan_of(set, &block.tickets[k])]++] = (uint32_t)k;
}
