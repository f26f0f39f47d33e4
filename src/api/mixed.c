/* A mixed batch goes in blocks. Within each, the events of one plan are copied together with their
 * legs in its order, evaluated, and their results copied back. */
#include "api/evaluate.h"

#include "backend/arrays.h"

#include <string.h>

enum { CPU_BLOCK = 1 << 14, GPU_BLOCK = 1 << 17, NO_EVENT = -1 };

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
    size_t parts[MAX_BATCH_ARRAYS]; /* the bytes of an event, or of a leg if it has legs */
    Bucket *buckets;
    EventLink *tickets;
    amplane_batch sorted; /* points into the workspace */
    size_t first_unmatched;
} Mixer;

static bool is_by_leg(const BatchArray *array) {
    return array->is.shape[1] == 'l';
}

static size_t event_bytes(const Mixer *m, int k) {
    return m->parts[k] * (is_by_leg(m->arrays.items[k]) ? (size_t)m->batch->legs : 1);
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
        for (size_t j = 0; array->is.is_output && j < event_bytes(m, k) / array->element_bytes; j++)
            if (array->element_bytes == sizeof(double))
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
        size_t parts = is_by_leg(array) ? legs : 1, bytes = m->parts[k];
        char *callers = batch_pointer(m->batch, array) + event * event_bytes(m, k);
        char *ours = batch_pointer(&m->sorted, array) + row * parts * bytes;
        if (outputs && is_by_leg(array))
            memset(callers, 0, event_bytes(m, k));
        for (size_t part = 0; part < parts; part++, ours += bytes) {
            char *theirs = callers + (is_by_leg(array) ? ticket->order[part] * bytes : 0);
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

static amplane_status evaluate_block(Mixer *m, size_t first, size_t count, amplane_error *error) {
    sort_events(m, first, count);
    for (size_t k = 0; k < m->process->family->set.diagrams.count; k++) {
        Bucket bucket = m->buckets[k];
        if (bucket.first == NO_EVENT)
            continue;
        m->sorted.legs = bucket.member->subprocess->leg_count;
        batch_set_dense(&m->sorted, (size_t)m->sorted.legs);
        m->sorted.count = copy_bucket(m, first, bucket, false);
        amplane_status status =
            evaluate_member(m->process, bucket.member, &m->sorted, &m->arrays, error);
        if (status != AMPLANE_OK)
            return status;
        copy_bucket(m, first, bucket, true);
    }
    return AMPLANE_OK;
}

amplane_status evaluate_mixed(const amplane_process *process, const amplane_batch *batch,
                              amplane_error *error) {
    Backend *backend = &process->family->backend;
    Mixer m = {process, batch, .sorted = *batch, .first_unmatched = SIZE_MAX};
    m.sorted.pdg = m.sorted.subprocesses = NULL;
    batch_arrays(&m.sorted, &m.arrays);
    for (int k = 0; k < m.arrays.count; k++)
        m.parts[k] = row_bytes(m.arrays.items[k], (Extents){.legs = 1});
    size_t block = backend->target == LANES_CUDA || backend->threads > 4 ? GPU_BLOCK : CPU_BLOCK;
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
