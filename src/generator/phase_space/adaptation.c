/* The mean of a power of the weights is least where that power has the same mean in every part of
 * the mixture. So a part's share is multiplied by a root of its own mean over the whole's: Lepage's
 * rule for the hats, and Kleiss and Pittau's for the channels. */
#include "generator/phase_space/adaptation.h"
#include "support/integers.h"

#include <float.h>
#include <math.h>

/* An exponent is the step over the stress's power. A step of 1 would be exact for one channel and
 * variables that are independent; in a mixture each part has less effect. */
static const double hat_step = 1.5;
static const double channel_step = 1.5;
static const double most_exponent = 1.2;

/* So many points count as having confirmed each share, which keeps noise from emptying it. */
static const double prior_points = 2;

/* Cousins lend a variable, and a bundle's channels, up to so many of their points. */
static const double most_borrowed = 40;

/* A hat looks to its neighbours until they have so many points together. */
static const double enough_points = 60;

/* What stays spread evenly, so that no weight can grow without bound. */
static const double even_share = 0.03;
static const double even_channel_share = 0.05;

/* A channel is dropped if it gives less than this of the density at its own points. */
static const double redundant_share = 0.06;

/* --- Evidence --- */

static ChannelYield total_yield(const Grids *grids, StressSample sample) {
    ChannelYield total = {0};
    for (size_t channel = 0; channel < grids->set.channels.count; channel++) {
        total.trials += sample.channels[channel].trials;
        total.hits += sample.channels[channel].hits;
        total.stress += sample.channels[channel].stress;
    }
    return total;
}

static Evidence *pool_entry(Arena *arena, EvidencePool *pool, uint64_t key, int count) {
    bool is_new;
    const int number = index_insert(arena, &pool->keys, &key, sizeof key, &is_new);
    if (is_new)
        APPEND(arena, pool->parts, NEW(arena, Evidence, (size_t)count));
    return pool->parts.items[number];
}

static const Evidence *pool_find(const EvidencePool *pool, uint64_t key) {
    return pool->parts.items[index_find(&pool->keys, &key, sizeof key)];
}

void pool_add(Arena *arena, EvidencePool *pool, const Grids *grids, StressSample sample,
              KinDegree degree) {
    const ChannelYield total = total_yield(grids, sample);
    const double unit = total.stress > 0 ? sample.effective / total.stress : 0;
    for (size_t channel = 0; channel < grids->set.channels.count; channel++) {
        Evidence *entry = pool_entry(arena, pool, grids->kin[degree].channels[channel], 1);
        entry->found += unit * sample.channels[channel].stress;
        entry->expected += sample.effective * sample.channels[channel].trials / total.trials;
    }
    for (size_t index = 0; index < grids->set.axes.count; index++) {
        const MapAxis axis = grids->set.axes.items[index];
        const int first = axis.first * KNOTS, count = axis.count * KNOTS;
        const double points = unit * sample.channels[grids->set.axis_channels.items[index]].stress;
        Evidence *entry = pool_entry(arena, pool, grids->kin[degree].axes[axis.first], count);
        for (int hat = 0; hat < count && points > 0; hat++) {
            entry[hat].found += unit * (double)sample.hat_stress[first + hat];
            entry[hat].expected += points * grids->hat_shares[first + hat];
        }
    }
}

/* Twins are among the cousins. */
static Evidence blend(Evidence twins, Evidence cousins, double lent) {
    return (Evidence){twins.found + lent * fmax(cousins.found - twins.found, 0),
                      twins.expected + lent * fmax(cousins.expected - twins.expected, 0)};
}

static double correction(Evidence evidence, double step, double power) {
    return powf((float)((evidence.found + prior_points) / (evidence.expected + prior_points)),
                (float)fmin(step / power, most_exponent));
}

/* --- Hats --- */

/* With its neighbours on the same curve. */
static Evidence smoothed(const Evidence *hats, int hat) {
    enum { MOST_REACH = 4 };
    const int knot = hat % KNOTS;
    Evidence sum = hats[hat];
    for (int reach = 1; reach <= MOST_REACH; reach++) {
        const Evidence left = hats[hat - smaller(reach, knot)];
        const Evidence right = hats[hat + smaller(reach, KNOTS - 1 - knot)];
        sum.found += (left.found + right.found) / (reach + 1);
        sum.expected += (left.expected + right.expected) / (reach + 1);
        if (sum.found + sum.expected > enough_points)
            break;
    }
    return sum;
}

static void normalise(double *shares, int count) {
    double sum = 0;
    for (int k = 0; k < count; k++)
        sum += shares[k];
    for (int k = 0; k < count; k++)
        shares[k] /= sum;
}

static void adapt_axis(Arena *scratch, double *shares, int count, const Evidence *twins,
                       const Evidence *cousins, double power) {
    Evidence *hats = NEW(scratch, Evidence, (size_t)count);
    double others = 0;
    for (int hat = 0; hat < count; hat++)
        others += cousins[hat].expected - twins[hat].expected;
    for (int hat = 0; hat < count; hat++)
        hats[hat] = blend(twins[hat], cousins[hat], most_borrowed / fmax(others, most_borrowed));
    for (int hat = 0; hat < count; hat++)
        shares[hat] *= correction(smoothed(hats, hat), hat_step, power);
    normalise(shares, count);
    for (int hat = 0; hat < count; hat++)
        shares[hat] = fmax(shares[hat], even_share / count);
    normalise(shares, count);
}

/* --- Channels --- */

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
            double share = yield->loss > 0 ? 1 - yield->stress / yield->loss : 0;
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

static void adapt_channels(Grids *grids, const EvidencePool *twins, const EvidencePool *cousins,
                           double power) {
    const int count = (int)grids->set.channels.count;
    double *shares = grids->channel_shares;
    for (int channel = 0; channel < count; channel++) {
        const Evidence near = *pool_find(twins, grids->kin[KIN_TWINS].channels[channel]);
        const Evidence far = *pool_find(cousins, grids->kin[KIN_COUSINS].channels[channel]);
        const double most = most_borrowed * shares[channel] + DBL_MIN;
        const double lent = most / fmax(far.expected - near.expected, most);
        shares[channel] *= correction(blend(near, far, lent), channel_step, power);
    }
    normalise(shares, count);
    for (int channel = 0; channel < count; channel++)
        if (shares[channel] > 0)
            shares[channel] = (1 - even_channel_share) * shares[channel] +
                              even_channel_share / grids->active_count;
}

void grids_adapt(Grids *grids, Store *store, Arena *scratch, StressSample sample,
                 const EvidencePool *cousins, bool may_prune) {
    EvidencePool twins = {0};
    pool_add(scratch, &twins, grids, sample, KIN_TWINS);
    for (size_t index = 0; index < grids->set.axes.count; index++) {
        const MapAxis axis = grids->set.axes.items[index];
        if (grids->channel_shares[grids->set.axis_channels.items[index]] > 0)
            adapt_axis(scratch, grids->hat_shares + (size_t)axis.first * KNOTS, axis.count * KNOTS,
                       pool_find(&twins, grids->kin[KIN_TWINS].axes[axis.first]),
                       pool_find(cousins, grids->kin[KIN_COUSINS].axes[axis.first]), sample.power);
    }
    if (may_prune && sample.effective > 0)
        prune(grids, scratch, sample.channels, total_yield(grids, sample));
    adapt_channels(grids, &twins, cousins, sample.power);
    grids_resume(grids, store, scratch);
}
