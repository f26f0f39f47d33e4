/* A curve need only be roughly right: its grid does the rest, and cannot make it wrong. */
#include "generator/phase_space/channels.h"

#include "support/integers.h"

enum { MOST_PEAKS = 6 };

typedef struct {
    Arena *arena;
    const Poles *poles;
    const Topology *topology;
    ChannelSet set;
    double energy; /* the beams' */
    double hard;   /* about that of the collision */
    double soft;   /* below this the cuts leave little */
} ChannelBuilder;

/* Below it the cuts or the clustering leave little; or 0. */
static double softest_pt(const Cuts *cuts, int leg) {
    return fmax(cuts_pt(cuts, leg).least, cuts->merged_set >> leg & 1 ? cuts->merging_scale : 0);
}

/* --- Axes --- */

static void add_curve(ChannelBuilder *builder, CurveKind kind, double offset, double pole) {
    APPEND(builder->arena, builder->set.curves, (Curve){kind, offset, pole});
}

/* Of the curves since the last axis. */
static MapAxis end_axis(ChannelBuilder *builder) {
    ChannelSet *set = &builder->set;
    const MapAxis *last = set->axes.count ? &set->axes.items[set->axes.count - 1] : NULL;
    int32_t first = last ? last->first + last->count : 0;
    MapAxis axis = {first, (int32_t)set->curves.count - first};
    APPEND(builder->arena, set->axes, axis);
    APPEND(builder->arena, set->axis_channels, (int)set->channels.count);
    return axis;
}

static MapAxis simple_axis(ChannelBuilder *builder, CurveKind kind, double offset) {
    add_curve(builder, kind, offset, 0);
    return end_axis(builder);
}

static void add_peaks(ChannelBuilder *builder, PropagatorList propagators) {
    size_t first = builder->set.curves.count;
    FOR_EACH (entry, propagators) {
        double pole = (*entry)->mass * (*entry)->mass,
               offset = (*entry)->mass * poles_peak_width(*entry);
        bool is_new = builder->set.curves.count < first + MOST_PEAKS;
        for (size_t k = first; k < builder->set.curves.count; k++)
            is_new &= builder->set.curves.items[k].pole != pole ||
                      builder->set.curves.items[k].offset != offset;
        if (is_new && poles_is_peak(builder->poles, *entry))
            add_curve(builder, CURVE_PEAK, offset, pole);
    }
}

/* 1 / (s - M²) for the nearest pole below the range. Where the range starts on the pole, it is the
 * cuts on other variables that keep s away. */
static double continuum_offset(const ChannelBuilder *builder, PropagatorList propagators,
                               double least) {
    double nearest = -1;
    FOR_EACH (entry, propagators)
        if ((*entry)->mass <= least)
            nearest = fmax(nearest, (*entry)->mass);
    if (nearest < 0)
        return least * least + builder->hard * builder->hard / 16;
    double gap = least * least - nearest * nearest;
    return nearest == 0 && gap > 0 ? gap : fmax(gap, builder->soft * (builder->soft + nearest) / 4);
}

/* Beside a massless leg in a fixed energy, the mass also rises to where that leg is soft. A chain's
 * resonance is all peak, unless bwcutoff lets in a far tail, which the cuts may prefer. */
static MapAxis mass_axis(ChannelBuilder *builder, PropagatorList propagators, Interval range,
                         bool has_massless_sibling) {
    const BeamPair *beams = &builder->poles->beams;
    bool is_all_peak = false;
    FOR_EACH (entry, propagators)
        is_all_peak |=
            (*entry)->is_required && (*entry)->width > 0 && range.most < 2 * (*entry)->mass;
    add_peaks(builder, propagators);
    if (!is_all_peak)
        add_curve(builder, CURVE_LOWER, continuum_offset(builder, propagators, range.least), 0);
    if (!is_all_peak && has_massless_sibling && !(beams->has_pdf[0] && beams->has_pdf[1]))
        add_curve(builder, CURVE_UPPER, 2 * builder->soft, 0);
    return end_axis(builder);
}

