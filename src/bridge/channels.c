#include "bridge/channels.h"

#include "support/index.h"

#include <math.h>

/* The kernel's momenta, numbered by their sets of legs. */
typedef struct {
    Arena *arena;
    Index numbers;
    ARRAY(MomentumSum) sums;
} Momenta;

static int32_t momentum_of(Momenta *momenta, uint32_t legs) {
    const int known = index_find(&momenta->numbers, &legs, sizeof legs);
    if (known >= 0)
        return known;
    const MomentumSum sum = {momentum_of(momenta, legs & (legs - 1)), __builtin_ctz(legs)};
    APPEND(momenta->arena, momenta->sums, sum);
    return index_insert(momenta->arena, &momenta->numbers, &legs, sizeof legs, NULL);
}

static void plan_poles(BoundProcess *bound, const Description *description, WeightArgs *tables) {
    Momenta momenta = {.arena = &bound->arena};
    for (int leg = 0; leg < tables->legs; leg++)
        index_insert(momenta.arena, &momenta.numbers, &(uint32_t){1u << leg}, sizeof(uint32_t),
                     NULL);
    tables->total = momentum_of(&momenta, (1u << tables->initial_legs) - 1);

    Pole *poles = NEW(momenta.arena, Pole, description->propagators.count);
    FOR_EACH (propagator, description->propagators) {
        if ((uint64_t)propagator->legs >> tables->legs)
            fail(AMPLANE_ERROR_INPUT, "propagator %d names a leg that %s does not have",
                 tables->pole_count + 1, description->process);
        const double mass = bound_parameter(bound, propagator->mass);
        const double width = bound_parameter(bound, propagator->width);
        const bool is_tchannel =
            tables->initial_legs == 2 && __builtin_parity(propagator->legs & 3);
        poles[tables->pole_count++] = (Pole){momentum_of(&momenta, propagator->legs), is_tchannel,
                                             mass * mass, fabs(mass * width)};
    }
    tables->poles = poles;
    tables->sums = momenta.sums.items;
    tables->sum_count = (int32_t)momenta.sums.count;
}

static void plan_products(Arena *arena, const Description *description, WeightArgs *tables) {
    tables->poles_per_channel = tables->legs - 3;
    IntArray poles = {0};
    FOR_EACH (channel, description->channels) {
        if (channel->propagators.count != (size_t)tables->poles_per_channel)
            fail(AMPLANE_ERROR_INPUT, "the channel of diagram %d has %zu propagators, not %d",
                 channel->diagram, channel->propagators.count, tables->poles_per_channel);
        FOR_EACH (pole, channel->propagators)
            APPEND(arena, poles, *pole);
    }
    tables->channel_count = (int32_t)description->channels.count;
    tables->channel_poles = poles.items;
}

static IntArray map_diagrams(Arena *arena, const Description *description) {
    IntArray map = {0};
    APPEND(arena, map, UNNUMBERED); /* diagrams count from 1 */
    FOR_EACH (channel, description->channels) {
        while (map.count <= (size_t)channel->diagram)
            APPEND(arena, map, UNNUMBERED);
        if (map.items[channel->diagram] != UNNUMBERED)
            fail(AMPLANE_ERROR_INPUT, "diagram %d has two channels", channel->diagram);
        map.items[channel->diagram] = (int)(channel - description->channels.items);
    }
    return map;
}

static uint8_t *mask_flows(Arena *arena, const Description *description, const Flavour *flavour) {
    const size_t flows = (size_t)flavour->subprocess.flow_count;
    const int *number = flavour->numbering.flow;
    uint8_t *masks = arena_allocate(arena, description->channels.count, flows), *mask = masks;
    const Configuration **last_user = NEW(arena, const Configuration *, description->flows.count);
    FOR_EACH (channel, description->channels) {
        FOR_EACH (flow, channel->flows)
            last_user[flavour->numbering.first_alike[*flow]] = channel;
        for (size_t own = 0; own < flows; own++)
            *mask++ = !channel->flows.count ||
                      (number[own] != UNNUMBERED && last_user[number[own]] == channel);
    }
    return masks;
}

