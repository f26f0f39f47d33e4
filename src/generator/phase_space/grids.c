#include "generator/phase_space/grids.h"

#include "generator/phase_space/slots.h"

#include <math.h>

static size_t hat_count(const Grids *grids) {
    return grids->set.curves.count * KNOTS;
}

/* The outer hats are half as wide. */
static double hat_width(int hat) {
    return (hat % KNOTS == 0 || hat % KNOTS == KNOTS - 1 ? 0.5 : 1) / (KNOTS - 1);
}

/* The tables are one array: the channels' shares and ends, then the hats' heights and aliases.
 * The kernels read four numbers at a time. */
static size_t table_size(const Grids *grids) {
    return 2 * grids->set.channels.count + 2 * hat_count(grids) + 3;
}

/* Each hat under the mean is filled up from one above it, which may then be under it in turn. */
static void make_aliases(Arena *scratch, const double *shares, int count, double *aliases) {
    double *sizes = NEW(scratch, double, (size_t)count);
    int *order = NEW(scratch, int, (size_t)count), small = 0, large = count;
    for (int hat = 0; hat < count; hat++) {
        sizes[hat] = shares[hat] * count;
        order[sizes[hat] < 1 ? small++ : --large] = hat;
        aliases[hat] = hat;
    }
    for (int next = 0; next < large && large < count; next++) {
        int taker = order[next], giver = order[large];
        aliases[taker] = giver + fmin(sizes[taker], 1 - 0x1p-40);
        sizes[giver] -= 1 - sizes[taker];
        large += sizes[giver] < 1;
    }
}

static void publish(const Grids *grids, Store *store, Arena *scratch) {
    size_t channels = grids->set.channels.count, hats = hat_count(grids);
    double *shares = NEW(scratch, double, table_size(grids)), *ends = shares + channels;
    double *heights = ends + channels, *aliases = heights + hats;
    double sum = 0;
    for (size_t channel = 0, active = 0; channel < channels; channel++) {
        sum += shares[channel] = grids->channel_shares[channel];
        active += shares[channel] > 0;
        ends[channel] = active == (size_t)grids->active_count ? 1 : sum;
    }
    for (size_t hat = 0; hat < hats; hat++)
        heights[hat] = grids->hat_shares[hat] / hat_width((int)hat);
    FOR_EACH (axis, grids->set.axes) {
        size_t first = (size_t)axis->first * KNOTS;
        make_aliases(scratch, grids->hat_shares + first, axis->count * KNOTS, aliases + first);
    }
    store_transfer(store, (double *)grids->maps.channel_shares, shares,
                   table_size(grids) * sizeof *shares, NULL);
    store_transfer(store, (int32_t *)grids->maps.slots,
                   slots_assign(scratch, &grids->set, grids->channel_shares),
                   grids->set.curves.count * sizeof *grids->maps.slots, NULL);
}

Grids grids_create(Store *store, const Poles *poles, ChannelSet set) {
    const amplane_subprocess *subprocess = &poles->outline->subprocess;
    size_t channels = set.channels.count;
    Grids grids = {.set = set};
    grids.channel_shares = NEW(store->arena, double, channels);
    grids.hat_shares = NEW(store->arena, double, hat_count(&grids));
    for (KinDegree degree = 0; degree < KIN_COUNT; degree++)
        grids.kin[degree] = kin_keys(store->arena, &set, subprocess, degree);

    Maps *maps = &grids.maps;
    *maps = (Maps){
        .beams = poles->beams,
        .legs = subprocess->legs,
        .initial_legs = subprocess->initial_legs,
        .channel_count = (int32_t)channels,
        .most_axes = set.most_axes,
        .channels = store_copy(store, set.channels.items, channels * sizeof(MapChannel)),
        .nodes = store_copy(store, set.nodes.items, set.nodes.count * sizeof(MapNode)),
        .curves = store_copy(store, set.curves.items, set.curves.count * sizeof(Curve)),
        .channel_shares = store_allocate(store, table_size(&grids) * sizeof(double)),
        .slots = store_allocate(store, set.curves.count * sizeof *maps->slots),
    };
    for (int leg = 0; leg < subprocess->legs; leg++)
        maps->masses[leg] = subprocess->masses[leg];
    maps->channel_ends = maps->channel_shares + channels;
    maps->heights = maps->channel_ends + channels;
    maps->aliases = maps->heights + hat_count(&grids);
    return grids;
}

void grids_flatten(Grids *grids, Store *store, Arena *scratch) {
    grids->active_count = (int)grids->set.channels.count;
    for (int channel = 0; channel < grids->active_count; channel++)
        grids->channel_shares[channel] = 1.0 / grids->active_count;
    FOR_EACH (axis, grids->set.axes)
        for (int hat = 0; hat < axis->count * KNOTS; hat++)
            grids->hat_shares[axis->first * KNOTS + hat] = hat_width(hat) / axis->count;
    publish(grids, store, scratch);
}

void grids_resume(Grids *grids, Store *store, Arena *scratch) {
    grids->active_count = 0;
    for (size_t channel = 0; channel < grids->set.channels.count; channel++)
        grids->active_count += grids->channel_shares[channel] > 0;
    publish(grids, store, scratch);
}
