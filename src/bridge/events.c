#include "bridge/events.h"

static amplane_status check(lanes_status status, amplane_error *error) {
    return status == LANES_OK ? AMPLANE_OK
                              : report(error, AMPLANE_ERROR_DEVICE, "the bridge failed: %s",
                                       lanes_status_message(status));
}

static amplane_status compute(const amplane_process *process, const ChannelTables *channels,
                              const HelicitySum *sum, const PageEvents *events, lanes_stream stream,
                              amplane_error *error) {
    const amplane_batch batch = {.size = sizeof batch,
                                 .count = events->count,
                                 .momenta = events->momenta,
                                 .memory = stream ? AMPLANE_MEMORY_DEVICE : AMPLANE_MEMORY_HOST,
                                 .stream = stream,
                                 .alpha_s = events->alpha_s,
                                 .values = events->values,
                                 .helicity_values = sum ? sum->parts : NULL,
                                 .helicity_random = sum ? NULL : events->helicity_random,
                                 .drawn_helicity = sum ? NULL : events->helicity,
                                 .flow_random = events->flow_random,
                                 .drawn_flow = events->flow,
                                 .flow_masks = channels->flow_masks,
                                 .flow_mask_row = events->flow_channel,
                                 .flow_mask_count = channels->flow_masks ? channels->count : 0};
    const amplane_status status = amplane_evaluate(process, &batch, error);
    if (status == AMPLANE_OK && sum)
        helicity_sum_finish(sum, events->count, events->helicity_random, events->values,
                            events->helicity);
    if (status != AMPLANE_OK || !events->weight_channel)
        return status;
    return check(channels_weigh(channels, events->count, events->momenta, events->weight_channel,
                                events->values, stream),
                 error);
}

amplane_status events_evaluate_by_helicity(const amplane_process *process,
                                           const ChannelTables *channels, const HelicitySum *sum,
                                           PageEvents events, amplane_error *error) {
    amplane_status status = AMPLANE_OK;
    for (size_t first = 0; status == AMPLANE_OK && first < events.count; first += sum->capacity) {
        const size_t left = events.count - first;
        const PageEvents part = {
            .count = left < sum->capacity ? left : sum->capacity,
            .momenta = events.momenta + first * 4 * (size_t)channels->tables.legs,
            .alpha_s = events.alpha_s + first,
            .helicity_random = events.helicity_random + first,
            .flow_random = events.flow_random + first,
            .flow_channel = events.flow_channel + first,
            .weight_channel = events.weight_channel ? events.weight_channel + first : NULL,
            .values = events.values + first,
            .helicity = events.helicity + first,
            .flow = events.flow + first};
        status = compute(process, channels, sum, &part, NULL, error);
    }
    return status;
}

/* --- On the GPU ---
 *
 * The engine would copy host arrays itself, but then the weights could not use its copy of the
 * momenta, and on the CPU they take as long as all the rest. A page goes in chunks, each on a
 * stream of its own, so that one is sent while those before it are computed. */

enum { LEAST_CHUNK_EVENTS = 2048, REALS = 4, INTEGERS = 4 };

static size_t momenta_bytes(int legs) {
    return 4 * (size_t)legs * sizeof(double);
}

void device_page_create(DevicePage *page, size_t events, int legs) {
    page->chunk_events = (events + MOST_CHUNKS - 1) / MOST_CHUNKS;
    if (page->chunk_events < LEAST_CHUNK_EVENTS)
        page->chunk_events = LEAST_CHUNK_EVENTS;
    page->chunk_bytes = page->chunk_events *
                        (momenta_bytes(legs) + REALS * sizeof(double) + INTEGERS * sizeof(int32_t));
    require_lanes(
        lanes_buffer_allocate(&page->memory, LANES_DEVICE, MOST_CHUNKS * page->chunk_bytes, 0));
    for (int chunk = 0; chunk < MOST_CHUNKS; chunk++)
        require_lanes(lanes_stream_create(&page->streams[chunk]));
}

