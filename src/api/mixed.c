/* A mixed batch goes in blocks. Within each, the events of one plan are copied together with their
 * legs in its order, evaluated, and their results copied back. */
#include "api/evaluate.h"
#include "api/terms.h"

#include "backend/arrays.h"

#include <string.h>

enum { CPU_BLOCK = 1 << 14, GPU_BLOCK = 1 << 17, MOST_BLOCK_BYTES = 64 << 20, NO_EVENT = -1 };

typedef struct {
    int32_t next; /* the next event of the same plan */
    uint8_t order[MAX_LEGS];
} EventLink;

typedef struct {
    int32_t first;
    const Member *member;
} Bucket;

typedef struct {
    const amplane_process *process;
    const amplane_batch *batch;
    BatchArrays arrays;
    size_t parts[MAX_BATCH_ARRAYS]; /* the bytes of an event, or of a leg or two if it has legs */
    Bucket *buckets;
    EventLink *tickets;
    amplane_batch sorted; /* points into the workspace */
    size_t first_unmatched;
} Mixer;

static bool is_by_leg(const BatchArray *array) {
    return array->is.shape[1] == 'l';
}

static bool is_by_pair(const BatchArray *array) {
    return is_by_leg(array) && array->is.shape[2] == 'l';
}

static size_t part_count(const BatchArray *array, size_t legs) {
    return is_by_pair(array) ? legs * legs : is_by_leg(array) ? legs : 1;
}

static size_t event_bytes(const Mixer *m, int k) {
    return m->parts[k] * part_count(m->arrays.items[k], (size_t)m->batch->legs);
}

/* Lays everything out from `memory` on, and returns the bytes that this takes. */
static size_t lay_out(Mixer *m, size_t block, char *memory) {
    const ProcessSet *set = &m->process->family->set;
    size_t tickets = padded(set->diagrams.count * sizeof(Bucket));
    size_t momenta = tickets + padded(block * sizeof(EventLink));
    size_t end = momenta + padded(block * (size_t)set->most_legs * momentum_bytes(m->batch));
    if (memory) {
        m->buckets = (Bucket *)memory;
        m->tickets = (EventLink *)(memory + tickets);
        m->sorted.momenta = memory + momenta;
    }
    for (int k = 0; k < m->arrays.count; k++) {
        if (memory)
            batch_set_pointer(&m->sorted, m->arrays.items[k], memory + end);
        end += padded(block * event_bytes(m, k));
    }
    return end;
}

static void refuse(Mixer *m, size_t event) {
    for (int k = 0; k < m->arrays.count; k++) {
        const BatchArray *array = m->arrays.items[k];
        char *row = batch_pointer(m->batch, array) + event * event_bytes(m, k);
        size_t number_bytes =
            array->element_bytes < sizeof(double) ? sizeof(int32_t) : sizeof(double);
        for (size_t j = 0; array->is.is_output && j < event_bytes(m, k) / number_bytes; j++)
            if (number_bytes == sizeof(double))
                ((double *)row)[j] = array->blank;
            else
                ((int32_t *)row)[j] = (int32_t)array->blank;
    }
    if (event < m->first_unmatched)
        m->first_unmatched = event;
}

static void sort_events(Mixer *m, size_t first, size_t count) {
    const ProcessSet *set = &m->process->family->set;
    for (size_t k = 0; k < set->diagrams.count; k++)
        m->buckets[k].first = NO_EVENT;
    for (size_t k = count; k-- > 0;) {
        const int32_t *pdg = m->batch->pdg + (first + k) * (size_t)m->batch->legs;
        int32_t order[MAX_LEGS];
        int legs = unpadded_legs(pdg, m->batch->legs);
        Match match = process_set_match(set, pdg, legs, chosen_member(m->batch, first + k), order);
        if (!is_settled(match)) {
            refuse(m, first + k);
            continue;
        }
        const Member *member = &set->members.items[match.member];
        m->tickets[k].next = m->buckets[member->diagrams].first;
        m->buckets[member->diagrams] = (Bucket){(int32_t)k, member};
        for (int leg = 0; leg < legs; leg++)
            m->tickets[k].order[leg] = (uint8_t)order[leg];
    }
}

/* Copies one event's inputs to row `row` of the sorted batch, or its outputs back. */
static void copy_event(const Mixer *m, size_t event, const EventLink *ticket, size_t row,
                       bool outputs) {
    size_t legs = (size_t)m->sorted.legs, leg_bytes = momentum_bytes(m->batch);
    for (size_t leg = 0; !outputs && leg < legs; leg++)
        batch_copy_leg(m->batch, event, ticket->order[leg],
                       (char *)m->sorted.momenta + (row * legs + leg) * leg_bytes);
    for (int k = 0; k < m->arrays.count; k++) {
        const BatchArray *array = m->arrays.items[k];
        if (array->is.is_output != outputs)
            continue;
        size_t parts = part_count(array, legs), bytes = m->parts[k];
        char *callers = batch_pointer(m->batch, array) + event * event_bytes(m, k);
        char *ours = batch_pointer(&m->sorted, array) + row * parts * bytes;
        if (outputs && is_by_leg(array))
            memset(callers, 0, event_bytes(m, k));
        for (size_t part = 0; part < parts; part++, ours += bytes) {
            size_t place = is_by_pair(array) ? ticket->order[part / legs] * (size_t)m->batch->legs +
                                                   ticket->order[part % legs]
                           : is_by_leg(array) ? ticket->order[part]
                                              : 0;
            char *theirs = callers + place * bytes;
            memcpy(outputs ? theirs : ours, outputs ? ours : theirs, bytes);
        }
    }
}