void require_lanes(lanes_status status) {
    if (status != LANES_OK)
        fail(AMPLANE_ERROR_DEVICE, "the bridge cannot start: %s", lanes_status_message(status));
}

/* A team is one group. On the GPU it is narrowed until several fit in a multiprocessor. */
static lanes_config plan_launch(Arena *arena, const WeightArgs *tables, amplane_backend backend) {
    enum { WARP = 32, SHARED_BYTES = 24 << 10 };
    lanes_config launch = {
        .groups = 1,
        .width = WARP,
        .scratch_slots = (size_t)(4 * (tables->legs + tables->sum_count) + tables->pole_count)};
    require_lanes(lanes_target_parse(amplane_backend_name(backend), &launch.target));
    if (launch.target == LANES_CUDA) {
        while (launch.width > 1 &&
               launch.width * launch.scratch_slots * sizeof(double) > SHARED_BYTES)
            launch.width /= 2;
        return launch;
    }
    size_t bytes;
    require_lanes(lanes_scratch_size(&weigh_by_channel, &launch, &bytes));
    char *scratch = NEW(arena, char, bytes + LANES_ALIGNMENT);
    launch.scratch = scratch + (-(uintptr_t)scratch & (LANES_ALIGNMENT - 1));
    return launch;
}

/* The table where the back end can read it, or null if it is empty. */
static const void *place(Arena *arena, ChannelTables *channels, const void *table, size_t bytes) {
    if (!bytes || channels->launch.target != LANES_CUDA)
        return bytes ? table : NULL;
    lanes_buffer buffer;
    require_lanes(lanes_buffer_allocate(&buffer, LANES_DEVICE, bytes, 0));
    APPEND(arena, channels->buffers, buffer);
    require_lanes(lanes_device_copy(buffer.data, table, bytes, NULL));
    require_lanes(lanes_stream_synchronize(NULL));
    return buffer.data;
}

ChannelTables channels_create(BoundProcess *bound, const Description *description,
                              amplane_backend backend) {
    Arena *arena = &bound->arena;
    const Flavour *flavour = &bound->flavours.items[0];
    ChannelTables channels = {.count = description->channels.count,
                              .of_diagram = map_diagrams(arena, description),
                              .tables.legs = flavour->subprocess.legs,
                              .tables.initial_legs = flavour->subprocess.initial_legs};
    WeightArgs *tables = &channels.tables;
    plan_poles(bound, description, tables);
    plan_products(arena, description, tables);
    channels.launch = plan_launch(arena, tables, backend);

    channels.flow_masks = place(arena, &channels, mask_flows(arena, description, flavour),
                                channels.count * (size_t)flavour->subprocess.flow_count);
    tables->sums =
        place(arena, &channels, tables->sums, (size_t)tables->sum_count * sizeof(MomentumSum));
    tables->poles =
        place(arena, &channels, tables->poles, (size_t)tables->pole_count * sizeof(Pole));
    tables->channel_poles =
        place(arena, &channels, tables->channel_poles,
              channels.count * (size_t)tables->poles_per_channel * sizeof(int32_t));
    return channels;
}

void channels_free(ChannelTables *channels) {
    FOR_EACH (buffer, channels->buffers)
        lanes_buffer_free(buffer);
}

lanes_status channels_weigh(const ChannelTables *channels, size_t count, const double *momenta,
                            const int32_t *channel, double *values, lanes_stream stream) {
    WeightArgs args = channels->tables;
    args.count = count;
    args.momenta = momenta;
    args.channel = channel;
    args.values = values;
    lanes_config launch = channels->launch;
    launch.teams =
        launch.target == LANES_CUDA ? (unsigned)((count + launch.width - 1) / launch.width) : 1;
    launch.stream = stream;
    return lanes_launch(&weigh_by_channel, &launch, &args, sizeof args);
}
