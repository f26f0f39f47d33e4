/* A mixed batch goes in blocks. Within each, events of one plan are copied together with their legs
 * in its order, evaluated, and their results copied back. */
#include "api/evaluate.h"
#include "api/sorting.h"
#include "api/terms.h"

#include <string.h>

enum { FEW_THREADS_BLOCK = 1 << 14, MANY_THREADS_BLOCK = 1 << 17, GPU_BLOCK = 1 << 20 };
enum { MOST_BLOCK_BYTES = 64 << 20, CACHE_LINE = 64, PREFETCHED_EVENTS = 8 };

/* What a GPU's chunks have in common for one plan. */
typedef struct {
    Routines routines;
    size_t first_chunk, chunk_size;
} PlanChunks;

typedef struct {
    const amplane_process *process;
    const ProcessSet *set;
    const amplane_batch *batch;
    BatchArrays arrays;
    size_t parts[MAX_BATCH_ARRAYS]; /* the bytes of an event, or of a leg or two if it has legs */
    size_t bytes_an_event;
    SortedBlock block;

    /* A GPU is sent all plans' events as one shipment, unless inquiries need passes of their own.
     * Only then, and on a CPU, does `sorted` have memory. */
    bool is_shipped;
    PlanChunks *plans;
    amplane_batch sorted;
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

static size_t momenta_bytes(const Mixer *m) {
    return (size_t)m->set->most_legs * momentum_bytes(m->batch);
}

/* Lays everything out from `memory` on, and returns the bytes that this takes. */
static size_t lay_out(Mixer *m, size_t block, char *memory) {
    size_t plans = m->set->diagrams.count, tickets = padded(plans * sizeof(PlanChunks));
    size_t events = tickets + padded(block * sizeof(EventTicket));
    size_t momenta = events + padded((block + plans + 1) * sizeof(uint32_t));
    if (memory) {
        m->plans = (PlanChunks *)memory;
        m->block.tickets = (EventTicket *)(memory + tickets);
        m->block.events = (uint32_t *)(memory + events);
        m->block.ends = m->block.events + block;
        m->sorted.momenta = memory + momenta;
    }
    if (m->is_shipped)
        return momenta;
    size_t end = momenta + padded(block * momenta_bytes(m));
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

/* A place is one in the block's sorted list. */
static size_t event_at(const Mixer *m, size_t place) {
    return m->block.first + m->block.events[place];
}

static const EventTicket *ticket_at(const Mixer *m, size_t place) {
    return &m->block.tickets[m->block.events[place]];
}

static const Member *member_at(const Mixer *m, size_t place) {
    return &m->set->members.items[ticket_at(m, place)->member];
}

static size_t plan_start(const Mixer *m, size_t plan) {
    return plan ? m->block.ends[plan - 1] : 0;
}

/* The usual momenta, dense doubles. A plan's events lie too far apart for the hardware to foresee.
 */
static void gather_dense_momenta(const Mixer *m, size_t start, const amplane_batch *sorted) {
    const double *momenta = m->batch->momenta;
    ptrdiff_t stride = m->batch->event_stride, legs = sorted->legs;
    double(*to)[4] = (double(*)[4])sorted->momenta;
    for (size_t place = start, end = start + sorted->count; place < end; place++) {
        size_t ahead = place + PREFETCHED_EVENTS < end ? place + PREFETCHED_EVENTS : place;
        const double *later = momenta + (ptrdiff_t)event_at(m, ahead) * stride;
        for (ptrdiff_t k = 0; k < 4 * legs; k += CACHE_LINE / sizeof(double))
            __builtin_prefetch(later + k);
        __builtin_prefetch(later + 4 * legs - 1);
        __builtin_prefetch(ticket_at(m, ahead));

        const double *from = momenta + (ptrdiff_t)event_at(m, place) * stride;
        const uint8_t *order = ticket_at(m, place)->order;
        for (ptrdiff_t leg = 0; leg < legs; leg++)
            memcpy(to++, from + 4 * (ptrdiff_t)order[leg], sizeof *to);
    }
}

static void gather_momenta(const Mixer *m, size_t start, const amplane_batch *sorted) {
    const amplane_batch *batch = m->batch;
    if (batch->momenta_precision == AMPLANE_PRECISION_DOUBLE && batch->leg_stride == 4 &&
        batch->component_stride == 1) {
        gather_dense_momenta(m, start, sorted);
        return;
    }
    char *to = (char *)sorted->momenta;
    for (size_t place = start; place < start + sorted->count; place++)
        for (int leg = 0; leg < sorted->legs; leg++, to += momentum_bytes(batch))
            batch_copy_leg(batch, event_at(m, place), ticket_at(m, place)->order[leg], to);
}

/* Copies array k of the events from `start` on to the sorted batch, or back if it is an output. */
static void copy_array(const Mixer *m, int k, size_t start, const amplane_batch *sorted) {
    const BatchArray *array = m->arrays.items[k];
    bool is_output = array->is.is_output;
    size_t legs = (size_t)sorted->legs, parts = part_count(array, legs), bytes = m->parts[k];
    size_t row_size = event_bytes(m, k);
    char *ours = batch_pointer(sorted, array), *callers = batch_pointer(m->batch, array);
    for (size_t place = start; place < start + sorted->count; place++) {
        const uint8_t *order = ticket_at(m, place)->order;
        char *row = callers + event_at(m, place) * row_size;
        if (is_output && is_by_leg(array))
            memset(row, 0, row_size);
        for (size_t part = 0; part < parts; part++, ours += bytes) {
            size_t at = is_by_pair(array)
                            ? order[part / legs] * (size_t)m->batch->legs + order[part % legs]
                        : is_by_leg(array) ? order[part]
                                           : 0;
            char *theirs = row + at * bytes;
            memcpy(is_output ? theirs : ours, is_output ? ours : theirs, bytes);
        }
    }
}

static void gather(const void *mixer, GpuChunk chunk, amplane_batch *sorted) {
    const Mixer *m = mixer;
    gather_momenta(m, chunk.first, sorted);
    for (int k = 0; k < m->arrays.count; k++)
        if (!m->arrays.items[k]->is.is_output)
            copy_array(m, k, chunk.first, sorted);
}

static void scatter(const void *mixer, GpuChunk chunk, const amplane_batch *sorted) {
    const Mixer *m = mixer;
    for (int k = 0; k < m->arrays.count; k++)
        if (m->arrays.items[k]->is.is_output)
            copy_array(m, k, chunk.first, sorted);
}

/* The legs whose spins a batch correlates, by their numbers in an event's subprocess. */
typedef struct {
    int32_t spin[AMPLANE_MAX_SPIN_LEGS], tensor, pair[3];
} NamedLegs;

static int32_t leg_at(const Mixer *m, const EventTicket *ticket, int32_t place) {
    for (int32_t leg = 0; leg < m->sorted.legs; leg++)
        if (ticket->order[leg] == place)
            return leg;
    return -1;
}

static NamedLegs named_legs(const Mixer *m, const EventTicket *ticket) {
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

/* Names the first event's legs in the sorted batch. Moves the events for which the names mean the
 * same legs to the front, and returns their number. */
static size_t keep_like_events(Mixer *m, size_t start, size_t end) {
    NamedLegs legs = named_legs(m, ticket_at(m, start));
    memcpy(m->sorted.spin_legs, legs.spin, sizeof legs.spin);
    memcpy(m->sorted.pair_legs, legs.pair, sizeof legs.pair);
    m->sorted.tensor_leg = legs.tensor;
    size_t kept = start + 1;
    for (size_t place = kept; place < end; place++) {
        NamedLegs own = named_legs(m, ticket_at(m, place));
        if (memcmp(&own, &legs, sizeof legs) == 0) {
            uint32_t event = m->block.events[place];
            m->block.events[place] = m->block.events[kept];
            m->block.events[kept++] = event;
        }
    }
    return kept - start;
}

static amplane_status evaluate_plan_by_plan(Mixer *m, amplane_error *error) {
    for (size_t plan = 0, start = 0; plan < m->set->diagrams.count; plan++)
        for (size_t end = m->block.ends[plan]; start < end; start += m->sorted.count) {
            const Member *member = member_at(m, start);
            m->sorted.legs = member->subprocess->leg_count;
            batch_set_dense(&m->sorted, (size_t)m->sorted.legs);
            m->sorted.count =
                m->arrays.has_inquiries ? keep_like_events(m, start, end) : end - start;
            GpuChunk chunk = {.first = start, .count = m->sorted.count};
            gather(m, chunk, &m->sorted);
            amplane_status status =
                evaluate_member(m->process, member, &m->sorted, &m->arrays, error);
            if (status != AMPLANE_OK)
                return status;
            scatter(m, chunk, &m->sorted);
        }
    return AMPLANE_OK;
}

static GpuChunk chunk_at(const void *mixer, size_t index) {
    const Mixer *m = mixer;
    size_t plan = m->set->diagrams.count - 1;
    while (m->plans[plan].first_chunk > index)
        plan--;
    const PlanChunks *chunks = &m->plans[plan];
    size_t first = plan_start(m, plan) + (index - chunks->first_chunk) * chunks->chunk_size;
    size_t left = m->block.ends[plan] - first;
    return (GpuChunk){chunks->routines, first,
                      left < chunks->chunk_size ? left : chunks->chunk_size};
}

static amplane_status evaluate_as_shipment(Mixer *m, amplane_error *error) {
    size_t bytes = momenta_bytes(m) + m->bytes_an_event;
    Shipment shipment = {.batch = &m->sorted,
                         .bytes = (double)(m->block.count * bytes),
                         .chunk = chunk_at,
                         .pack = gather,
                         .unpack = scatter,
                         .context = m};
    for (size_t plan = 0; plan < m->set->diagrams.count; plan++) {
        PlanChunks *chunks = &m->plans[plan];
        *chunks = (PlanChunks){.first_chunk = shipment.chunk_count};
        size_t start = plan_start(m, plan), count = m->block.ends[plan] - start;
        if (!count)
            continue;
        amplane_status status = member_routines(m->process, member_at(m, start), &m->sorted,
                                                &m->arrays, &chunks->routines, error);
        if (status != AMPLANE_OK)
            return status;
        const Loaded *loaded = chunks->routines.main->loaded;
        chunks->chunk_size = backend_chunk_size(loaded, m->block.count, bytes);
        shipment.chunk_count += (count + chunks->chunk_size - 1) / chunks->chunk_size;
        shipment.operations += (double)count * loaded->program.operations;
    }
    return backend_ship(&m->process->family->backend, &shipment, error);
}

static amplane_status evaluate_blocks(Mixer *m, size_t block, amplane_error *error) {
    amplane_status status = AMPLANE_OK;
    for (size_t first = 0; status == AMPLANE_OK && first < m->batch->count; first += block) {
        m->block.first = first;
        m->block.count = m->batch->count - first < block ? m->batch->count - first : block;
        sort_block(m->set, m->batch, m->process->family->backend.threads, m->block);
        for (size_t place = plan_start(m, m->set->diagrams.count); place < m->block.count; place++)
            refuse(m, event_at(m, place));
        status = m->is_shipped ? evaluate_as_shipment(m, error) : evaluate_plan_by_plan(m, error);
    }
    return status;
}

static size_t block_size(const Mixer *m, const Backend *backend) {
    size_t block = backend->target == LANES_CUDA || backend->threads > 4 ? MANY_THREADS_BLOCK
                                                                         : FEW_THREADS_BLOCK;
    if (m->is_shipped)
        block = GPU_BLOCK;
    else if (block * m->bytes_an_event > MOST_BLOCK_BYTES)
        block = MOST_BLOCK_BYTES / m->bytes_an_event + 1;
    return m->batch->count < block ? m->batch->count : block;
}

amplane_status evaluate_mixed(const amplane_process *process, const amplane_batch *batch,
                              amplane_error *error) {
    Backend *backend = &process->family->backend;
    Mixer m = {process, &process->family->set, batch, .sorted = *batch,
               .first_unmatched = SIZE_MAX};
    m.sorted.pdg = m.sorted.subprocesses = NULL;
    batch_arrays(&m.sorted, &m.arrays);
    m.is_shipped = backend->target == LANES_CUDA && !m.arrays.has_inquiries;
    Extents extents = {.legs = 1,
                       .spin_states = (size_t)batch->spin_state_count,
                       .coefficients =
                           amplane_polynomial_size(batch->input_count, polynomial_degree(batch)),
                       .inputs = (size_t)batch->input_count};
    for (int k = 0; k < m.arrays.count; k++) {
        m.parts[k] = row_bytes(m.arrays.items[k], extents);
        m.bytes_an_event += event_bytes(&m, k);
    }
    size_t block = block_size(&m, backend);

    Workspace *workspace = pool_take(&backend->workspaces);
    if (workspace &&
        buffer_reserve(&workspace->sorted, LANES_HOST, lay_out(&m, block, NULL)) == LANES_OK)
        lay_out(&m, block, workspace->sorted.data);
    amplane_status status = m.plans ? evaluate_blocks(&m, block, error)
                                    : report(error, AMPLANE_ERROR_MEMORY, "out of memory");
    if (workspace)
        pool_return(&backend->workspaces, workspace);
    if (status == AMPLANE_OK && !batch->event_status && m.first_unmatched != SIZE_MAX)
        return explain_refusal(process, batch, m.first_unmatched, AMPLANE_EVENT_NO_SUBPROCESS,
                               error);
    return status;
}
