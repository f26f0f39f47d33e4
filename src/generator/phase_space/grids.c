/* The variance is least where w² has the same mean in every part of the mixture. So a part's share
 * is multiplied by a power of its own mean over the whole's: Lepage's rule for the hats, and
 * Kleiss and Pittau's for the channels. The squares come with more stress on the large weights. */
#include "generator/phase_space/grids.h"

#include <math.h>

static const double hat_power = 0.5, channel_power = 0.6; /* higher ones overshoot */

/* So many points count as having confirmed each share, which keeps noise from emptying it. */
static const double prior_points = 3;

/* What stays spread evenly, so that no weight can grow without bound. */
static const double even_share = 0.05;

/* A channel is dropped if it gives less than this of the density at its own points. */
static const double redundant_share = 0.06;

static size_t hat_count(const Grids *grids) {
    return grids->set.curves.count * KNOTS;
}

/* The outer hats are half as wide. */
static double hat_width(int hat) {
    return (hat % KNOTS == 0 || hat % KNOTS == KNOTS - 1 ? 0.5 : 1) / (KNOTS - 1);
}

/* The tables are one array: the channels' shares and ends, then the hats' heights and aliases. */
static size_t table_size(const Grids *grids) {
    return 2 * grids->set.channels.count + 2 * hat_count(grids);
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
}

Grids grids_create(Store *store, const Poles *poles, ChannelSet set) {
    const amplane_subprocess *subprocess = &poles->outline->subprocess;
    size_t channels = set.channels.count;
    Grids grids = {.set = set};
    grids.channel_shares = NEW(store->arena, double, channels);
    grids.hat_shares = NEW(store->arena, double, hat_count(&grids));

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

/* How much more of Σw² a part has `found` than its share of the points made `expected`. */
static double surplus(double found, double expected, double points) {
    return (found * points + prior_points) / (expected * points + prior_points);
}

/* With its neighbours on the same curve. */
static double smoothed(const double *values, int hat) {
    int knot = hat % KNOTS;
    return values[hat] + (values[hat - (knot > 0)] + values[hat + (knot < KNOTS - 1)]) / 2;
}

static void adapt_axis(Arena *scratch, double *shares, const uint64_t *squares, int count,
                       double points) {
    double *found = NEW(scratch, double, (size_t)count),
           *next = NEW(scratch, double, (size_t)count);
    double total = 0, sum = 0;
    for (int hat = 0; hat < count; hat++)
        total += found[hat] = (double)squares[hat];
    if (total == 0)
        return;
    for (int hat = 0; hat < count; hat++)
        sum += next[hat] =
            shares[hat] *
            pow(surplus(smoothed(found, hat) / total, smoothed(shares, hat), points), hat_power);
    for (int hat = 0; hat < count; hat++)
        shares[hat] = fmax(next[hat] / sum, even_share / count);
    sum = 0;
    for (int hat = 0; hat < count; hat++)
        sum += shares[hat];
    for (int hat = 0; hat < count; hat++)
        shares[hat] /= sum;
}

enum { IS_NESTED = 1 << KINEMATICS_MAX_LEGS, CLUSTER_KINDS = 2 * IS_NESTED };

/* Adds `change` to the count of each cluster from this node on: by its legs, and by whether it
 * comes from another cluster. Returns the node's legs; `least` falls to the least of those counts.
 */
static unsigned count_clusters(const MapNode *nodes, int number, unsigned nesting, int change,
                               int *counts, int *least) {
    const MapNode *node = &nodes[number];
    if (node->children[0] == NO_CHILD)
        return 1u << node->leg;
    unsigned legs = 0, inner = node->is_exchange ? 0 : IS_NESTED;
    for (int side = 0; side < 2; side++)
        legs |= count_clusters(nodes, node->children[side], inner, change, counts, least);
    if (!node->is_exchange && (counts[legs | nesting] += change) < *least)
        *least = counts[legs | nesting];
    return legs;
}

/* Likewise for a channel. Returns whether it alone has one of its clusters. */
static bool count_channel(const Grids *grids, size_t number, int change, int *counts) {
    const MapChannel *channel = &grids->set.channels.items[number];
    int least = 2;
    for (int root = 0; root < channel->root_count; root++)
        count_clusters(grids->set.nodes.items + channel->first_node, root, 0, change, counts,
                       &least);
    return least < 2;
}

/* Drops up to a third of the channels, the most redundant first. One that alone covers a peak
 * stays, however small the peak. So does the last with a cluster: others may do in the bulk, but
 * their density for a collinear pair far from it is the product of two small ones. */
static void prune(Grids *grids, Arena *scratch, const ChannelYield *yields, ChannelYield total) {
    enum { ENOUGH_HITS = 20 };
    int *counts = NEW(scratch, int, CLUSTER_KINDS);
    for (size_t channel = 0; channel < grids->set.channels.count; channel++)
        count_channel(grids, channel, grids->channel_shares[channel] > 0, counts);
    for (int left = grids->active_count / 3; left > 0; left--) {
        double least = redundant_share, *worst = NULL;
        for (size_t channel = 0; channel < grids->set.channels.count; channel++) {
            const ChannelYield *yield = &yields[channel];
            double share = yield->loss > 0 ? 1 - yield->squares / yield->loss : 0;
            bool is_known = yield->hits > 0
                                ? yield->hits >= ENOUGH_HITS
                                : yield->trials * total.hits >= 5 * ENOUGH_HITS * total.trials;
            if (grids->channel_shares[channel] > 0 && is_known && share < least &&
                !count_channel(grids, channel, 0, counts)) {
                least = share;
                worst = &grids->channel_shares[channel];
            }
        }
        if (!worst)
            return;
        *worst = 0;
        count_channel(grids, (size_t)(worst - grids->channel_shares), -1, counts);
        grids->active_count--;
    }
}

static void adapt_channels(Grids *grids, Arena *scratch, const ChannelYield *yields,
                           bool may_prune) {
    size_t count = grids->set.channels.count;
    ChannelYield total = {0};
    for (size_t channel = 0; channel < count; channel++) {
        total.trials += yields[channel].trials;
        total.hits += yields[channel].hits;
        total.effective += yields[channel].effective;
        total.squares += yields[channel].squares;
    }
    if (total.squares == 0)
        return;
    if (may_prune)
        prune(grids, scratch, yields, total);
    double *shares = grids->channel_shares, sum = 0;
    for (size_t channel = 0; channel < count; channel++)
        sum += shares[channel] *=
            pow(surplus(yields[channel].squares / total.squares,
                        yields[channel].trials / total.trials, total.effective),
                channel_power);
    for (size_t channel = 0; channel < count; channel++)
        if (shares[channel] > 0)
            shares[channel] =
                (1 - even_share) * shares[channel] / sum + even_share / grids->active_count;
}

void grids_adapt(Grids *grids, Store *store, Arena *scratch, const ChannelYield *yields,
                 const uint64_t *hat_squares, bool may_prune) {
    for (size_t index = 0; index < grids->set.axes.count; index++) {
        MapAxis axis = grids->set.axes.items[index];
        size_t first = (size_t)axis.first * KNOTS;
        /* Squares scatter more than the weights whose effective count is known. */
        double points = yields[grids->set.axis_channels.items[index]].effective / 3;
        adapt_axis(scratch, grids->hat_shares + first, hat_squares + first, axis.count * KNOTS,
                   points);
    }
    adapt_channels(grids, scratch, yields, may_prune);
    publish(grids, store, scratch);
}