/* The least |t| that the cuts allow where this set leaves a beam; or 0 if they do not say. */
static double least_transfer(const ChannelBuilder *builder, unsigned set) {
    if (!is_single_leg(set))
        return 0;
    const Poles *poles = builder->poles;
    int leg = __builtin_ctz(set);
    double pt = softest_pt(poles->cuts, leg), mass = poles->outline->subprocess.masses[leg];
    double angle = builder->hard * exp(-cuts_largest_rapidity(poles->cuts, leg));
    double least = fmax(pt, mass > 0 ? 0 : angle);
    return least * least;
}

/* Where a single leg's mass may hold |t| instead; or 0. */
static double massive_transfer(const ChannelBuilder *builder, unsigned set) {
    double mass = is_single_leg(set) ? poles_mass_range(builder->poles, set).least : 0;
    return fmin(mass * mass / 100, builder->soft * builder->soft);
}

/* 1 / (M² - t) for the lightest exchange, and for the heaviest if that is much heavier. */
static MapAxis exchange_axis(ChannelBuilder *builder, unsigned rest) {
    double lightest = INFINITY, heaviest = 0;
    FOR_EACH (entry, builder->poles->sets[rest].t_channel) {
        lightest = fmin(lightest, (*entry)->mass * (*entry)->mass);
        heaviest = fmax(heaviest, (*entry)->mass * (*entry)->mass);
    }
    unsigned others = builder->poles->all ^ rest;
    double by_cuts = fmax(least_transfer(builder, rest), least_transfer(builder, others));
    double least = by_cuts > 0
                       ? by_cuts
                       : fmax(massive_transfer(builder, rest), massive_transfer(builder, others));
    least = least > 0 ? least : builder->soft * builder->soft / 4;
    least = fmax(least, 1e-12 * builder->energy * builder->energy); /* rounding swamps less */
    if (by_cuts == 0 && lightest > 0 && 100 * lightest < least)     /* as an electron's, uncut */
        add_curve(builder, CURVE_LOWER, lightest, 0);
    add_curve(builder, CURVE_LOWER, lightest + least, 0);
    if (heaviest > 10 * (lightest + least))
        add_curve(builder, CURVE_LOWER, heaviest, 0);
    return end_axis(builder);
}

/* --- Nodes --- */

/* A node that waits for its children. */
typedef struct {
    unsigned set;
    int root; /* if it is what is left of a t-channel, the first root in it; otherwise -1 */
} Bud;

typedef struct {
    MapNode nodes[MAX_MAP_NODES];
    Bud buds[MAX_MAP_NODES];
    int count;
} Growth;

static Bud rest_from(const Topology *topology, int root) {
    Bud bud = {0, root < topology->root_count - 1 ? root : -1};
    for (int k = root; k < topology->root_count; k++)
        bud.set |= topology->roots[k];
    return bud;
}

static bool is_massless_leg(const Poles *poles, unsigned set) {
    return set && is_single_leg(set) && poles_mass_range(poles, set).least == 0;
}

static int add_node(ChannelBuilder *builder, Growth *growth, Bud bud, unsigned sibling) {
    const Poles *poles = builder->poles;
    Interval range = poles_mass_range(poles, bud.set);
    MapNode node = {.leg = __builtin_ctz(bud.set),
                    .children = {NO_CHILD, NO_CHILD},
                    .least_mass = range.least,
                    .most_mass = range.most};
    bool is_fixed = bud.set == poles->all && !poles->beams.has_pdf[0] && !poles->beams.has_pdf[1];
    if (!is_single_leg(bud.set) && !is_fixed)
        node.mass =
            mass_axis(builder, bud.root < 0 ? poles->sets[bud.set].s_channel : (PropagatorList){0},
                      range, is_massless_leg(poles, sibling));
    growth->nodes[growth->count] = node;
    growth->buds[growth->count] = bud;
    return growth->count++;
}

