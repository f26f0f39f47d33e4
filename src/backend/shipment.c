/* Each thread's chunks take turns on a few streams: while one is computed, the next is packed into
 * pinned memory and sent, and the last is fetched. */
#include "backend/arrays.h"
#include "backend/targets.h"
#include "support/threads.h"

#include <math.h>

/* A thread is worth starting for so many bytes. While it copies one, a GPU does about so many
 * operations. A few threads fill the bus. */
static const double BYTES_PER_THREAD = 2 << 20, OPERATIONS_PER_BYTE = 8000, MOST_THREADS = 8;

/* A chunk's arrays in a station's memory: the momenta, other inputs, outputs. */
typedef struct {
    GpuChunk chunk; /* with no events if the station is free */
    amplane_batch staged;
    size_t input_bytes, bytes;
} Cargo;

typedef struct {
    Backend *backend;
    const Shipment *shipment;
    BatchArrays arrays;
    atomic_size_t next;
    atomic_int status;
} Shipping;

size_t staged_row_bytes(const Program *program, const amplane_batch *batch,
                        const BatchArray *array) {
    Extents extents = {program->leg_count, program->helicity_count, program->flow_count,
                       .spin_states = (size_t)batch->spin_state_count};
    extents.coefficients = extents.inputs = extents.diagrams = program->form_count;
    return row_bytes(array, extents);
}

/* Sets the sizes, and the pointers too unless `memory` is null. */
static void lay_out(const Shipping *s, Cargo *cargo, char *memory) {
    const Program *program = &cargo->chunk.routines.main->loaded->program;
    amplane_batch *staged = &cargo->staged;
    staged->momenta = memory;
    cargo->bytes = padded(staged->count * program->leg_count * momentum_bytes(staged));
    cargo->input_bytes = cargo->bytes;
    for (int k = 0; k < s->arrays.count; k++) {
        const BatchArray *array = s->arrays.items[k];
        if (memory)
            batch_set_pointer(staged, array, memory + cargo->bytes);
        cargo->bytes += padded((is_by_event(array) ? staged->count : staged->flow_mask_count) *
                               staged_row_bytes(program, staged, array));
        cargo->input_bytes = array->is.is_output ? cargo->input_bytes : cargo->bytes;
    }
}

/* Freeing pinned memory waits for the whole device, so it grows in large steps. */
static lanes_status prepare_station(Station *station, size_t bytes) {
    size_t room = LANES_ALIGNMENT;
    while (room < bytes)
        room *= 2;
    lanes_status status = station->stream ? LANES_OK : lanes_stream_create(&station->stream);
    if (status == LANES_OK && station->idle)
        status = lanes_stream_wait(station->stream, station->idle);
    if (status == LANES_OK)
        status = buffer_reserve(&station->pinned, LANES_PINNED, room);
    return status == LANES_OK ? buffer_reserve(&station->staged, LANES_DEVICE, room) : status;
}

static lanes_status send_chunk(const Shipping *s, GpuChunk chunk, Cargo *cargo, Station *station) {
    *cargo = (Cargo){chunk, .staged = *s->shipment->batch};
    cargo->staged.count = chunk.count;
    cargo->staged.legs = (int32_t)chunk.routines.main->loaded->program.leg_count;
    batch_set_dense(&cargo->staged, (size_t)cargo->staged.legs);
    lay_out(s, cargo, NULL);
    lanes_status status = prepare_station(station, cargo->bytes);
    if (status != LANES_OK)
        return status;
    char *host = station->pinned.data, *device = station->staged.data;
    lay_out(s, cargo, host);
    s->shipment->pack(s->shipment->context, chunk, &cargo->staged);

    Cargo there = *cargo;
    lay_out(s, &there, device);
    size_t inputs = cargo->input_bytes;
    status = lanes_device_copy(device, host, inputs, station->stream);
    if (status == LANES_OK)
        status = gpu_launch(s->backend, chunk.routines, &there.staged, station, station->stream);
    if (status == LANES_OK)
        status = lanes_device_copy(host + inputs, device + inputs, cargo->bytes - inputs,
                                   station->stream);
    return status;
}

static lanes_status receive_chunk(const Shipping *s, Cargo *cargo, const Station *station) {
    lanes_status status = lanes_stream_synchronize(station->stream);
    if (status == LANES_OK)
        s->shipment->unpack(s->shipment->context, cargo->chunk, &cargo->staged);
    cargo->chunk.count = 0;
    return status;
}

static lanes_status ship_chunks(Shipping *s, Station *stations, bool is_caller) {
    Cargo cargoes[STATION_COUNT];
    for (int k = 0; k < STATION_COUNT; k++)
        cargoes[k].chunk.count = 0;
    lanes_status status = LANES_OK;
    for (int k = 0, idle = 0; status == LANES_OK && idle < STATION_COUNT;
         k = (k + 1) % STATION_COUNT) {
        if (cargoes[k].chunk.count)
            status = receive_chunk(s, &cargoes[k], &stations[k]);
        size_t index = atomic_fetch_add(&s->next, 1);
        if (index >= s->shipment->chunk_count)
            idle++;
        else if (status == LANES_OK)
            status = is_caller && is_interrupted(s->backend->interruption)
                         ? RUN_INTERRUPTED
                         : send_chunk(s, s->shipment->chunk(s->shipment->context, index),
                                      &cargoes[k], &stations[k]);
    }
    return status;
}

/* Also stops the other threads. */
static void give_up(Shipping *s, lanes_status status) {
    atomic_store(&s->status, status);
    atomic_store(&s->next, s->shipment->chunk_count);
}

static void run_thread(void *shipping, bool is_caller) {
    Shipping *s = shipping;
    lanes_status status = lanes_context_push(&s->backend->context);
    if (status != LANES_OK) {
        give_up(s, status);
        return;
    }
    Workspace *workspace = pool_take(&s->backend->workspaces);
    status = workspace ? ship_chunks(s, workspace->stations, is_caller) : LANES_ERROR_MEMORY;
    if (status != LANES_OK)
        give_up(s, status);
    for (int k = 0; workspace && status != LANES_OK && k < STATION_COUNT; k++)
        if (workspace->stations[k].stream)
            lanes_stream_synchronize(workspace->stations[k].stream);
    if (workspace)
        pool_return(&s->backend->workspaces, workspace);
    lanes_context_pop(&s->backend->context);
}

/* No more than keep the GPU busy, since each has streams and memory of its own. */
static int thread_count(const Backend *backend, const Shipment *shipment) {
    double most = fmin(fmin(backend->threads, MOST_THREADS), (double)shipment->chunk_count);
    double needed = 1 + OPERATIONS_PER_BYTE * shipment->bytes / (shipment->operations + 1);
    return (int)fmin(fmin(most, needed), 1 + shipment->bytes / BYTES_PER_THREAD);
}

lanes_status gpu_ship(Backend *backend, const Shipment *shipment) {
    Shipping shipping = {.backend = backend, .shipment = shipment};
    batch_arrays(shipment->batch, &shipping.arrays);
    threads_run(thread_count(backend, shipment), run_thread, &shipping);
    return atomic_load(&shipping.status);
}
