/* Host arrays on a GPU. Chunks take turns on a few streams: while one is computed, the next is
 * packed into pinned memory and sent, and the last is fetched. */
#include "backend/arrays.h"
#include "backend/targets.h"

#include <string.h>

enum { CHUNK_BYTES = 8 << 20, LEAST_CHUNKS = 4, LEAST_CHUNK_EVENTS = 2048 };

/* Where each array lies in a station's staging memory: the momenta, other inputs, outputs. */
typedef struct {
    const amplane_batch *batch;
    size_t legs, chunk;
    BatchArrays arrays;
    size_t rows[MAX_BATCH_ARRAYS], offsets[MAX_BATCH_ARRAYS]; /* in bytes */
    size_t outputs_offset, bytes;
} StagingLayout;

static size_t chunk_size(const Loaded *loaded, size_t events, size_t bytes_per_event) {
    size_t wave = (size_t)loaded->config.teams * loaded->config.width;
    size_t most = CHUNK_BYTES / bytes_per_event + 1, chunk = events / LEAST_CHUNKS;
    chunk = chunk < LEAST_CHUNK_EVENTS ? LEAST_CHUNK_EVENTS : chunk;
    chunk = (chunk + wave - 1) / wave * wave;
    if (chunk > most)
        chunk = most > wave ? most / wave * wave : most;
    return chunk < events ? chunk : events;
}

/* The others go whole with every chunk. */
static bool is_by_event(const BatchArray *array) {
    return *array->is.shape == 'e';
}

static StagingLayout layout_of(const Loaded *loaded, const amplane_batch *batch) {
    const Program *program = &loaded->program;
    Extents extents = {program->leg_count, program->helicity_count, program->flow_count,
                       .spin_states = (size_t)batch->spin_state_count};
    extents.coefficients = extents.inputs = extents.diagrams = program->form_count;
    StagingLayout layout = {.batch = batch, .legs = program->leg_count};
    batch_arrays(batch, &layout.arrays);
    size_t bytes_per_event = layout.legs * momentum_bytes(batch);
    for (int k = 0; k < layout.arrays.count; k++) {
        layout.rows[k] = row_bytes(layout.arrays.items[k], extents);
        bytes_per_event += is_by_event(layout.arrays.items[k]) ? layout.rows[k] : 0;
    }
    layout.chunk = chunk_size(loaded, batch->count, bytes_per_event);
    layout.bytes = padded(layout.chunk * layout.legs * momentum_bytes(batch));
    for (int k = 0; k < layout.arrays.count; k++) {
        const BatchArray *array = layout.arrays.items[k];
        if (array->is.is_output && !layout.outputs_offset)
            layout.outputs_offset = layout.bytes;
        layout.offsets[k] = layout.bytes;
        layout.bytes +=
            padded((is_by_event(array) ? layout.chunk : batch->flow_mask_count) * layout.rows[k]);
    }
    return layout;
}

static size_t chunk_events(const StagingLayout *layout, size_t first) {
    size_t left = layout->batch->count - first;
    return left < layout->chunk ? left : layout->chunk;
}

/* Packs the momenta the way round that reads the caller's memory in order, and sets the strides. */
static void pack_momenta(const StagingLayout *layout, size_t first, amplane_batch *staged,
                         char *to) {
    const amplane_batch *batch = layout->batch;
    size_t leg_bytes = momentum_bytes(batch), element = leg_bytes / 4, count = staged->count;
    const char *from =
        (const char *)batch->momenta + (ptrdiff_t)(first * element) * batch->event_stride;
    batch_set_dense(staged, layout->legs);
    if (batch->event_stride == staged->event_stride && batch->leg_stride == 4 &&
        batch->component_stride == 1) {
        memcpy(to, from, count * layout->legs * leg_bytes);
    } else if (batch->event_stride == 1) {
        staged->event_stride = 1;
        staged->component_stride = (ptrdiff_t)count;
        staged->leg_stride = 4 * (ptrdiff_t)count;
        for (ptrdiff_t k = 0; k < 4 * (ptrdiff_t)layout->legs; k++, to += count * element)
            memcpy(to,
                   from + (k / 4 * batch->leg_stride + k % 4 * batch->component_stride) *
                              (ptrdiff_t)element,
                   count * element);
    } else {
        for (size_t k = 0; k < count * layout->legs; k++, to += leg_bytes)
            batch_copy_leg(batch, first + k / layout->legs, (int)(k % layout->legs), to);
    }
}