static size_t copy_bucket(const Mixer *m, size_t first, Bucket bucket, bool outputs) {
    size_t row = 0;
    for (int32_t k = bucket.first; k != NO_EVENT; k = m->tickets[k].next)
        copy_event(m, first + (size_t)k, &m->tickets[k], row++, outputs);
    return row;
}

/* The legs whose spins a batch correlates, by their numbers in an event's subprocess. */
typedef struct {
    int32_t spin[AMPLANE_MAX_SPIN_LEGS], tensor, pair[3];
} NamedLegs;

static int32_t leg_at(const Mixer *m, const EventLink *ticket, int32_t place) {
    for (int32_t leg = 0; leg < m->sorted.legs; leg++)
        if (ticket->order[leg] == place)
            return leg;
    return -1;
}

static NamedLegs named_legs(const Mixer *m, const EventLink *ticket) {
    const amplane_batch *batch = m->batch;
    NamedLegs legs = {0};
    for (int k = 0; batch->spin_density && k < batch->spin_leg_count; k++)
        legs.spin[k] = leg_at(m, ticket, batch->spin_legs[k]);
    if (batch->spin_tensor || batch->spin_colour_tensor)
        legs.tensor = leg_at(m, ticket, batch->tensor_leg);
    for (int k = 0; batch->pair_spins && k < 3; k++)
        legs.pair[k] = leg_at(m, ticket, batch->pair_legs[k]);
    return legs;
}

/* Names the first event's legs in the sorted batch. Unlinks the events for which the names mean
 * other legs, and returns the first of them. */
static int32_t keep_like_events(Mixer *m, int32_t first) {
    NamedLegs legs = named_legs(m, &m->tickets[first]);
    memcpy(m->sorted.spin_legs, legs.spin, sizeof legs.spin);
    memcpy(m->sorted.pair_legs, legs.pair, sizeof legs.pair);
    m->sorted.tensor_leg = legs.tensor;
    int32_t others = NO_EVENT;
    for (int32_t *link = &m->tickets[first].next; *link != NO_EVENT;) {
        int32_t event = *link;
        NamedLegs own = named_legs(m, &m->tickets[event]);
        if (memcmp(&own, &legs, sizeof legs) == 0) {
            link = &m->tickets[event].next;
        } else {
            *link = m->tickets[event].next;
            m->tickets[event].next = others;
            others = event;
        }
    }
    return others;
}

static amplane_status evaluate_block(Mixer *m, size_t first, size_t count, amplane_error *error) {
    sort_events(m, first, count);
    for (size_t k = 0; k < m->process->family->set.diagrams.count; k++)
        for (Bucket bucket = m->buckets[k]; bucket.first != NO_EVENT;) {
            m->sorted.legs = bucket.member->subprocess->leg_count;
            batch_set_dense(&m->sorted, (size_t)m->sorted.legs);
            int32_t others = m->arrays.has_inquiries ? keep_like_events(m, bucket.first) : NO_EVENT;
            m->sorted.count = copy_bucket(m, first, bucket, false);
            amplane_status status =
                evaluate_member(m->process, bucket.member, &m->sorted, &m->arrays, error);
            if (status != AMPLANE_OK)
                return status;
            copy_bucket(m, first, bucket, true);
            bucket.first = others;
        }
    return AMPLANE_OK;
}

amplane_status evaluate_mixed(const amplane_process *process, const amplane_batch *batch,
                              amplane_error *error) {
    Backend *backend = &process->family->backend;
    Mixer m = {process, batch, .sorted = *batch, .first_unmatched = SIZE_MAX};
    m.sorted.pdg = m.sorted.subprocesses = NULL;
    batch_arrays(&m.sorted, &m.arrays);
    Extents extents = {.legs = 1,
                       .spin_states = (size_t)batch->spin_state_count,
                       .coefficients =
                           amplane_polynomial_size(batch->input_count, polynomial_degree(batch)),
                       .inputs = (size_t)batch->input_count};
    size_t bytes_an_event = 1;
    for (int k = 0; k < m.arrays.count; k++) {
        m.parts[k] = row_bytes(m.arrays.items[k], extents);
        bytes_an_event += event_bytes(&m, k);
    }
    size_t block = backend->target == LANES_CUDA || backend->threads > 4 ? GPU_BLOCK : CPU_BLOCK;
    if (block * bytes_an_event > MOST_BLOCK_BYTES)
        block = MOST_BLOCK_BYTES / bytes_an_event + 1;
    block = batch->count < block ? batch->count : block;

    Workspace *workspace = pool_take(&backend->workspaces);
    amplane_status status = AMPLANE_OK;
    if (workspace &&
        buffer_reserve(&workspace->sorted, LANES_HOST, lay_out(&m, block, NULL)) == LANES_OK)
        lay_out(&m, block, workspace->sorted.data);
    if (!m.buckets)
        status = report(error, AMPLANE_ERROR_MEMORY, "out of memory");
    for (size_t first = 0; m.buckets && status == AMPLANE_OK && first < batch->count;
         first += block)
        status = evaluate_block(&m, first,
                                batch->count - first < block ? batch->count - first : block, error);
    if (workspace)
        pool_return(&backend->workspaces, workspace);
    if (status == AMPLANE_OK && !batch->event_status && m.first_unmatched != SIZE_MAX)
        return explain_refusal(process, batch, m.first_unmatched, AMPLANE_EVENT_NO_SUBPROCESS,
                               error);
    return status;
}
