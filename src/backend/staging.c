/* A batch in host memory as a shipment: each chunk is a stretch of its events. */
#include "backend/arrays.h"
#include "backend/targets.h"

#include <string.h>

enum { CHUNK_BYTES = 2 << 20, LEAST_CHUNKS = 4, LEAST_CHUNK_EVENTS = 2048 };

typedef struct {
    const amplane_batch *batch;
    Routines routines;
    BatchArrays arrays;
    size_t rows[MAX_BATCH_ARRAYS]; /* in bytes */
    size_t chunk;
} HostBatch;

size_t backend_chunk_size(const Loaded *loaded, size_t events, size_t bytes_per_event) {
    size_t wave = (size_t)loaded->config.teams * loaded->config.width;
    size_t most = CHUNK_BYTES / bytes_per_event + 1, chunk = events / LEAST_CHUNKS;
    chunk = chunk < LEAST_CHUNK_EVENTS ? LEAST_CHUNK_EVENTS : chunk;
    chunk = (chunk + wave - 1) / wave * wave;
    if (chunk > most)
        chunk = most > wave ? most / wave * wave : most;
    return chunk < events ? chunk : events;
}

static GpuChunk chunk_at(const void *context, size_t index) {
    const HostBatch *staging = context;
    size_t first = index * staging->chunk, left = staging->batch->count - first;
    return (GpuChunk){staging->routines, first, left < staging->chunk ? left : staging->chunk};
}

/* Packs them the way round that reads the caller's memory in order. */
static void pack_momenta(const amplane_batch *batch, size_t first, amplane_batch *staged) {
    size_t leg_bytes = momentum_bytes(batch), element = leg_bytes / 4;
    size_t count = staged->count, legs = (size_t)staged->legs;
    const char *from =
        (const char *)batch->momenta + (ptrdiff_t)(first * element) * batch->event_stride;
    char *to = (char *)staged->momenta;
    if (batch->event_stride == staged->event_stride && batch->leg_stride == 4 &&
        batch->component_stride == 1) {
        memcpy(to, from, count * legs * leg_bytes);
    } else if (batch->event_stride == 1) {
        staged->event_stride = 1;
        staged->component_stride = (ptrdiff_t)count;
        staged->leg_stride = 4 * (ptrdiff_t)count;
        for (ptrdiff_t k = 0; k < 4 * (ptrdiff_t)legs; k++, to += count * element)
            memcpy(to,
                   from + (k / 4 * batch->leg_stride + k % 4 * batch->component_stride) *
                              (ptrdiff_t)element,
                   count * element);
    } else {
        for (size_t k = 0; k < count * legs; k++, to += leg_bytes)
            batch_copy_leg(batch, first + k / legs, (int)(k % legs), to);
    }
}

static void pack(const void *context, GpuChunk chunk, amplane_batch *staged) {
    const HostBatch *staging = context;
    pack_momenta(staging->batch, chunk.first, staged);
    for (int k = 0; k < staging->arrays.count; k++) {
        const BatchArray *array = staging->arrays.items[k];
        size_t skipped = is_by_event(array) ? chunk.first : 0;
        size_t rows = is_by_event(array) ? chunk.count : staged->flow_mask_count;
        if (!array->is.is_output)
            memcpy(batch_pointer(staged, array),
                   batch_pointer(staging->batch, array) + skipped * staging->rows[k],
                   rows * staging->rows[k]);
    }
}

static void unpack(const void *context, GpuChunk chunk, const amplane_batch *staged) {
    const HostBatch *staging = context;
    for (int k = 0; k < staging->arrays.count; k++) {
        const BatchArray *array = staging->arrays.items[k];
        if (array->is.is_output)
            memcpy(batch_pointer(staging->batch, array) + chunk.first * staging->rows[k],
                   batch_pointer(staged, array), chunk.count * staging->rows[k]);
    }
}

lanes_status gpu_run_on_host_arrays(Backend *backend, Routines routines,
                                    const amplane_batch *batch) {
    const Loaded *loaded = routines.main->loaded;
    HostBatch staging = {.batch = batch, .routines = routines};
    batch_arrays(batch, &staging.arrays);
    size_t bytes_per_event = loaded->program.leg_count * momentum_bytes(batch);
    for (int k = 0; k < staging.arrays.count; k++) {
        staging.rows[k] = staged_row_bytes(&loaded->program, batch, staging.arrays.items[k]);
        bytes_per_event += is_by_event(staging.arrays.items[k]) ? staging.rows[k] : 0;
    }
    staging.chunk = backend_chunk_size(loaded, batch->count, bytes_per_event);
    Shipment shipment = {.batch = batch,
                         .chunk_count = (batch->count + staging.chunk - 1) / staging.chunk,
                         .bytes = (double)(batch->count * bytes_per_event),
                         .operations = (double)batch->count * loaded->program.operations,
                         .chunk = chunk_at,
                         .pack = pack,
                         .unpack = unpack,
                         .context = &staging};
    return gpu_ship(backend, &shipment);
}