static lanes_status prepare_station(Station *station, size_t bytes) {
    lanes_status status = station->stream ? LANES_OK : lanes_stream_create(&station->stream);
    if (status == LANES_OK && station->idle)
        status = lanes_stream_wait(station->stream, station->idle);
    if (status == LANES_OK)
        status = buffer_reserve(&station->pinned, LANES_PINNED, bytes);
    return status == LANES_OK ? buffer_reserve(&station->staged, LANES_DEVICE, bytes) : status;
}

static lanes_status send_chunk(const Backend *backend, Routines routines,
                               const StagingLayout *layout, size_t first, Station *station) {
    lanes_status status = prepare_station(station, layout->bytes);
    if (status != LANES_OK)
        return status;
    char *host = station->pinned.data, *device = station->staged.data;
    amplane_batch staged = *layout->batch;
    staged.count = chunk_events(layout, first);
    pack_momenta(layout, first, &staged, host);
    staged.momenta = device;
    for (int k = 0; k < layout->arrays.count; k++) {
        const BatchArray *array = layout->arrays.items[k];
        size_t skipped = is_by_event(array) ? first : 0;
        size_t rows = is_by_event(array) ? staged.count : staged.flow_mask_count;
        if (!array->is.is_output)
            memcpy(host + layout->offsets[k],
                   batch_pointer(&staged, array) + skipped * layout->rows[k],
                   rows * layout->rows[k]);
        batch_set_pointer(&staged, array, device + layout->offsets[k]);
    }

    size_t outputs = layout->outputs_offset;
    status = lanes_device_copy(device, host, outputs, station->stream);
    if (status == LANES_OK)
        status = gpu_launch(backend, routines, &staged, station, station->stream);
    if (status == LANES_OK)
        status = lanes_device_copy(host + outputs, device + outputs, layout->bytes - outputs,
                                   station->stream);
    return status;
}

static lanes_status receive_chunk(const StagingLayout *layout, size_t first,
                                  const Station *station) {
    lanes_status status = lanes_stream_synchronize(station->stream);
    for (int k = 0; status == LANES_OK && k < layout->arrays.count; k++)
        if (layout->arrays.items[k]->is.is_output)
            memcpy(batch_pointer(layout->batch, layout->arrays.items[k]) + first * layout->rows[k],
                   (const char *)station->pinned.data + layout->offsets[k],
                   chunk_events(layout, first) * layout->rows[k]);
    return status;
}

lanes_status gpu_run_on_host_arrays(Backend *backend, Routines routines,
                                    const amplane_batch *batch) {
    Workspace *workspace = pool_take(&backend->workspaces);
    if (!workspace)
        return LANES_ERROR_MEMORY;
    StagingLayout layout = layout_of(routines.main->loaded, batch);
    size_t chunks = (batch->count + layout.chunk - 1) / layout.chunk;
    lanes_status status = LANES_OK;
    for (size_t k = 0; status == LANES_OK && k < chunks + STATION_COUNT; k++) {
        Station *station = &workspace->stations[k % STATION_COUNT];
        if (k >= STATION_COUNT)
            status = receive_chunk(&layout, (k - STATION_COUNT) * layout.chunk, station);
        if (status == LANES_OK && k < chunks)
            status = is_interrupted(backend->interruption)
                         ? RUN_INTERRUPTED
                         : send_chunk(backend, routines, &layout, k * layout.chunk, station);
    }
    for (int k = 0; status != LANES_OK && k < STATION_COUNT; k++)
        if (workspace->stations[k].stream)
            lanes_stream_synchronize(workspace->stations[k].stream);
    pool_return(&backend->workspaces, workspace);
    return status;
}