static void add_children(ChannelBuilder *builder, Growth *growth, int number) {
    const Topology *topology = builder->topology;
    MapNode *node = &growth->nodes[number];
    Bud bud = growth->buds[number], first = {0, -1}, second = {0, -1};
    node->is_exchange = bud.root >= 0;
    if (node->is_exchange) {
        first.set = topology->roots[bud.root];
        second = rest_from(topology, bud.root + 1);
    } else {
        for (int k = 0; k < topology->cluster_count; k++)
            if (topology->clusters[k] == bud.set)
                first.set = topology->parts[k];
        if (builder->poles->sets[bud.set ^ first.set].has_peak)
            first.set ^= bud.set;
        second.set = bud.set ^ first.set;
    }
    node->children[0] = add_node(builder, growth, first, second.set);
    node->children[1] = add_node(builder, growth, second, first.set);
    node->fraction = node->is_exchange ? exchange_axis(builder, second.set)
                                       : simple_axis(builder, CURVE_FLAT, 0);
    if (bud.root > 0)
        node->azimuth = simple_axis(builder, CURVE_FLAT, 0);
}

static void add_chili_root(ChannelBuilder *builder, Growth *growth, int root) {
    const Cuts *cuts = builder->poles->cuts;
    unsigned set = builder->topology->roots[root];
    MapNode *node = &growth->nodes[add_node(builder, growth, (Bud){set, -1}, 0)];
    Interval pt = is_single_leg(set) ? cuts_pt(cuts, node->leg) : (Interval){0, INFINITY};
    node->least_pt = pt.least;
    node->most_pt = fmin(pt.most, builder->energy / 2);
    node->most_rapidity = is_single_leg(set) ? cuts_largest_rapidity(cuts, node->leg) : INFINITY;
    node->rapidity = simple_axis(builder, CURVE_FLAT, 0);
    if (root == builder->topology->root_count - 1)
        return;
    double soft = is_single_leg(set) ? softest_pt(cuts, node->leg) : 0;
    node->pt = simple_axis(builder, CURVE_LOWER, soft > 0 ? soft : builder->hard / 8);
    if (root > 0)
        node->direction = simple_axis(builder, CURVE_FLAT, 0);
}

static void add_channel(ChannelBuilder *builder) {
    const Topology *topology = builder->topology;
    const BeamPair *beams = &builder->poles->beams;
    ChannelSet *set = &builder->set;
    size_t first_axis = set->axes.count;
    Growth growth = {.count = 0};
    for (int root = 0; topology->is_chili && root < topology->root_count; root++)
        add_chili_root(builder, &growth, root);
    if (!topology->is_chili) {
        add_node(builder, &growth, rest_from(topology, 0), 0);
        if (beams->has_pdf[0] && beams->has_pdf[1])
            growth.nodes[0].rapidity = simple_axis(builder, CURVE_FLAT, 0);
    }
    MapChannel channel = {.first_node = (int32_t)set->nodes.count, .root_count = growth.count};
    for (int number = 0; number < growth.count; number++) {
        if (!is_single_leg(growth.buds[number].set))
            add_children(builder, &growth, number);
        APPEND(builder->arena, set->nodes, growth.nodes[number]);
    }
    channel.node_count = growth.count;
    APPEND(builder->arena, set->channels, channel);
    set->most_axes = larger(set->most_axes, (int)(set->axes.count - first_axis));
}

ChannelSet channels_build(Arena *arena, const Poles *poles, Topologies topologies) {
    const BeamPair *beams = &poles->beams;
    ChannelBuilder builder = {arena, poles, .energy = sqrt(beams->plus * beams->minus)};
    builder.hard = beams->has_pdf[0] || beams->has_pdf[1]
                       ? fmax(poles_mass_range(poles, poles->all).least, builder.energy / 300)
                       : builder.energy;
    builder.soft = INFINITY;
    for (int leg = poles->outline->subprocess.initial_legs; leg < poles->outline->subprocess.legs;
         leg++)
        if (softest_pt(poles->cuts, leg) > 0)
            builder.soft = fmin(builder.soft, softest_pt(poles->cuts, leg));
    if (isinf(builder.soft))
        builder.soft = builder.hard / 100;
    FOR_EACH (topology, topologies) {
        builder.topology = topology;
        add_channel(&builder);
    }
    return builder.set;
}