void device_page_free(DevicePage *page) {
    for (int chunk = 0; chunk < MOST_CHUNKS; chunk++)
        lanes_stream_destroy(page->streams[chunk]);
    lanes_buffer_free(&page->memory);
    *page = (DevicePage){0};
}

/* One chunk's transfers. The first failure sticks. */
typedef struct {
    size_t first, count;
    char *next; /* free device memory */
    lanes_stream stream;
    lanes_status status;
    PageEvents device;
} Chunk;

static void *reserve(Chunk *chunk, size_t event_bytes) {
    void *place = chunk->next;
    chunk->next += chunk->count * event_bytes;
    return place;
}

static const void *send(Chunk *chunk, const void *host, size_t event_bytes) {
    void *place = host ? reserve(chunk, event_bytes) : NULL;
    if (host && chunk->status == LANES_OK)
        chunk->status = lanes_device_copy(place, (const char *)host + chunk->first * event_bytes,
                                          chunk->count * event_bytes, chunk->stream);
    return place;
}

static void fetch(Chunk *chunk, void *host, const void *device, size_t event_bytes) {
    if (chunk->status == LANES_OK)
        chunk->status = lanes_device_copy((char *)host + chunk->first * event_bytes, device,
                                          chunk->count * event_bytes, chunk->stream);
}

/* Reals come first, which keeps them aligned. */
static lanes_status send_chunk(Chunk *chunk, const PageEvents *host, int legs) {
    PageEvents *device = &chunk->device;
    device->count = chunk->count;
    device->momenta = send(chunk, host->momenta, momenta_bytes(legs));
    device->alpha_s = send(chunk, host->alpha_s, sizeof(double));
    device->helicity_random = send(chunk, host->helicity_random, sizeof(double));
    device->flow_random = send(chunk, host->flow_random, sizeof(double));
    device->values = reserve(chunk, sizeof(double));
    device->flow_channel = send(chunk, host->flow_channel, sizeof(int32_t));
    device->weight_channel = send(chunk, host->weight_channel, sizeof(int32_t));
    device->helicity = reserve(chunk, sizeof(int32_t));
    device->flow = reserve(chunk, sizeof(int32_t));
    return chunk->status;
}

static lanes_status fetch_chunk(Chunk *chunk, const PageEvents *host) {
    fetch(chunk, host->values, chunk->device.values, sizeof(double));
    fetch(chunk, host->helicity, chunk->device.helicity, sizeof(int32_t));
    fetch(chunk, host->flow, chunk->device.flow, sizeof(int32_t));
    return chunk->status == LANES_OK ? lanes_stream_synchronize(chunk->stream) : chunk->status;
}

amplane_status events_evaluate(const amplane_process *process, const ChannelTables *channels,
                               const DevicePage *page, PageEvents events, amplane_error *error) {
    if (!page->memory.data)
        return compute(process, channels, NULL, &events, NULL, error);

    Chunk chunks[MOST_CHUNKS];
    const size_t count = (events.count + page->chunk_events - 1) / page->chunk_events;
    amplane_status status = AMPLANE_OK;
    for (size_t index = 0; status == AMPLANE_OK && index < count; index++) {
        const size_t first = index * page->chunk_events;
        Chunk *chunk = &chunks[index];
        *chunk = (Chunk){.first = first,
                         .count = index + 1 < count ? page->chunk_events : events.count - first,
                         .next = (char *)page->memory.data + index * page->chunk_bytes,
                         .stream = page->streams[index]};
        status = check(send_chunk(chunk, &events, channels->tables.legs), error);
        if (status == AMPLANE_OK)
            status = compute(process, channels, NULL, &chunk->device, chunk->stream, error);
    }
    for (size_t index = 0; status == AMPLANE_OK && index < count; index++)
        status = check(fetch_chunk(&chunks[index], &events), error);
    return status;
}
